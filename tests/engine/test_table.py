import pytest

from companion.engine import move_log
from companion.host.timers import MILLISECOND, SECOND
from tests.play import TRANSLATOR, Players, safehouse


def test_start_and_pause_are_refused_where_they_would_change_nothing():
    game = Players().play("new safehouse")
    assert game.refused("pause") == "not_running"
    assert game.play("start").refused("start") == "already_running"
    assert game.play("pause").refused("pause") == "not_running"


def test_a_pause_stops_the_clock_but_not_the_moves():
    safehouse("wait 100; pause; wait 5000; witness 2; start; wait 20").shows(pursuer=-8, remaining=1680)


@pytest.mark.parametrize("script", ["pause", "pause; start", "pause; key start; wait 3"])
def test_pausing_and_resuming_each_say_once_where_things_stand(script):
    *before, last = script.split(";", 1)
    said = safehouse(";".join(["witness 2", *before])).said(last)
    assert said.count("Witness on 2, pursuer 9 before 0. 30:00 left. Last entered: witness 2.") == 1


@pytest.mark.parametrize("script", ["start", "key start; wait 3"])
def test_resuming_does_not_ask_for_start_again(script):
    told = safehouse("wait 1080; undo").told(script)
    assert "horn_due" not in told
    assert told[-1] == "safehouse.caught"


def test_decimals_add_up_to_a_horn_on_the_last_instant():
    game = safehouse(";".join(["wait 0.1"] * 29), "interval=3").shows(runs_left=15)
    game.play("wait 0.1").shows(runs_left=14)


def test_late_wake_ups_never_add_up(mocker):
    game = Players()
    punctual = game.time.call_at
    mocker.patch.object(game.time, "call_at", lambda when, call: punctual(when + 70 * MILLISECOND, call))
    sounded = []
    game.table.events.subscribe(lambda events: sounded.append(game.time.now()))
    game.play("new safehouse track=off; start; wait 2000").shows(result="time")
    horns = [run * 120 * SECOND for run in range(1, 16)]
    assert sounded[2:] == [horn + 70 * MILLISECOND for horn in horns]
    assert [step.at for step in game.record().steps] == horns
    assert game.record().elapsed == 1800 * SECOND


def test_an_overdue_horn_comes_before_a_move(mocker):
    game = Players()
    mocker.patch.object(game.time, "call_at")  # no alarm ever rings
    assert game.play("new safehouse; start; wait 1500").run("witness 3").refusal.id == "game_over"
    game.shows(result="caught", remaining=720)


def test_the_wall_clock_changes_nothing(mocker):
    game = safehouse("wait 10")
    mocker.patch("time.time", return_value=0)
    game.play("wait 10").shows(remaining=1780)


def test_the_same_card_from_two_sources_counts_once():
    game = safehouse().press("blue2").play("wait 0.999")
    told = game.send("witness 2", "phone").refusal
    assert TRANSLATOR.say(told) == "Counted once: someone else has just entered witness 2."
    game.shows(witness=2).play("wait 0.001").send("witness 2", "phone")
    game.shows(witness=4)


def test_the_same_card_counts_once_with_another_between():
    game = safehouse("witness 2; pursuer 1")
    assert game.send("witness 2", "phone").refusal.id == "entered_already"


def test_another_card_or_the_same_source_counts():
    game = safehouse("witness 3; witness 3")
    game.send("witness 2", "phone")
    game.shows(witness=8)


def test_a_card_that_was_taken_back_can_be_entered_by_anyone_at_once():
    game = safehouse("witness 2; undo")
    game.send("witness 2", "phone")
    game.shows(witness=2)


def test_a_new_game_puts_the_unfinished_one_away_with_its_history():
    game = safehouse("witness 2; lay; undo; wait 10")
    assert game.told("new safehouse level=2") == ["put_away", "new_game"]
    game.play("wait 500; resume").shows(phase="paused", level=1, witness=2, remaining=1790)
    game.play("redo").shows(open=1)


def test_a_game_in_which_nothing_happened_is_dropped():
    game = safehouse()
    assert game.told("new safehouse") == ["new_game"]
    assert game.refused("resume") == "nothing_to_resume"
    assert game.table.session.id == 1


def test_time_on_the_clock_is_something_that_happened():
    safehouse("wait 60; new safehouse; resume").shows(remaining=1740)


def test_resume_takes_the_last_game_put_away_or_the_one_named():
    game = safehouse("witness 2; new safehouse; start; witness 3; new safehouse; start; witness 5")
    game.play("resume").shows(witness=3).play("resume").shows(witness=5).play("resume 1").shows(witness=2)
    assert game.refused("resume 1") == "already_open"
    assert game.refused("resume 4") == "no_such_game"


def test_a_finished_game_is_reopened_only_by_its_number():
    game = safehouse("pursuer 9; new safehouse")
    assert game.refused("resume") == "nothing_to_resume"
    game.play("resume 1").shows(result="caught").play("undo").shows(phase="paused")


def test_a_game_put_away_sounds_no_horn():
    assert safehouse("witness 2; new safehouse").told("wait 5000") == []


def test_a_full_history_refuses_moves_but_keeps_its_horns(monkeypatch):
    monkeypatch.setattr(move_log, "MAX_STEPS", 2)
    game = safehouse("lay; lay")
    assert game.refused("lay") == "too_many_moves"
    game.play("wait 120").shows(runs_left=14)
