"""Puts a stored game back on the table. The table goes on while the disk is read."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future

from companion.engine.session import Session
from companion.engine.store import Record
from companion.engine.table import Table
from companion.errors import CompanionError
from companion.sdk import Event, Refusal


class Reopening:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._gone_back = 0
        table.events.subscribe(self._note_new_game)

    def resume(self, game_id: int | None) -> list[Event]:
        table = self._table
        current = table.in_play.id if table.in_play else None
        if game_id is None:
            return self._reopen(table.store.latest(unfinished=True, other_than=current))
        if game_id == current:
            raise Refusal("already_open", id=game_id)
        return self._reopen(table.store.get(game_id), Refusal("no_such_game", id=game_id))

    def last(self) -> list[Event]:
        return self._reopen(self._table.store.latest(unfinished=False))

    def earlier(self) -> list[Event]:
        """Each time one unfinished game further back. Those that it has opened are now the latest."""
        self._gone_back += 1
        found = self._table.store.latest(unfinished=True, skip=self._gone_back)
        return self._reopen(found, Refusal("no_earlier_game"), gone_back=self._gone_back)

    def _note_new_game(self, events: Sequence[Event]) -> None:
        if any(event.id == "new_game" for event in events):
            self._gone_back = 0

    def _reopen(
        self, found: Future[Record | None], if_missing: Refusal | None = None, gone_back: int = 0
    ) -> list[Event]:
        table, games_changed = self._table, self._table.games_changed

        def take_up(result: Callable[[], Record | None]) -> list[Event]:
            if games_changed != table.games_changed:
                raise Refusal("overtaken")
            try:
                record = result()
            except CompanionError as error:
                raise Refusal("cannot_read", problem=str(error)) from None
            self._gone_back = gone_back if record else 0
            if record is None:
                raise if_missing or Refusal("nothing_to_resume")
            session = Session.restore(record, table.games)
            events = table.put_away()
            table.lay_out(session)
            return [*events, *session.welcome_back(table.now)]

        return table.when_done(found, take_up)
