"""When the speaker is asked for the horn, and when the time is called."""

import pytest

from companion.devices.speaker import SoundSettings
from companion.host.timers import SECOND
from tests.presentation.test_show import Show

GAME = "new safehouse interval=30; start"


def horns(script, lead_ms=250):
    show = Show(script, SoundSettings(lead_ms=lead_ms))
    return [at for at, *names in show.cues if "horn" in names]


def calls(script):
    show, called = Show(), []
    show.stop_drawing()  # half an hour is a great many frames
    table = show.player.table
    table.events.subscribe(lambda events: called.extend((table.now / SECOND, event) for event in events))
    show.play(script)
    return [(at, event.args["count"]) for at, event in called if event.id == "safehouse.minutes"]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("wait 61", [29.75, 59.75]),
        ("wait 29.8; witness 2; undo; wait 1", [29.75]),
        ("wait 29.8; pause; wait 10; start; wait 31", [29.75, 69.75]),
        ("wait 29.7; pause; wait 10; start; wait 1", [39.75]),
        ("wait 29.8; new safehouse interval=30; start; wait 31", [29.75, 59.55]),
        ("set pursuer=-1; wait 31; undo; witness 2; start; wait 1", [29.75, 31]),
    ],
)
def test_a_lead_starts_each_horn_early_and_once(script, expected):
    assert horns(f"{GAME}; {script}") == expected


def test_a_lead_longer_than_the_interval_still_gives_one_horn_each():
    assert horns("new safehouse interval=1 runs=3; start; wait 9", lead_ms=2000) == [0, 1, 2]


def test_the_ending_waits_for_a_horn_that_was_started_early():
    show = Show(f"{GAME}; set pursuer=-1; wait 30", SoundSettings(lead_ms=250))
    assert show.cues[-2:] == [(29.75, "horn"), (30, "loss")]
    assert show.last_cue.after_horn


def test_the_minutes_left_are_called_once_each_by_the_game_clock():
    script = "new safehouse track=off; start; wait 700; pause; wait 50; start; wait 1200"
    assert calls(script) == [(600, 20), (1250, 10), (1550, 5), (1730, 2), (1790, 1)]


def test_a_short_game_hears_only_the_minutes_that_it_has():
    assert calls("new safehouse interval=100 runs=3; start; wait 300") == [(180, 2), (240, 1)]


def test_a_pause_on_the_instant_of_a_call_does_not_repeat_it():
    assert calls("new safehouse runs=1; start; wait 60; pause; wait 5; start; wait 10") == [(60, 1)]


def test_no_minutes_are_called_by_a_horn_that_ends_the_game_or_in_practice():
    assert calls("new safehouse interval=60 runs=3; start; set pursuer=-1; wait 200") == []
    assert calls("new safehouse timer=off; start; wait 1800") == []
