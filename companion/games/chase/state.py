"""A match at one moment."""

from dataclasses import dataclass
from typing import NamedTuple

from .moves import FAULTS

SEATS = (1, 2)
COLOURS = {1: "blue", 2: "red"}


class Wins(NamedTuple):
    """One seat's victories: perfect as fugitive, small as pursuer."""

    perfect: int = 0
    small: int = 0

    @property
    def take_the_match(self) -> bool:
        return self.perfect >= 2 or (self.perfect >= 1 and self.small >= 1) or self.small >= 3


@dataclass(frozen=True)
class State:
    fugitive: int
    names: tuple[str, ...]
    """By seat, or none at all."""
    peak: int
    round: int = 1
    wins: tuple[Wins, ...] = (Wins(), Wins())
    ending: str | None = None
    """How this round ended, once it has."""
    took: int = 0

    @property
    def pursuer(self) -> int:
        return 3 - self.fugitive

    @property
    def winner(self) -> int | None:
        return next((seat for seat in SEATS if self.wins[seat - 1].take_the_match), None)

    @property
    def answers(self) -> tuple[str, ...]:
        """When the markers ran out, only the route matters."""
        return ("none", "fugitive") if self.ending == "markers" else FAULTS
