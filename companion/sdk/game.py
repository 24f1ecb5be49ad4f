"""All that the table knows of a game. A game is pure: no clock, no files, no devices."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from companion.sdk.events import Event, Refusal
from companion.sdk.keys import Press
from companion.sdk.options import Option
from companion.sdk.scene import Scene

Json = dict[str, Any]
Viewer = int | Literal["table", "all"]
"""A seat, the whole table, or someone who may see every secret."""


@dataclass(frozen=True)
class Horn:
    """The time that `timing` named has come."""

    def __str__(self) -> str:
        return "horn"


HORN = Horn()


class Live(NamedTuple):
    """The clock may run. The table knows whether it is ready, running or paused. Times are on the clock.

    A move that makes a stopped game live again begins a new lap, which is `ready` until it is started.
    """

    next_horn: int | None = None


class Call(NamedTuple):
    """Something to tell the table when the clock gets there. Unlike a horn, it changes nothing."""

    at: int
    event: Event


class Stopped(NamedTuple):
    """The clock can't run: the game waits for an answer, is over, or has no clock."""

    phase: str


OVER = Stopped("over")
Timing = Live | Stopped


class Reading(NamedTuple):
    """The table's clock at one instant."""

    phase: str
    elapsed: int
    lap: int = 0
    """The time since this lap began, or the time that it took."""


State = TypeVar("State")
Move = TypeVar("Move")


class Moment(NamedTuple, Generic[State]):
    """A step as it was written, and the state after it. A game's first moment has no step."""

    at: int
    move: str
    state: State


class Result(NamedTuple):
    """A finished game, as it was stored."""

    id: int
    options: Json
    elapsed: int
    state: Json


@dataclass(frozen=True)
class Contested(Generic[Move]):
    """A key's move that another player's key may beat by a hair."""

    move: Move


class Game(Protocol[State, Move]):
    """States and moves are frozen. A method that can't do as asked raises Refusal or Malformed.

    A game inherits from this, and leaves out those members at the end that it doesn't need.
    """

    @property
    def name(self) -> str: ...

    @property
    def data_file(self) -> Path:
        """The board's data, as TOML. The game's texts are in `texts/` beside it."""

    @property
    def options(self) -> Mapping[str, Option]: ...

    @property
    def menu(self) -> Mapping[str, Json]:
        """Up to five entries, one for each red key: a name, and the options it sets."""

    @property
    def move_words(self) -> Collection[str]:
        """The first word of each of its moves."""

    @property
    def zones(self) -> Collection[str]: ...

    @property
    def cues(self) -> Mapping[str, str]:
        """The cue, a sound with its light, for each event id that has one."""

    @property
    def rules_card(self) -> Sequence[Event]: ...

    def check_data(self, data: Json) -> object:
        """Raises BadSetting."""

    def setup(self, options: Json, data: Json) -> State: ...

    def parse(self, words: Sequence[str]) -> Move:
        """`str(move)` parses back. Ranges are for `apply` to check."""

    def apply(self, state: State, move: Move | Horn) -> tuple[State, list[Event]]: ...

    def timing(self, state: State) -> Timing: ...

    def view(self, state: State, clock: Reading, viewer: Viewer) -> Json:
        """The public JSON, apart from `game` and `phase`."""

    def details(self, state: State, clock: Reading, viewer: Viewer) -> Json:
        """Whatever else its page in `page/` needs. Unlike the view, this may change between releases."""

    def review(self, timeline: Sequence[Moment[State]]) -> Json:
        """A game's story, for its page. Anyone at the table may ask, at any time."""

    def totals(self, results: Iterable[Result]) -> Json: ...

    def press(self, state: State, clock: Reading, press: Press) -> Move | Contested[Move] | Event:
        """What a blue, red or white key means now: a move, or only something to say.

        `start` comes here too while the clock is stopped, if the legend has a label for it.
        """

    def legend(self, state: State) -> Mapping[str, Event]:
        """Labels for `blue`, `red`, single keys, `hold KEY` and `chord`, where they mean something now."""

    def scene(self, state: State, clock: Reading, sizes: Mapping[str, int]) -> Scene:
        """`sizes` has the length of each zone that the owner laid out."""

    def standing(self, state: State, clock: Reading) -> list[Event]:
        """Where things stand."""

    def set_up_help(self, state: State) -> list[Event]: ...

    def describe(self, state: State, move: Move) -> Event:
        """A move that is made in that state, as the whole table may hear of it."""

    # Keys

    @property
    def shift_key(self) -> str | None:
        """The key that, while held, turns blue and red presses into a chord."""
        return None

    @property
    def guarded_keys(self) -> Collection[str]:
        """Keys whose double tap counts once."""
        return ()

    @property
    def uses_grid(self) -> bool:
        """Whether `press` gets the keys of a Pico's grid. If not, the table refuses them."""
        return False

    # A running clock

    @property
    def lap_words(self) -> Collection[str]:
        """The moves that end or begin a lap, so that `history` can list laps without replaying the game."""
        return ()

    def calls(self, state: State) -> Sequence[Call]:
        return ()

    def tension(self, state: State, clock: Reading) -> float:
        """From 0 for calm to 1 for desperate."""
        return 0

    def after_lap(self, state: State, clock: Reading) -> list[Event]:
        """What to add when a step has stopped the clock. Unlike `apply`, this knows the time."""
        return []

    # Dice and secrets

    def roll_dice(self, state: State, move: Move, chance: int) -> Move:
        """The move as it is recorded, never to roll again. `chance` is random, and new after each move."""
        return move

    def undone_with(self, latest_first: Iterator[Moment[State]]) -> Collection[int]:
        """Earlier steps that go when the latest is undone, each by how far back it lies."""
        return ()

    def seats(self, state: State) -> Sequence[Event]:
        """The name of each seat from 1 up, if seats have secrets."""
        return ()

    def sealed_for(self, state: State, move: Move) -> Collection[int]:
        """The seats whose secret this move enters."""
        return ()

    def calculate(self, data: Json, question: Json) -> Json:
        """Sums that its page offers with no game on the table."""
        raise Refusal("no_game")


AnyGame = Game[Any, Any]
Games = Mapping[str, AnyGame]
