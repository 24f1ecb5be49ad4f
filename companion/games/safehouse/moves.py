"""Safehouse's moves, and how they are written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from companion.sdk import Malformed, expect, named_values, one_of, whole_number

WORDS = ("witness", "task", "pursuer", "count", "lay", "drop", "chip", "clue", "set", "solved")
SIDES = ("dark", "white", "only")
"""`only` is white, with the rest of the row dark."""


@dataclass(frozen=True)
class Steps:
    """`witness N` or `pursuer N`."""

    figure: str
    steps: int

    def __str__(self) -> str:
        return f"{self.figure} {self.steps}"


@dataclass(frozen=True)
class Card:
    """`task`, `lay` or `drop`."""

    word: str

    def __str__(self) -> str:
        return self.word


@dataclass(frozen=True)
class Count:
    extra: int = 0

    def __str__(self) -> str:
        return f"count {self.extra:+}" if self.extra else "count"


@dataclass(frozen=True)
class Chip:
    row: int
    column: int
    side: str | None = None
    """One of `SIDES`. Without it the chip is turned over, whichever side is up."""

    def __str__(self) -> str:
        return f"chip {self.row} {self.column} {self.side or ''}".rstrip()


@dataclass(frozen=True)
class Clue:
    value: int
    chips: tuple[Chip, ...] = ()

    def __str__(self) -> str:
        return " ".join([f"clue {self.value}", *(f"{chip.row}.{chip.column}" for chip in self.chips)])


@dataclass(frozen=True)
class Correction:
    witness: int | None = None
    pursuer: int | None = None
    open: int | None = None

    def __str__(self) -> str:
        return " ".join(
            ["set", *(f"{name}={value}" for name, value in vars(self).items() if value is not None)]
        )


@dataclass(frozen=True)
class Answer:
    solved: bool

    def __str__(self) -> str:
        return "solved yes" if self.solved else "solved no"


Move = Steps | Card | Count | Chip | Clue | Correction | Answer


def parse(words: Sequence[str]) -> Move:
    verb, rest = one_of(words[0], WORDS), words[1:]
    match verb:
        case "witness" | "pursuer":
            expect(rest, 1, 1, f"{verb} STEPS")
            return Steps(verb, whole_number(rest[0]))
        case "count":
            expect(rest, 0, 1, "count [+1]")
            return Count(whole_number(rest[0]) if rest else 0)
        case "chip":
            usage = "chip ROW COLUMN [dark|white|only]"
            expect(rest, 1, 3, usage)
            if len(rest) == 1:
                return _chip(rest[0], usage)
            side = one_of(rest[2], SIDES) if len(rest) == 3 else None
            return Chip(whole_number(rest[0]), whole_number(rest[1]), side)
        case "clue":
            usage = "clue VALUE [ROW.COLUMN ...]"
            expect(rest, 1, 26, usage)
            return Clue(whole_number(rest[0]), tuple(_chip(word, usage) for word in rest[1:]))
        case "set":
            expect(rest, 1, 3, "set [witness=N] [pursuer=N] [open=N]")
            given = named_values(rest, ("witness", "pursuer", "open"))
            return Correction(**{name: whole_number(word) for name, word in given.items()})
        case "solved":
            expect(rest, 1, 1, "solved yes|no")
            return Answer(one_of(rest[0], ("yes", "no")) == "yes")
    expect(rest, 0, 0, verb)
    return Card(verb)


def _chip(word: str, usage: str) -> Chip:
    if not (place := re.fullmatch(r"(-?[0-9]+)[.,](-?[0-9]+)", word)):
        raise Malformed("usage", usage=usage)
    return Chip(whole_number(place[1]), whole_number(place[2]))
