"""Correcting by keys alone."""

import pytest

from companion.config import loader
from companion.presentation.animator import Animator
from tests.games.chase.match import chase
from tests.play import TRANSLATOR, Players, safehouse
from tests.presentation.listening import CUES, narrator
from tests.storage.test_store import switched_on

FIVE = "pursuer 5; witness 2; lay; witness 3; lay"


def pressed(game, *keys):
    """With white3 down from the first press to the last."""
    game.down("white3")
    for key in keys:
        game.press(key, 0.1)
    return game.up("white3")


def test_a_slip_five_entries_back_takes_seven_presses_with_the_clock_stopped():
    game = safehouse(FIVE).down("white3")
    for _ in range(5):
        game.press("undo", 0.5).shows(phase="paused", remaining=1800, witness=5)
    assert "Entry 1, 5 back: pursuer 5." in TRANSLATOR.lines(game.events)
    game.press("red1").up("white3").play("wait 3").shows(
        phase="running", pursuer=-8, witness=5, remaining=1800
    )


def test_a_slip_in_the_last_two_takes_four():
    game = pressed(safehouse("witness 2; lay"), "undo", "undo", "blue3")
    game.play("wait 3").shows(phase="running", witness=3, open=1)


def test_each_entry_is_heard_and_seen():
    game, frames, phrases = safehouse(FIVE), [], []
    Animator(game.table, game.menu, loader.load().layout)
    game.table.frames.subscribe(frames.append)
    game.table.events.subscribe(
        lambda told: phrases.append(narrator("en", "quiet").phrase(told, CUES.answering(told)))
    )
    game.play("key white3+undo; key undo; key undo")
    as_it_was, twin = [], safehouse("pursuer 5; witness 2; lay; pause")
    Animator(twin.table, twin.menu, loader.load().layout)
    twin.table.frames.subscribe(as_it_was.append)
    assert frames[-1].marks == as_it_was[-1].marks
    assert phrases[-1].clips == ("3-entries-back", "a-card-laid-open")


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("hold start", {"witness": 2, "open": 2}),
        ("key start", {"witness": 5, "open": 1}),
        ("hold undo; key red1", {"witness": 5, "pursuer": -3, "open": 0}),
        ("hold white2", {"witness": 5, "open": 2}),
        ("key white3; key blue3; key blue5", {"witness": 7}),
    ],
)
def test_the_other_keys(keys, result):
    game = safehouse(f"{FIVE}; key white3+undo+undo")
    for line in keys.split(";"):
        game.run(line)
    game.play("wait 3").shows(phase="running", **result)


def test_a_paused_or_finished_game_is_not_started_by_it():
    safehouse("lay; pause; key white3+undo; key blue2; wait 5").shows(phase="paused", witness=2)
    safehouse("pursuer 5; pursuer 4; key white3+undo+undo; key red1; wait 5").shows(
        phase="paused", pursuer=-4
    )


@pytest.mark.parametrize("line", ["witness 2", "key blue2"])
def test_a_move_from_someone_else_ends_it_aloud_and_the_game_goes_on(line):
    game = safehouse("pursuer 5; key white3+undo")
    game.send(line, "phone")
    assert "nothing_corrected" in game.told("wait 3")
    game.shows(phase="running", witness=2, pursuer=-4)


def test_it_gives_up_after_half_a_minute():
    safehouse("pursuer 5; key white3+undo; wait 33; key red1").shows(phase="running", pursuer=-3)


def test_a_double_tap_on_the_right_key_corrects_once_and_nobody_is_told_to_press_start():
    game = safehouse("witness 2; lay; key white3+undo+undo")
    assert "still_paused" not in game.told("key blue3; wait 0.06")
    assert game.refused("key blue3") == "double_tap"


def test_a_chase_verdict_is_corrected_by_its_key():
    game = chase("start; wait 40; end capture; fault none; wait 2; key white3+undo; key white3")
    assert [step.text for step in game.record().steps] == ["end capture", "fault pursuer"]


def test_start_just_after_the_end_was_meant_as_pause():
    game = safehouse("pursuer 8; wait 120.1").press("start", 0.1)
    assert not game.table.at_menu
    assert safehouse("pursuer 8; wait 122").press("start").table.at_menu
    assert safehouse("pursuer 9; key start").table.at_menu


@pytest.mark.parametrize(("seconds", "at_menu"), [(1.5, False), (4, True)])
def test_a_power_off_that_is_given_up_in_the_menu_does_nothing(seconds, at_menu):
    assert Players().press("start", seconds).table.at_menu is at_menu


def test_every_game_that_was_put_away_is_reached_by_keys(tmp_path):
    with switched_on(tmp_path / "games.sqlite") as box:
        for steps in (2, 3, 5):
            box.play(f"new safehouse; start; witness {steps}; pause; wait 2; hold start").stored()
        box.play("key white3").shows(witness=3).play("wait 2; hold start; key white3").shows(witness=2)
        assert box.play("wait 2; hold start").refused("key white3") == "no_earlier_game"
        box.play("key undo").shows(witness=2)
