"""One source's keys going down and up, turned into presses, holds and chords. Time is passed in."""

from dataclasses import dataclass

from companion.host.timers import MILLISECOND, SECOND
from companion.sdk.keys import BLUE, BOTTOM_ROW, GRID, WHITE, Press

HOLD = SECOND
STUCK = 30 * SECOND
DOUBLE_TAP = 700 * MILLISECOND


@dataclass
class Down:
    key: str
    since: int
    chord: tuple[str, ...] = ()
    counts_as_held: bool = False
    shift: "Down | None" = None
    """For a white key, the shift key that was down before it."""


class Panel:
    def __init__(self) -> None:
        self._down: dict[str, Down] = {}
        self._last_tap = "", 0
        self._latest_in_chord: str | None = None
        """Until it comes up."""

    def down(self, key: str, now: int, shift_key: str | None) -> Press | None:
        shift = self._down.get(shift_key or "")
        if shift and now - shift.since >= STUCK:  # it must not swallow the keys that play the game
            shift = None
        if key in BOTTOM_ROW:
            self._down[key] = Down(key, now, shift=shift if key in WHITE else None)
            return None
        if shift is None or key in GRID:
            return Press(key)
        # A quick hand presses the next key before the white one is up.
        for white in list(self._down.values()):
            if white.shift is shift and not white.counts_as_held:
                shift.chord += (white.key,)
                self.forget(white.key)
        if key in BLUE and not shift.chord:  # no chord begins so: two players' keys overlap
            return Press(key)
        shift.chord += (key,)
        self._latest_in_chord = key
        return Press(key, chord=shift.chord)

    def up(self, key: str, now: int, held_for: int | None = None) -> Press | None:
        """`held_for` is from a source that knows better than the times at which we heard of the edges."""
        if key == self._latest_in_chord:
            self._latest_in_chord = None
        down = self._down.pop(key, None)
        if down is None or now - down.since >= STUCK or len(down.chord) > 1:
            return None
        held = (now - down.since if held_for is None else held_for) >= HOLD
        if down.chord == (self._latest_in_chord,) and not held:
            return Press(down.chord[0])  # it outlasts the shift key, so they only overlapped
        if down.shift and down.shift is self._down.get(down.shift.key) and not held:
            down.shift.chord += (key,)
            return Press(key, chord=down.shift.chord)
        return Press(key, held, down.chord)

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
