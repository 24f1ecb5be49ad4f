"""Key West on the strip: a lane for each seat, and the rounds. Nothing on it depends on cash or a bid."""

from collections.abc import Mapping

from companion.sdk import Reading
from companion.sdk.scene import (
    AMBER,
    BLACK,
    BLUE,
    GREEN,
    RED,
    VIOLET,
    WHITE,
    Scene,
    Zone,
    dimmed,
    slots,
    spread,
)

from .state import ROUNDS, State

ZONES = ("track", "clock")

_SEAT_COLOURS = (BLUE, RED, GREEN, AMBER, VIOLET)
_FULL_LANE = 20  # points, until the leader has more
_BAR = 0.6


def scene(state: State, clock: Reading, sizes: Mapping[str, int]) -> Scene:
    return {
        name: draw(state, sizes[name])
        for name, draw in (("track", _lanes), ("clock", _rounds))
        if name in sizes
    }


def _lanes(state: State, length: int) -> Zone:
    """A white lamp, bright for a seat that has bid, is in turn or has won; then its points as a bar."""
    pixels, marks = [BLACK] * length, []
    full = max(_FULL_LANE, *(player.points for player in state.players))
    for seat, (lamp, *bar) in enumerate(slots(len(state.players), length), 1):
        lit = _is_lit(state, seat)
        pixels[lamp] = max(pixels[lamp], WHITE if lit else dimmed(WHITE, 0.2))
        marks.append((lamp, "*" if lit else str(seat)))
        reach = state.player(seat).points * len(bar) / full
        for place, led in enumerate(bar):
            if place < reach:  # the last LED's brightness shows a part of it
                pixels[led] = dimmed(_SEAT_COLOURS[seat - 1], _BAR * min(1, 0.3 + 0.7 * (reach - place)))
    return Zone(pixels, marks=tuple(marks))


def _is_lit(state: State, seat: int) -> bool:
    if state.phase == "over":
        return seat in state.leaders
    return seat == state.turn or state.player(seat).bid is not None


def _rounds(state: State, length: int) -> Zone:
    """Played, the present one, and to come. The present one turns white while it waits for `start`."""
    present = WHITE if state.phase in ("scoring", "final") else AMBER
    played = dimmed(AMBER, 0.45)
    cells = [played] * (state.round - 1) + [played if state.phase == "over" else present]
    return spread(cells + [dimmed(WHITE, 0.15)] * (ROUNDS - state.round), length)
