"""Shares the mixer's headroom among all that sounds at once, and ducks what matters less.

SDL adds the channels up and clips the sum. So the peaks of all that plays, each times its channel's
volume, are kept within full scale: that holds for any files, however they line up.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from companion.devices.speaker.clips import RATE, Clip
from companion.engine.sounds import HORN
from companion.host.timers import MILLISECOND, SECOND

HORN_CHANNELS = range(2)  # two, so that a horn need not cut or wait for the one before
CUE_CHANNELS = range(2, 8)
SPEECH, BED, STRAIN, HEART, FEET = range(8, 13)

HEADROOM = 0.99
HORN_HEADROOM = 0.85
CUE_UNDER_HORN = 0.25
BACKGROUND_UNDER_HORN = 0.15
BACKGROUND_UNDER_SPEECH = 0.3

TICK = 10 * MILLISECOND
HUSH = 200 * MILLISECOND  # before a horn that is known to come, so that nothing has to jump out of its way
# The most that a level moves in a tick.
_FRONT_STEP = 1 / 4
_BACKGROUND_DOWN = 1 / 16
_BACKGROUND_UP = 1 / 50


class Output(Protocol):
    """A channel, or pygame.mixer.music."""

    def set_volume(self, volume: float, /) -> None: ...

    def get_volume(self) -> float: ...

    def get_busy(self) -> bool: ...

    def stop(self) -> None: ...


@dataclass(eq=False)
class Voice:
    """One sound on its output, whose volume is `gain` times `level`."""

    output: Output
    peak: float
    gain: float
    background: bool = False
    wanted: float = 1
    """The level at which it plays when nothing ducks it."""
    ends: int | None = None
    horn_ends: int = 0
    """Until then it is the horn, and all else makes way."""
    leaving: bool = False
    level: float = 0


class Mixer:
    """Takes over pygame's mixer once it is open. Each turn is `begin`, any changes, and `finish`."""

    def __init__(self) -> None:
        import pygame

        pygame.mixer.set_num_channels(FEET + 1)
        self._sound = pygame.mixer.Sound
        self._channels = [pygame.mixer.Channel(number) for number in range(FEET + 1)]
        self._voices: list[Voice] = []
        self._next_horn: int | None = None
        self._next_ramp = 0
        self.now = 0
        self.speaking = False
        self.horn_ends = 0
        self.cue_ends = 0

    @property
    def horn_is_coming(self) -> bool:
        return self._next_horn is not None and self.now >= self._next_horn - HUSH

    @property
    def horn_is_near(self) -> bool:
        return self.horn_is_coming or self.now < self.horn_ends

    @property
    def is_behind(self) -> bool:
        """A sound is still playing that should have ended a while ago."""
        return any(voice.ends is not None and self.now > voice.ends + SECOND for voice in self._voices)

    def begin(self, now: int, next_horn: int | None) -> None:
        self.now, self._next_horn = now, next_horn
        self._voices = [voice for voice in self._voices if voice.output.get_busy()]

    def finish(self) -> int | None:
        """Move each level towards where it belongs. Returns when the next turn is due, if ever."""
        targets = self._targets()
        if self.now >= self._next_ramp:
            self._next_ramp = self.now + TICK
            for voice, target in targets.items():
                slow = voice.background and voice.horn_ends <= self.now
                down, up = (_BACKGROUND_DOWN, _BACKGROUND_UP) if slow else (_FRONT_STEP, _FRONT_STEP)
                voice.level = min(max(target, voice.level - down), voice.level + up)
        self._set_volumes()
        if gone := [voice for voice in self._voices if voice.leaving and not voice.level]:
            for voice in gone:
                self._remove(voice.output)
            return self.now  # something may be waiting for its place
        if any(voice.leaving or abs(voice.level - targets[voice]) > 0.001 for voice in self._voices):
            return self._next_ramp
        # A card runs a little behind the clock, so a sound may outlast its time.
        ends = [max(voice.ends, self.now + TICK) for voice in self._voices if voice.ends is not None]
        changes = (self.horn_ends, (self._next_horn or 0) - HUSH)
        return min([*ends, *(when for when in changes if when > self.now)], default=None)

    def holds(self, voice: Voice | None) -> bool:
        return voice in self._voices

    def add(self, voice: Voice, *, fade_in: bool = False) -> Voice:
        """Makes room for it and sets its volume. Only then may the caller start its output."""
        self._remove(voice.output)
        self._voices.append(voice)
        voice.level = 0 if fade_in else self._targets()[voice]
        self._set_volumes()
        return voice

    def play(self, channel: int, clip: Clip, gain: float, *, background: bool, wanted: float = 1) -> Voice:
        output = self._channels[channel]
        voice = self.add(Voice(output, clip.peak, gain, background, wanted, ends=self.now + clip.length))
        output.play(clip.sound)
        return voice

    def loop(self, channel: int, clip: Clip, gain: float) -> Voice:
        output = self._channels[channel]
        voice = self.add(Voice(output, clip.peak, gain, background=True), fade_in=True)
        output.play(clip.sound, loops=-1)
        return voice

    def play_cue(self, clips: Sequence[Clip], gain: float, *, after_horn: bool) -> None:
        """Start the first clip now, or as the horn ends, and each of the others as the one before it ends."""
        rest = max(0, self.horn_ends - self.now) if after_horn else 0
        sound = clips[0].sound
        if rest or len(clips) > 1:  # pygame's own queue holds only one sound
            silence = bytes(2 * (rest * RATE // SECOND))
            sound = self._sound(buffer=b"".join([silence, *(clip.sound.get_raw() for clip in clips)]))
        ends, horn_ends = self.now + rest, 0
        for clip in clips:
            ends += clip.length
            if clip.name == HORN:
                horn_ends = ends
        self.cue_ends, self.horn_ends = ends, max(self.horn_ends, horn_ends)
        # An idle channel, or else the one with the least to lose.
        left = {voice.output: (voice.horn_ends, voice.ends or 0) for voice in self._voices}
        channels = (self._channels[number] for number in (HORN_CHANNELS if horn_ends else CUE_CHANNELS))
        output = min(channels, key=lambda channel: left.get(channel, (0, 0)))
        self.add(Voice(output, max(clip.peak for clip in clips), gain, ends=ends, horn_ends=horn_ends))
        output.play(sound)

    def _remove(self, output: Output) -> None:
        output.stop()
        self._voices = [voice for voice in self._voices if voice.output is not output]

    def _targets(self) -> dict[Voice, float]:
        return self._within_headroom({voice: voice.wanted * self._duck(voice) for voice in self._voices})

    def _duck(self, voice: Voice) -> float:
        if voice.leaving:
            return 0
        if voice.horn_ends > self.now:
            return 1
        if self.horn_is_near:
            return BACKGROUND_UNDER_HORN if voice.background else CUE_UNDER_HORN
        return BACKGROUND_UNDER_SPEECH if voice.background and self.speaking else 1

    def _within_headroom(self, levels: dict[Voice, float]) -> dict[Voice, float]:
        """The horn takes what it needs, then cues and speech, and the background has the rest."""
        horns = {voice: level for voice, level in levels.items() if voice.horn_ends > self.now}
        front = {voice: level for voice, level in levels.items() if voice not in horns}
        back = {voice: front.pop(voice) for voice in list(front) if voice.background}
        fitted = _fit(horns, HORN_HEADROOM)
        room = HEADROOM - _peak(fitted)
        fitted |= _fit(front, room - min(_peak(back), room / 4))  # the background never drops out
        return fitted | _fit(back, HEADROOM - _peak(fitted))

    def _set_volumes(self) -> None:
        levels = self._within_headroom({voice: voice.level for voice in self._voices})
        # Down before up, since the audio thread may mix between any two of these.
        for voice in sorted(levels, key=lambda voice: levels[voice] * voice.gain - voice.output.get_volume()):
            voice.level = levels[voice]
            voice.output.set_volume(voice.level * voice.gain)


def _peak(levels: dict[Voice, float]) -> float:
    return sum(voice.peak * voice.gain * level for voice, level in levels.items())


def _fit(levels: dict[Voice, float], room: float) -> dict[Voice, float]:
    """The same levels, or all alike less if their peaks exceed the room."""
    peak, room = _peak(levels), max(0, room)
    return {voice: level * room / peak if peak > room else level for voice, level in levels.items()}
