"""One game's moves and horns, in order. The state is the result of applying them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from companion.sdk import HORN, OVER, AnyGame, Event, GameTime, Live, Moment, Refusal, Rejection, Timing
from companion.sdk.tokens import split

MAX_STEPS = 10_000


class Step(NamedTuple):
    at: int
    """The game clock when it was applied. For a horn that was due, that is later than its own time."""
    text: str

    @property
    def is_horn(self) -> bool:
        return self.text == "horn"


class Undone(NamedTuple):
    """The log before an undo: its first `kept` steps, then `tail`."""

    kept: int
    tail: tuple[Step, ...]


class Lap(NamedTuple):
    """A stretch of the game clock. A game that stops its clock and makes it live again begins another."""

    began: int = 0
    ended: int | None = None

    def time(self, elapsed: int) -> int:
        return (elapsed if self.ended is None else self.ended) - self.began


class _Position(NamedTuple):
    state: Any
    timing: Timing
    lap: Lap


class MoveLog:
    def __init__(self, game: AnyGame, first_state: Any) -> None:
        self._game = game
        # A game repeats a few dozen moves, and parsing each anew would slow its reopening.
        self._parse = lru_cache(maxsize=256)(lambda text: HORN if text == "horn" else game.parse(split(text)))
        self._positions = [_Position(first_state, game.timing(first_state), Lap())]
        self.steps: list[Step] = []
        self.undone: list[Undone] = []

    @property
    def position(self) -> _Position:
        return self._positions[-1]

    @property
    def lap_is_new(self) -> bool:
        return bool(self.steps) and _is_live(self.position) and not _is_live(self._positions[-2])

    def add(self, move: Any, at: int) -> list[Event]:
        if move is not HORN and len(self.steps) >= MAX_STEPS:
            raise Refusal("too_many_moves", limit=MAX_STEPS)
        position, events = self._after(self.position, move, at)
        self._positions.append(position)
        self.steps.append(Step(at, str(move)))
        self.undone.clear()
        return events

    def rewrite(self, steps: Iterable[Step], kept: int = 0, *, may_end: bool = True) -> None:
        """Put these steps after the first `kept`, in place of all that followed. All or nothing.

        Unless it `may_end` the game, it stops short of the step that would. From there on, horns are
        missing from the log although their time has passed, and that is all that "due" means.
        """
        taken: list[Step] = []
        positions = [self._positions[kept]]
        for step in steps:
            try:
                if positions[-1].timing == OVER:
                    raise Refusal("game_over")
                position, _ = self._after(positions[-1], self._parse(step.text), step.at)
            except Rejection as rejection:
                number = 1 + sum(not earlier.is_horn for earlier in (*self.steps[:kept], *taken))
                word = step.text.partition(" ")[0]  # the rest may be a secret
                raise Refusal("entry_fails", number=number, word=word, why=rejection.why) from None
            if position.timing == OVER and not may_end:
                break
            taken.append(step)
            positions.append(position)
        self.steps[kept:], self._positions[kept:] = taken, positions

    def restore(self, steps: Iterable[Step], undone: Sequence[Undone]) -> None:
        """Tries each redo too, so that a step which no longer fits shows now and not in mid-game."""
        self.rewrite(steps)
        self.undone = list(undone)
        for _ in undone:
            self.redo()
        for _ in undone:
            self.undo()

    def undo(self) -> Event:
        """Remove the latest move, or the horn that ended the game, and say which."""
        if (index := self._undo_index()) is None:
            raise Refusal("nothing_to_undo")
        what, latest_first = self.describe(index), map(self._moment, range(index, -1, -1))
        gone = {index, *(index - back for back in self._game.secrets.undone_with(latest_first))}
        first = min(gone)
        tail = tuple(self.steps[first:])
        self.rewrite((step for i, step in enumerate(tail, first) if i not in gone), first, may_end=False)
        self.undone.append(Undone(first, tail))
        return what

    def redo(self) -> Event:
        if not self.undone:
            raise Refusal("nothing_to_redo")
        kept, tail = self.undone[-1]
        self.rewrite(tail, kept)
        self.undone.pop()
        return self.describe(kept + _main_step(tail))

    def to_undo(self) -> Event | None:
        index = self._undo_index()
        return None if index is None else self.describe(index)

    def to_redo(self) -> Event | None:
        if not self.undone:
            return None
        kept, tail = self.undone[-1]
        main, before = _main_step(tail), self._positions[kept]
        for step in tail[:main]:  # those that were undone with it
            before, _ = self._after(before, self._parse(step.text), step.at)
        return self._describe(tail[main], before)

    def timeline(self) -> list[Moment[Any]]:
        return [Moment(0, "", self._positions[0].state), *map(self._moment, range(len(self.steps)))]

    def latest(self, limit: int) -> list[tuple[Step, Event]]:
        return [(self.steps[index], self.describe(index)) for index in range(len(self.steps))[-limit:]]

    def last_entered(self) -> Event | None:
        index = self._latest_move()
        return None if index is None else self.describe(index)

    def describe(self, index: int) -> Event:
        return self._describe(self.steps[index], self._positions[index])

    def _describe(self, step: Step, before: _Position) -> Event:
        return (
            Event("the_horn") if step.is_horn else self._game.describe(before.state, self._parse(step.text))
        )

    def _after(self, before: _Position, move: Any, at: int) -> tuple[_Position, list[Event]]:
        state, events = self._game.apply(before.state, move, GameTime(at, before.lap.time(at)))
        timing, lap = self._game.timing(state), before.lap
        if isinstance(timing, Live) != _is_live(before):
            lap = Lap(lap.began, at) if _is_live(before) else Lap(at)
        return _Position(state, timing, lap), events

    def _moment(self, index: int) -> Moment[Any]:
        return Moment(*self.steps[index], self._positions[index + 1].state)

    def _undo_index(self) -> int | None:
        return len(self.steps) - 1 if self.position.timing == OVER else self._latest_move()

    def _latest_move(self) -> int | None:
        return next((i for i in reversed(range(len(self.steps))) if not self.steps[i].is_horn), None)


def _is_live(position: _Position) -> bool:
    return isinstance(position.timing, Live)


def _main_step(tail: Sequence[Step]) -> int:
    """The one that was undone: the latest move, or else the horn."""
    return max((index for index, step in enumerate(tail) if not step.is_horn), default=0)
