"""A whole game through the real daemon and mixer, with the shipped sounds and voice, as it is heard."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pygame
import pytest

from companion.devices.speaker.clips import RATE
from tests.devices.speaker.room import decibels
from tests.recording import likeness, shipped

# Horns come every 8 seconds of play, and cards are entered just before, on and during them.
GAME = """
    key red2; wait 0.5; new safehouse level=2 interval=8 runs=9; key start; wait 3
    ; wait 1; key blue4; wait 2; key red2; wait 0.3; key undo; wait 4.6; key blue5; wait 0.1
    ; key white1; key white3+red1+blue2; wait 0.2; key red1; wait 5.8; witness 3; wait 5
    ; key start; wait 3; key start; wait 3; wait 4.99; pursuer 3; wait 0.02; key white3; wait 3
    ; pursuer 2; wait 12.99; wait 2; undo; wait 2; set witness=33 pursuer=27; start; wait 3
    ; witness 5; wait 1; witness 5; wait 0.5; witness 1; wait 0.1; clue 3; clue 9; wait 24; wait 5
"""


@pytest.fixture
def decoded(room, monkeypatch):
    """Each speech clip that the game decodes: when, and the samples it holds."""
    clips = []

    class Noted(pygame.mixer.Sound):
        def __init__(self, file=None, **options):
            super().__init__(*[file] if file else [], **options)
            if isinstance(file, Path) and file.suffix == ".mp3":
                clips.append((room.tape.seconds, np.frombuffer(self.get_raw(), np.int16) / 32768))

    monkeypatch.setattr(pygame.mixer, "Sound", Noted)
    return clips


def stretch_of(clip, samples, after):
    """The first and last sample at which it is heard, whole or cut off. None if it isn't."""
    first, piece = round(after * RATE), RATE // 20
    clip = clip[np.flatnonzero(np.abs(clip) > 0.02)[0] :]
    scores = likeness(samples[first : first + RATE // 2], clip[: 4 * piece])
    if scores.max() < 0.6:  # the score of two equal voices at once is 0.7
        return None
    start = end = first + int(np.flatnonzero(scores > 0.98 * scores.max())[0])
    for at in range(0, len(clip) - piece, piece):
        part, heard = clip[at : at + piece], samples[start + at : start + at + piece]
        if decibels(part) > -30:
            if heard @ part < 0.5 * part @ part:
                break
            end = start + at + piece
    return start, end


def test_every_horn_is_on_time_and_clear_nothing_clips_and_one_voice_speaks(room, decoded):
    room.switch_on("sound.volume = 10", 'sound.speech = "chatty"').play(GAME)
    samples, horn = room.tape.until_quiet(), shipped("horn")
    assert room.daemon.table.view()["result"] == "time"
    assert (room.notices, room.daemon.table.troubles) == ([], {})

    due, heard = room.times_of("safehouse.horn", "safehouse.last_horn"), room.tape.find(horn)
    assert len(heard) == len(due) == 10  # one of the nine is taken back, and sounds again
    assert all(0 <= at - time + 1 / RATE < 0.03 for at, time in zip(heard, due, strict=True))
    for start in heard:
        for part in np.array_split(np.arange(round(1.4 * RATE)), 14):
            rest = samples[round(start * RATE) + part] - horn[part]
            assert decibels(horn[part]) - decibels(rest) > 15

    assert 0.8 < np.abs(samples).max() < 0.995

    spoken = sorted(filter(None, (stretch_of(clip, samples, at) for at, clip in decoded)))
    assert len(spoken) > 0.8 * len(decoded) > 20
    assert all(end <= next_start for (_, end), (next_start, _) in pairwise(spoken))
