"""Correcting by keys alone: step back to an entry, and press the key that was meant."""

from collections.abc import Mapping, Sequence

from companion.engine import revisions
from companion.engine.commands import Correct, GameMove
from companion.engine.table import Table
from companion.host.timers import SECOND, Alarm
from companion.sdk import Contested, Event, Reading, Refusal
from companion.sdk.keys import GRID, Press

HELD_KEY = "white3"
"""With this key down, `undo` begins to step back."""
PATIENCE = 30 * SECOND
"""After this long with no step, the next card is a card again."""

_LABELS = {"undo": "earlier", "hold undo": "later", "start": "leave", "hold start": "remove_entry"}


class SteppingBack:
    """It lasts while `table.entry_shown` is set, which any change to the game ends."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.source: str | None = None
        """Whose keys are stepping back. The others play on."""
        self._stopped_the_clock = False
        self._give_up = Alarm(table.timers, lambda: table.act(self._leave))
        table.events.subscribe(self._watch)

    def begin(self, source: str) -> list[Event]:
        table = self._table
        if not (last := table.require_game().log.entries):
            raise Refusal("no_entries")
        if table.entry_shown:
            self.source = source
            return self._step(-1)
        self._stopped_the_clock = table.under_way
        if table.under_way:
            table.pause()
        self.source, table.entry_shown = source, last
        return [*self._step(0), Event("press_the_right_key")]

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
            return self._step(+1 if press.held else -1)
        if press.key == "start" and not press.held:
            return self._leave()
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
        correction = Correct(number, move)
        if revisions.sealed_by(table.require_game(), correction):  # keys belong to no seat
            raise Refusal("sealed_entry")
        return revisions.correct(table, correction, then=self._go_on)

    def _step(self, by: int) -> list[Event]:
        table = self._table
        table.entry_shown = max(1, min(table.require_game().log.entries, (table.entry_shown or 0) + by))
        self._give_up.set(table.now + PATIENCE)
        return self.standing()

    def _watch(self, events: Sequence[Event]) -> None:
        if self.source and not self._table.entry_shown:  # someone else has changed the game
            self._give_up.set(self._table.now)

    def _leave(self) -> list[Event]:
        self._table.entry_shown = None
        return [Event("nothing_corrected"), *self._go_on()]

    def _go_on(self) -> list[Event]:
        table, session, self.source = self._table, self._table.in_play, None
        self._give_up.set(None)
        if not (session and self._stopped_the_clock) or table.under_way or session.horn_is_due(table.now):
            return []
        return table.count_in(recap=False) if session.phase == "paused" else []
