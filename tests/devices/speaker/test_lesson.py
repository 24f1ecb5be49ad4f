"""The guided game through the real speaker, with the shipped clips."""

from itertools import pairwise

import pytest

from companion.devices.speaker import playback
from companion.games import GAMES
from companion.host.timers import SECOND
from companion.i18n.language import LANGUAGES
from companion.presentation.speech import clip_name
from companion.sdk import Event
from tests.presentation.listening import speech

REACTION_SECONDS = 2


@pytest.fixture
def said(room, monkeypatch):
    """Each clip that the speaker took up: its name, and the seconds at which it began and would end."""
    clips, load = [], playback.load_speech

    def note(*arguments):
        clip, now = load(*arguments), room.tape.seconds
        clips.append((clip.name, now, now + clip.length / SECOND))
        return clip

    monkeypatch.setattr(playback, "load_speech", note)
    return clips


def clips_of(language, *events):
    return [clip_name(words) for event in events for words in speech(language).say(event)]


def hear_out(room, said, wanted):
    """Waits until those clips have been said in a row, and fails if one was cut short."""
    first = len(said)
    for _ in range(400):
        room.play("wait 0.1")
        if [name for name, _, _ in said[first:]][-len(wanted) :] == wanted:
            break
    else:
        raise AssertionError(f"{said[first:]} lacks {wanted}")
    room.play(f"wait {said[-1][2] - room.tape.seconds + REACTION_SECONDS}")
    heard = said[-len(wanted) :]
    assert [name for name, _, _ in heard] == wanted
    assert all(end <= begin + 0.05 for (_, _, end), (_, begin, _) in pairwise(heard))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_instruction_is_heard_in_full_in_about_three_minutes(room, said, language):
    room.switch_on(f'language = "{language}"')
    hear_out(room, said, clips_of(language, Event("lesson.offer")))
    began = room.tape.seconds
    room.play("key white2")
    for exercise in GAMES["safehouse"].lesson.exercises:
        hear_out(room, said, clips_of(language, exercise.remark, exercise.task))
        if exercise.key:
            room.play(exercise.key if exercise.key.startswith("hold") else f"key {exercise.key}")
    print(f"{language}: {room.tape.seconds - began:.0f} seconds")
    assert 150 < room.tape.seconds - began < 220
    assert room.daemon.table.at_menu and room.notices == []


def test_a_trouble_at_power_on_is_said_after_the_long_greeting(room, said):
    room.switch_on().daemon.table.report("strip", "no SPI")
    hear_out(room, said, clips_of("en", Event("lesson.offer"), room.daemon.table.troubles["strip"]))


def test_a_power_cut_leaves_nothing_of_it(room):
    room.switch_on().play("key white2; key start; wait 5; key blue3; wait 2").pull_the_plug()
    table = room.switch_on().daemon.table
    assert table.session is None and table.store.is_empty
    assert len(room.times_of("lesson.offer")) == 2
