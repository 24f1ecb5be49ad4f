"""One source's keys going down and up, turned into presses, holds and chords. Time is passed in."""

from dataclasses import dataclass

from companion.host.timers import MILLISECOND, SECOND
from companion.sdk.keys import BOTTOM_ROW, Press

HOLD = SECOND
STUCK = 30 * SECOND
DOUBLE_TAP = 700 * MILLISECOND


@dataclass
class Down:
    key: str
    since: int
    chord: tuple[str, ...] = ()
    counts_as_held: bool = False


class Panel:
    def __init__(self) -> None:
        self._down: dict[str, Down] = {}
        self._last_tap = "", 0

    def down(self, key: str, now: int, shift_key: str | None) -> Press | None:
        if key in BOTTOM_ROW:
            self._down[key] = Down(key, now)
            return None
        shift = self._down.get(shift_key or "")
        # A stuck shift key must not swallow the keys that play the game.
        if shift is None or now - shift.since >= STUCK:
            return Press(key)
        shift.chord += (key,)
        return Press(key, chord=shift.chord)

    def up(self, key: str, now: int, held_for: int | None = None) -> Press | None:
        """`held_for` is from a source that knows better than the times at which we heard of the edges."""
        down = self._down.pop(key, None)
        if down is None or down.chord or now - down.since >= STUCK:
            return None
        return Press(key, held=(now - down.since if held_for is None else held_for) >= HOLD)

    def note_chord(self, shift_key: str, now: int) -> None:
        """A shift key that is being put to use isn't stuck."""
        self._down[shift_key].since = now

    def held_alone(self, key: str) -> Down | None:
        down = self._down.get(key)
        return None if down is None or down.chord else down

    def forget(self, key: str) -> None:
        """The key has done its work: its release will mean nothing."""
        self._down.pop(key, None)

    def is_double_tap(self, key: str, now: int) -> bool:
        return self._last_tap[0] == key and now - self._last_tap[1] < DOUBLE_TAP

    def note_tap(self, key: str, now: int) -> None:
        self._last_tap = key, now

    def forget_taps(self) -> None:
        self._last_tap = "", 0
