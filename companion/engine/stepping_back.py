"""Correcting by keys alone: step back to an entry, and press the key that was meant."""

from collections.abc import Mapping

from companion.engine import revisions
from companion.engine.commands import Correct, GameMove
from companion.engine.table import Table
from companion.sdk import Contested, Event, Reading, Refusal
from companion.sdk.keys import GRID, Press

HELD_KEY = "white3"
"""With this key down, `undo` begins to step back."""

_LABELS = {"undo": "earlier", "hold undo": "later", "start": "leave", "hold start": "remove_entry"}


class SteppingBack:
    """It lasts while `table.entry_shown` is set, which any change to the game ends."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._stopped_the_clock = False

    def step(self, by: int = -1) -> list[Event]:
        table = self._table
        session = table.require_game()
        if not (last := session.log.entries):
            raise Refusal("no_entries")
        if (shown := table.entry_shown) is None:
            self._stopped_the_clock = table.under_way
            if table.under_way:
                table.pause()
        table.entry_shown = max(1, min(last, shown + by)) if shown else last
        return [*self.standing(), *([] if shown else [Event("press_the_right_key")])]

    def standing(self) -> list[Event]:
        number, log = self._table.entry_shown or 0, self._table.require_game().log
        what = log.describe(log.place_of(number))
        return [Event("entry_shown", number=number, count=log.entries + 1 - number, what=what)]

    def legend(self) -> Mapping[str, Event]:
        log = self._table.require_game().log
        before = log.positions[log.place_of(self._table.entry_shown or 0)]
        own = {key: Event(f"label.{id}") for key, id in _LABELS.items()}
        return {**log.game.keys.legend(before.state), **own}

    def press(self, press: Press) -> list[Event]:
        table, number = self._table, self._table.entry_shown or 0
        if press.key == "undo":
            return self.step(+1 if press.held else -1)
        if press.key == "start" and not press.held:
            table.entry_shown = None
            return [Event("nothing_corrected"), *self._go_on()]
        move = None
        if press.key != "start":
            log = table.require_game().log
            place, keys = log.place_of(number), log.game.keys
            if press.key in GRID and not keys.uses_grid:
                raise Refusal("no_grid")
            at, before = log.steps[place].at, log.positions[place]
            meaning = keys.press(before.state, Reading("paused", at, before.lap.time(at)), press)
            if isinstance(meaning, Event):
                return [meaning]
            move = GameMove(log.game.name, meaning.move if isinstance(meaning, Contested) else meaning)
        return revisions.correct(table, Correct(number, move), then=self._go_on)

    def _go_on(self) -> list[Event]:
        table = self._table
        session = table.require_game()
        may_run = session.phase in ("ready", "paused") and not session.horn_is_due(table.now)
        return table.count_in(recap=False) if self._stopped_the_clock and may_run else []
