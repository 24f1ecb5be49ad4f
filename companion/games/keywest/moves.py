"""Key West's moves, and how each is written."""

from dataclasses import dataclass

from .state import Disc


def _kind(kind: str) -> str:
    return f'"{kind}"' if " " in kind else kind


@dataclass(frozen=True)
class Dive:
    kind: str | None = None
    name = "dive"

    def __str__(self) -> str:
        return f"dive={_kind(self.kind)}" if self.kind else "dive"


@dataclass(frozen=True)
class Buy:
    disc: Disc
    displaces: int | None = None

    @property
    def name(self) -> str:
        return self.disc.on

    def __str__(self) -> str:
        return str(self.disc) if self.displaces is None else f"{self.disc}:{self.displaces}"


@dataclass(frozen=True)
class Numbered:
    """`run` or `roll` with its dice, which are none until they are rolled; or `bridges`."""

    name: str
    numbers: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}={','.join(map(str, self.numbers))}" if self.numbers else self.name


@dataclass(frozen=True)
class Harvest:
    fruit: tuple[tuple[str, int], ...]
    name = "harvest"

    def __str__(self) -> str:
        return "harvest=" + ",".join(f"{_kind(kind)}:{count}" for kind, count in self.fruit)


@dataclass(frozen=True)
class Word:
    """The parts `sell` and `cash`, and the moves `score` and `finish`."""

    name: str

    def __str__(self) -> str:
        return self.name


Part = Dive | Buy | Numbered | Harvest | Word


@dataclass(frozen=True)
class Action:
    space: int
    parts: tuple[Part, ...] = ()
    repeats: bool = False

    def __str__(self) -> str:
        return " ".join(map(str, ("repeat" if self.repeats else "act", self.space, *self.parts)))


@dataclass(frozen=True)
class Bid:
    seat: int
    dollars: int

    def __str__(self) -> str:
        return f"bid {self.seat} {self.dollars}"


@dataclass(frozen=True)
class Bids:
    dollars: tuple[int, ...]

    def __str__(self) -> str:
        return " ".join(map(str, ("bids", *self.dollars)))


@dataclass(frozen=True)
class Bridge:
    bridge: int

    def __str__(self) -> str:
        return f"bridge {self.bridge}"


@dataclass(frozen=True)
class Share:
    seat: int
    bridge: int

    def __str__(self) -> str:
        return f"share {self.seat} {self.bridge}"


@dataclass(frozen=True)
class Plantation:
    seat: int
    island: int

    def __str__(self) -> str:
        return f"plantation {self.seat} {self.island}"


@dataclass(frozen=True)
class Tiles:
    seat: int
    kind: str
    count: int

    def __str__(self) -> str:
        return f"tiles {self.seat} {_kind(self.kind)} {self.count}"


@dataclass(frozen=True)
class Adjust:
    seat: int
    cash: int | None = None
    points: int | None = None
    cigars: int | None = None

    @property
    def changes(self) -> dict[str, int]:
        return {name: by for name, by in vars(self).items() if name != "seat" and by is not None}

    def __str__(self) -> str:
        return " ".join([f"adjust {self.seat}", *(f"{name}={by:+}" for name, by in self.changes.items())])


@dataclass(frozen=True)
class Remove:
    seat: int
    discs: tuple[Disc, ...]

    def __str__(self) -> str:
        return " ".join(map(str, ("remove", self.seat, *self.discs)))


SeatEffect = Share | Plantation | Tiles | Adjust | Remove
Move = Bid | Bids | Action | Word | Bridge | SeatEffect
