"""What a mistaken entry was most likely meant to be."""

from collections.abc import Iterator
from dataclasses import replace

from .actions import DIE, ROLLED_FOR
from .board import BRIDGES, ISLANDS
from .moves import Action, Bridge, Buy, Move, Numbered, Part, SeatEffect
from .state import State

_USUAL_STARS = range(1, 6)


def alternatives(state: State, move: Move) -> list[Move]:
    """Another seat's effect, another bridge, or an action with one part changed or left out."""
    if isinstance(move, SeatEffect):
        return [replace(move, seat=seat) for seat in state.seats]
    if isinstance(move, Action):
        return [
            replace(move, parts=(*move.parts[:place], *instead, *move.parts[place + 1 :]))
            for place, part in enumerate(move.parts)
            for instead in [(), *zip(_other_parts(part))]
        ]
    return [Bridge(bridge) for bridge in BRIDGES] if isinstance(move, Bridge) else []


def _other_parts(part: Part) -> Iterator[Part]:
    if isinstance(part, Buy):
        yield from (replace(part, disc=part.disc._replace(island=island)) for island in ISLANDS)
        if part.name == "hotel":
            yield from (replace(part, disc=part.disc._replace(stars=stars)) for stars in _USUAL_STARS)
    elif isinstance(part, Numbered) and part.name in ROLLED_FOR:  # only the highest die counts
        yield from (replace(part, numbers=(die,) * len(part.numbers)) for die in DIE)
