"""A round's two moves, and how they are written."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.sdk import expect, one_of

WORDS = ("end", "fault")
ENDINGS = ("hideout", "capture", "markers")
FAULTS = ("none", "fugitive", "pursuer", "both")


@dataclass(frozen=True)
class End:
    how: str

    def __str__(self) -> str:
        return f"end {self.how}"


@dataclass(frozen=True)
class Fault:
    """Whose is the first mistake, walking from the prison."""

    whose: str

    def __str__(self) -> str:
        return f"fault {self.whose}"


Move = End | Fault


def alternatives(state: object, move: Move) -> list[Move]:
    return [End(how) for how in ENDINGS] if isinstance(move, End) else [Fault(whose) for whose in FAULTS]


def parse(words: Sequence[str]) -> Move:
    verb, rest = one_of(words[0], WORDS), words[1:]
    choices = ENDINGS if verb == "end" else FAULTS
    expect(rest, 1, 1, f"{verb} {'|'.join(choices)}")
    word = one_of(rest[0], choices)
    return End(word) if verb == "end" else Fault(word)
