"""A game of Safehouse at one moment."""

from dataclasses import dataclass
from typing import Literal

from .book import CHAPTERS, COLUMNS, ROWS, Book, Page

Result = Literal["won", "caught", "time", "unsolved"]


@dataclass(frozen=True, slots=True)
class State:
    book: Book
    level: int
    players: int
    interval: int
    """One run of the hourglass, in nanoseconds."""
    runs: int
    timed: bool
    tracked: bool
    witness: int
    pursuer: int
    chapter: int = 1
    open: int = 0
    horns: int = 0
    tasks_done: frozenset[int] = frozenset()
    dark_chips: frozenset[tuple[int, int]] = frozenset()
    top_clue: int | None = None
    asking: bool = False
    result: Result | None = None

    @property
    def page(self) -> Page:
        return self.book.pages[self.chapter - 1]

    @property
    def on_last_page(self) -> bool:
        return self.chapter == len(CHAPTERS)

    @property
    def pursuers_goal(self) -> int:
        """On the last page the paths part, and the pursuer races for the safehouse instead."""
        return self.page.end if self.on_last_page else self.witness

    @property
    def gap(self) -> int:
        return self.pursuers_goal - self.pursuer

    @property
    def has_case(self) -> bool:
        return self.level > 1

    @property
    def white_chips(self) -> list[list[int]]:
        return still_white(self.dark_chips)

    @property
    def case_solved(self) -> bool:
        return all(len(row) == 1 for row in self.white_chips)

    @property
    def next_horn(self) -> int:
        return (self.horns + 1) * self.interval

    def remaining(self, elapsed: int) -> int:
        return max(0, self.runs * self.interval - elapsed)


def still_white(dark_chips: frozenset[tuple[int, int]]) -> list[list[int]]:
    """For each row, its columns."""
    columns = range(1, COLUMNS + 1)
    return [[c for c in columns if (row, c) not in dark_chips] for row in range(1, len(ROWS) + 1)]
