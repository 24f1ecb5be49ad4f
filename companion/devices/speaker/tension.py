"""A low bed, a strained one above it and a heartbeat, which follow a game's tension."""

from collections.abc import Mapping

from companion.devices.speaker.clips import Clip
from companion.devices.speaker.mixer import BED, HEART, STRAIN, Mixer, Voice
from companion.host.timers import SECOND

CALM_BEATS_PER_MINUTE = 54
DESPERATE_BEATS_PER_MINUTE = 144


class Tension:
    def __init__(self, mixer: Mixer, clips: Mapping[str, Clip]) -> None:
        self._mixer = mixer
        self._clips = clips
        self._loops: dict[int, Voice] = {}
        self._last_beat: int | None = None

    def tend(self, tension: float | None, gain: float) -> int | None:
        """None is silence. Returns when the next beat is due."""
        mixer = self._mixer
        if tension is None:
            for voice in self._loops.values():
                voice.leaving = True
            self._last_beat = None
            return None

        for channel, name, level in (BED, "bed", 0.5 + tension / 2), (STRAIN, "strain", tension**2):
            if not mixer.holds(self._loops.get(channel)):
                self._loops[channel] = mixer.loop(channel, self._clips[name], gain)
            voice = self._loops[channel]
            voice.wanted, voice.gain, voice.leaving = level, gain, False

        pulse = CALM_BEATS_PER_MINUTE + tension * (DESPERATE_BEATS_PER_MINUTE - CALM_BEATS_PER_MINUTE)
        interval = round(60 * SECOND / pulse)
        if self._last_beat is None:
            self._last_beat = mixer.now  # the first beat waits for the bed to come in
        elif mixer.now >= self._last_beat + interval:
            self._last_beat = mixer.now
            mixer.play(HEART, self._clips["heartbeat"], gain, background=True, wanted=0.3 + 0.7 * tension)
        return self._last_beat + interval
