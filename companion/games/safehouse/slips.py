"""What a mistaken entry was most likely meant to be."""

from dataclasses import replace

from .book import COLUMNS, ROWS
from .moves import Answer, Card, Chip, Clue, Count, Move, Steps
from .state import State

_CARDS: list[Move] = [
    *(Steps(figure, steps) for figure in ("witness", "pursuer") for steps in range(1, 6)),
    *(Card(word) for word in ("task", "lay", "drop")),
    Count(),
    Count(1),
]


def alternatives(state: State, move: Move) -> list[Move]:
    match move:
        case Chip():
            along_its_row = [replace(move, column=column) for column in range(1, COLUMNS + 1)]
            return [*along_its_row, *(replace(move, row=row) for row in range(1, len(ROWS) + 1))]
        case Clue():
            return [replace(move, value=value) for value in range(1, 16)]
        case Answer(solved):
            return [Answer(not solved)]
    return _CARDS
