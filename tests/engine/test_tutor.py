"""The guided first game, played as new players would."""

import pytest

from companion.games import GAMES
from companion.sdk.keys import KEYS
from tests.play import TRANSLATOR, Players, safehouse

EXERCISES = GAMES["safehouse"].lesson.exercises
every_exercise = pytest.mark.parametrize("number", range(1, len(EXERCISES) + 1))


def number_of(players):
    progress = players.menu.tutor.progress()
    return progress and progress["number"]


def do_as_told(players):
    before, key = number_of(players), players.menu.tutor.progress()["key"]
    if key:
        players.press(key.removeprefix("hold "), 1.2 if key.startswith("hold") else 0.1)
    for _ in range(20):
        players.play("wait 1.1")
        if number_of(players) != before:
            return
    raise AssertionError(f"exercise {before} leads nowhere")


def at_exercise(number, **table):
    players = Players(**table).press("white2")
    while number_of(players) < number:
        do_as_told(players)
    return players


def finish(players):
    while number_of(players):
        do_as_told(players)
    return players


def test_it_teaches_each_thing_in_a_real_game_and_ends_in_the_menu():
    players = at_exercise(len(EXERCISES)).shows(chapter=2, witness=11, runs_left=14)
    taught = ["safehouse.witness_moved", "safehouse.pursuer_moved", "undone", "paused", "safehouse.horn"]
    assert set(taught) <= set(players.heard())
    assert players.said("key white1") == "The guided game is over. Safehouse: level 1. Press start to play."
    players.play("key start; wait 3").shows(phase="running", chapter=1, witness=0, runs_left=15)
    assert players.table.session.id == 1


def test_it_is_offered_until_a_game_is_stored():
    players = Players()
    assert "white 2 for a guided game" in " ".join(TRANSLATOR.lines(players.menu.greeting()))
    players.play("key start; wait 5; key start; wait 2; hold start")
    assert [event.id for event in players.menu.greeting()] == ["menu"]
    assert TRANSLATOR.say(players.controls.legend()["white2"]) == "guided game"
    assert players.told("key blue3; key white2")[-1] == "lesson.exercise"


@every_exercise
def test_it_waits_for_hours(number):
    players = at_exercise(number)
    before = players.state["pursuer"]
    if players.menu.tutor.progress()["key"]:
        assert "horn_soon" not in players.told("wait 7200")
        assert (number_of(players), players.state["pursuer"]) == (number, before)
    finish(players)


@every_exercise
def test_a_wrong_key_changes_nothing_and_gets_the_task_again(number):
    players, exercise = at_exercise(number).play("wait 1"), EXERCISES[number - 1]
    for key in set(KEYS) - {"white1", (exercise.key or "").removeprefix("hold ")}:
        for line in f"key {key}", f"hold {key}", "pursuer 9", "redo", "set witness=9":
            before = players.snapshot()
            outcome = players.run(line)
            assert TRANSLATOR.say(outcome.refusal) == f"Not that one. {TRANSLATOR.say(exercise.task)}"
            assert outcome.events[0].id == "ignored" and players.snapshot() == before
    finish(players)


def test_a_tap_for_a_hold_and_a_hold_for_a_tap_are_explained():
    assert "a little longer" in TRANSLATOR.say(at_exercise(7).run("key white2").refusal)
    players = at_exercise(1)
    assert "A short press" in TRANSLATOR.say(players.run("hold start").refusal)
    assert number_of(players) == 1


def test_a_second_hand_on_the_same_key_does_not_cut_the_next_task_short():
    players = at_exercise(2).play("key blue3; wait 0.3")
    assert players.told("key blue3") == ["touched"]
    players.shows(witness=3)


@every_exercise
def test_one_press_leaves_it_and_nothing_is_stored(number):
    players = at_exercise(number)
    assert players.table.store.latest(unfinished=False, other_than=None).result() is None
    assert not players.table.store.notes["on_table"]
    players.press("white1").play("wait 600")
    assert players.table.at_menu and players.table.store.is_empty and not players.table.troubles
    assert players.refused("key undo") == "nothing_to_resume"


@every_exercise
def test_it_goes_on_after_the_keys_were_unplugged(number):
    players = at_exercise(number)
    players.controls.keys_found("pico")
    players.controls.keys_lost("pico")
    players.play("wait 2")
    if number > 1 and not players.table.running and players.menu.tutor.progress()["key"] != "start":
        players.play("key start; wait 4")
    finish(players)


def test_a_phones_buttons_do_as_well_as_the_keys():
    players = Players().play("lesson")
    for exercise in EXERCISES[:-1]:
        players.play(exercise.command or "wait 15")
    assert number_of(players) == len(EXERCISES)


def test_a_game_on_the_table_is_put_away_for_it_and_comes_back():
    players = safehouse("witness 2")
    assert players.told("lesson") == ["put_away", "lesson.exercise"]
    players.play("start; witness 3; resume").shows(witness=2, phase="paused")
    assert number_of(players) is None
    players.play("start; wait 120").shows(runs_left=14)


def test_an_owners_book_does_not_upset_it():
    finish(at_exercise(1, book={"hotel": {"symbols": [3], "task": 5}}))


def test_the_legend_shows_only_the_keys_that_count():
    assert set(at_exercise(7).controls.legend()) == {"hold white2", "white1"}
