"""The bed, the heartbeat and the footsteps, as they are heard in a game."""

import numpy as np
import pytest

from companion.devices.speaker.clips import RATE
from tests.devices.speaker.room import decibels
from tests.recording import shipped, write_wav

LOUD = "sound.volume = 10"


def steady_bed(room):
    """With a constant for a bed, the recording is its level."""
    write_wav(room.folder / "mine" / "bed.wav", np.full(RATE, 0.5))
    return room


def test_the_heart_beats_faster_and_all_swells_as_the_pursuer_closes_in(room):
    tape = room.hear_only("bed", "strain", "heartbeat").switch_on().tape
    room.play("new safehouse; start; wait 1; wait 5; set pursuer=-1; wait 1; wait 5")
    assert decibels(tape.samples(7, 12)) > decibels(tape.samples(1, 6)) + 5


@pytest.mark.parametrize(
    ("script", "per_minute"),
    [("new safehouse; start", 64), ("new safehouse; start; set pursuer=-1", 144)],
)
def test_the_pulse_follows_the_gap(room, script, per_minute):
    room.hear_only("heartbeat").switch_on().play(f"{script}; wait 4")
    assert 60 / np.diff(room.tape.find("heartbeat")).mean() == pytest.approx(per_minute, abs=3)


def test_the_pulse_follows_the_time_with_no_key_pressed(room):
    room.hear_only("heartbeat").switch_on().play("new safehouse track=off runs=1 interval=10; start; wait 10")
    first, *_, last = np.diff(room.tape.find("heartbeat"))
    assert first > 1 > 0.7 > last


def test_it_is_silent_unless_the_clock_runs(room):
    tape = room.hear_only("bed", "strain", "heartbeat", "step").switch_on().tape
    room.play("new safehouse; wait 1; start; wait 2; pause; wait 0.4; pursuer 3; wait 1.6; start; wait 1")
    room.play("pursuer 9; wait 2")
    heard = [tape.samples(*span).any() for span in [(0, 1), (1, 3), (3.35, 5), (5, 6), (6.35, 8)]]
    assert heard == [False, True, False, True, False]


def test_it_can_be_turned_off(room):
    room.hear_only("bed", "strain", "heartbeat", "step").switch_on("sound.tension = false")
    assert not room.play("new safehouse; start; pursuer 5; wait 2").tape.samples().any()


def test_the_beds_loop_and_change_without_a_click(room):
    room.hear_only("bed", "strain").switch_on(LOUD)
    room.play(
        "new safehouse interval=7; start; wait 2; set pursuer=-2; wait 7; pause; wait 0.1; start; wait 1"
    )
    samples = room.play("pause; wait 1").tape.samples()
    hertz = np.fft.rfftfreq(len(samples), 1 / RATE)
    splatter = np.fft.irfft(np.fft.rfft(samples) * (hertz > 6000))
    assert np.abs(splatter).max() < np.abs(samples).max() / 30


def test_the_bed_has_made_way_before_the_horn_and_comes_back_gently(room):
    tape = steady_bed(room.hear_only()).switch_on(LOUD).tape
    write_wav(room.folder / "mine" / "horn.wav", np.zeros(RATE))
    room.play("new safehouse interval=3; start; wait 5.5")
    usual = tape.samples(2.5, 2.7).mean()
    assert tape.samples(3, 3.1).max() < usual / 6
    assert tape.samples(5, 5.5).min() >= usual
    assert np.abs(np.diff(tape.samples())).max() < 0.5 / 7


def test_the_bed_is_ducked_under_speech(room):
    tape = steady_bed(room.hear_only()).switch_on(LOUD).tape
    write_wav(room.folder / "silent" / ".silence", np.zeros(RATE))
    room.play("new safehouse; start; wait 8; status; wait 12")
    assert tape.samples(8.3, 9).max() < tape.samples(7.5, 8).min() / 3
    assert tape.samples(19.5, 20).min() >= tape.samples(7.5, 8).min()


def test_a_footfall_is_heard_for_each_field_of_the_walk(room):
    room.hear_only("step").switch_on().play("new safehouse; start; wait 1; pursuer 3; wait 0.2; drop; wait 2")
    assert room.tape.find("step") == pytest.approx([1.006, 1.126, 1.246, 1.366], abs=0.007)


def test_undo_stops_the_footsteps(room):
    room.hear_only("step").switch_on().play("new safehouse; start; pursuer 8; wait 0.2; undo; wait 2")
    assert len(room.tape.find("step")) == 2


def test_the_menus_volume_governs_everything_and_outlives_a_restart(room):
    tape = room.switch_on(LOUD).tape
    game = "new safehouse interval=3; start; wait 1; pursuer 2; wait 1; status; wait 3; pause; wait 0.5"
    room.play("wait 15")  # a new box's greeting offers the guided game
    loud = room.play(game).tape.samples(15, 20)
    room.play("hold start; key blue4; key blue4; key blue4; key blue4; wait 1")
    assert room.daemon.stop()
    began = room.switch_on(LOUD).play("wait 5").tape.seconds
    soft = room.play(game).tape.samples(began, began + 5)
    for one, other in zip(np.split(loud, 10), np.split(soft, 10), strict=True):
        assert decibels(one) - decibels(other) == pytest.approx(12, abs=2)
    assert tape.find(shipped("horn"))


def test_an_idle_speaker_is_never_woken(room, mocker):
    room.switch_on().play("new safehouse; start; pursuer 2; wait 2; pause").tape.until_quiet()
    room.play("wait 1").tape.until_quiet()
    turns = mocker.spy(room.daemon.supervisor["speaker"].driver, "handle")
    room.play("wait 5")
    assert turns.call_count == 0
    room.play("status; wait 0.1")
    assert turns.call_count > 0
