"""The match on the strip: two lights that chase each other, and the victory markers."""

import math
from collections.abc import Mapping

from companion.sdk import SECOND, Reading
from companion.sdk.scene import BLACK, BLUE, RED, WHITE, Colour, Scene, Zone, dimmed, slots, spread

from .pace import tension
from .state import State, Wins

ZONES = ("track", "clock")

# Each light passes an LED once a circuit, which is far below three flashes a second.
CIRCUIT = 3 * SECOND

_COLOURS = {1: BLUE, 2: RED}
_TAIL = 0.1  # of the track, like the other distances here
_WIDEST_GAP = 0.4
_NARROWEST_GAP = 0.12
_CELLS_A_SEAT = 7


def scene(state: State, clock: Reading, sizes: Mapping[str, int]) -> Scene:
    zones = {}
    if "clock" in sizes:
        zones["clock"] = _victories(state, sizes["clock"])
    if "track" in sizes:
        length = sizes["track"]
        if state.winner or (clock.phase == "ready" and "clock" not in sizes):
            zones["track"] = _victories(state, length)
        elif state.ending:
            zones["track"] = Zone([BLACK if led % 4 else dimmed(WHITE, 0.5) for led in range(length)])
        else:
            zones["track"] = _chase(state, clock, length)
    return zones


def _chase(state: State, clock: Reading, length: int) -> Zone:
    """The fugitive leads, and the pursuer draws nearer as the tension grows."""
    pursuer = _TAIL + clock.lap % CIRCUIT / CIRCUIT
    gap = _NARROWEST_GAP + (_WIDEST_GAP - _NARROWEST_GAP) * (1 - tension(state, clock))
    brightness, tail = 1 if clock.phase == "running" else 0.5, max(2, _TAIL * length)
    pixels, marks = [BLACK] * length, []
    for mark, seat, place in ("P", state.pursuer, pursuer), ("F", state.fugitive, pursuer + gap):
        head = place * length
        for led in range(math.ceil(head - tail), math.ceil(head) + 1):
            # The LED ahead fades in, so that the light glides between two.
            level = 1 - (led - head) if led > head else 1 - (head - led) / tail
            if level > 0:
                pixels[led % length] = dimmed(_COLOURS[seat], brightness * level)
        marks.append((round(head) % length, mark))
    return Zone(pixels, marks=tuple(marks))


def _victories(state: State, length: int) -> Zone:
    """Blue's from the near end and Red's from the far one, with a post between them."""
    cells = [*_markers(state.wins[0], BLUE), (dimmed(WHITE, 0.3), "|"), *_markers(state.wins[1], RED)[::-1]]
    places = slots(len(cells), length)
    marks = tuple((led, mark) for (_, mark), leds in zip(cells, places, strict=True) if mark for led in leds)
    return Zone(spread([colour for colour, _ in cells], length).pixels, marks=marks)


def _markers(wins: Wins, colour: Colour) -> list[tuple[Colour, str]]:
    """A perfect victory is twice as long as a small one."""
    marks = ("## " * wins.perfect + "+ " * wins.small).ljust(_CELLS_A_SEAT)
    return [(BLACK, "") if mark == " " else (colour, mark) for mark in marks]
