"""One game's moves and horns, in order. The state is the result of applying them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from companion.engine.laps import lap_times
from companion.sdk.events import Event, Refusal
from companion.sdk.game import HORN, OVER, AnyGame, Live, Moment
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
    """The history before an undo: its first `kept` steps, then `tail`."""

    kept: int
    tail: tuple[Step, ...]


class MoveLog:
    def __init__(self, game: AnyGame, first_state: Any) -> None:
        self._game = game
        # A game repeats a few dozen moves, and parsing each anew would slow its reopening.
        self._parse = lru_cache(maxsize=256)(lambda text: game.parse(split(text)))
        self._states = [first_state]
        self._laps: list[int] = []  # the steps that ended or began one
        self.steps: list[Step] = []
        self.undone: list[Undone] = []

    @property
    def state(self) -> Any:
        return self._states[-1]

    def add(self, move: Any, at: int) -> list[Event]:
        if move is not HORN and len(self.steps) >= MAX_STEPS:
            raise Refusal("too_many_moves", limit=MAX_STEPS)
        events = self._apply(move, Step(at, str(move)))
        self.undone.clear()
        return events

    def replay(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self._apply(self._move_of(step), step)

    def restore(self, steps: Iterable[Step], undone: Sequence[Undone]) -> None:
        """Tries each redo too, so that a step which no longer fits shows now and not in mid-game."""
        self.replay(steps)
        self.undone = list(undone)
        for _ in undone:
            self.redo()
        for _ in undone:
            self.undo()

    def undo(self) -> Event:
        """Remove the latest move, or the horn that ended the game, and say which.

        Later horns are applied again, up to one that would end the game. From there on they are
        missing from the history although their time has passed, and that is all that "due" means.
        """
        index = self._undo_index()
        if index is None:
            raise Refusal("nothing_to_undo")
        what = self.describe(index)
        latest_first = (Moment(*self.steps[i], self._states[i + 1]) for i in range(index, -1, -1))
        gone = {index, *(index - back for back in self._game.undone_with(latest_first))}
        first = min(gone)
        tail = tuple(self.steps[first:])
        self.undone.append(Undone(first, tail))
        self._cut(first)
        for step in (step for i, step in enumerate(tail, first) if i not in gone):
            self.replay([step])
            if self._is_over():
                self._cut(len(self.steps) - 1)
                break
        return what

    def redo(self) -> Event:
        if not self.undone:
            raise Refusal("nothing_to_redo")
        kept, tail = self.undone.pop()
        self._cut(kept)
        self.replay(tail)
        return self.describe(kept + _main_step(tail))

    def to_undo(self) -> Event | None:
        index = self._undo_index()
        return None if index is None else self.describe(index)

    def to_redo(self) -> Event | None:
        if not self.undone:
            return None
        kept, tail = self.undone[-1]
        main, before = _main_step(tail), self._states[kept]
        for step in tail[:main]:  # those that were undone with it
            before, _ = self._game.apply(before, self._move_of(step))
        return self._describe(tail[main], before)

    def timeline(self) -> list[Moment[Any]]:
        steps = [Step(0, ""), *self.steps]
        return [Moment(*step, state) for step, state in zip(steps, self._states, strict=True)]

    def latest(self, limit: int) -> list[tuple[Step, Event]]:
        return [(step, self.describe(index)) for index, step in list(enumerate(self.steps))[-limit:]]

    def last_entered(self) -> Event | None:
        index = self._latest_move()
        return None if index is None else self.describe(index)

    def describe(self, index: int) -> Event:
        return self._describe(self.steps[index], self._states[index])

    def lap_time(self, elapsed: int) -> int:
        """A lap that has ended keeps its time, even if a later one was begun and taken back."""
        return lap_times([*(self.steps[index].at for index in self._laps), elapsed])[-1]

    @property
    def lap_is_new(self) -> bool:
        return self._laps[-1:] == [len(self.steps) - 1] and self._is_live(self.state)

    @property
    def lap_has_ended(self) -> bool:
        return bool(self._laps) and not self._is_live(self.state)

    def _is_live(self, state: Any) -> bool:
        return isinstance(self._game.timing(state), Live)

    def _describe(self, step: Step, before: Any) -> Event:
        return Event("the_horn") if step.is_horn else self._game.describe(before, self._move_of(step))

    def _apply(self, move: Any, step: Step) -> list[Event]:
        state, events = self._game.apply(self.state, move)
        if self._is_live(self.state) != self._is_live(state):
            self._laps.append(len(self.steps))
        self._states.append(state)
        self.steps.append(step)
        return events

    def _move_of(self, step: Step) -> Any:
        return HORN if step.is_horn else self._parse(step.text)

    def _undo_index(self) -> int | None:
        return len(self.steps) - 1 if self._is_over() else self._latest_move()

    def _latest_move(self) -> int | None:
        return next((i for i in reversed(range(len(self.steps))) if not self.steps[i].is_horn), None)

    def _is_over(self) -> bool:
        return self._game.timing(self.state) == OVER

    def _cut(self, length: int) -> None:
        del self.steps[length:], self._states[length + 1 :]
        self._laps = [index for index in self._laps if index < length]


def _main_step(tail: Sequence[Step]) -> int:
    """The one that was undone: the latest move, or else the horn."""
    return max((index for index, step in enumerate(tail) if not step.is_horn), default=0)
