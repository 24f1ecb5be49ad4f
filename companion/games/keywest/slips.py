"""What a mistaken entry was most likely meant to be."""

from dataclasses import replace

from .board import BRIDGES
from .moves import Bridge, Move, SeatEffect
from .state import State


def alternatives(state: State, move: Move) -> list[Move]:
    """Another seat's effect, or another bridge. An action has too many forms, and is typed."""
    if isinstance(move, SeatEffect):
        return [replace(move, seat=seat) for seat in state.seats]
    return [Bridge(bridge) for bridge in BRIDGES] if isinstance(move, Bridge) else []
