"""Makes a game's calls, such as the warning before a horn, as the running clock reaches them."""

from collections.abc import Sequence

from companion.table.events import Event
from companion.table.table import Table
from companion.table.timers import Alarm


class Caller:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._next: list[Event] = []
        self._soonest = self._made_until = 0
        self._alarm = Alarm(table.timers, self._call)
        table.events.subscribe(self._plan)

    def _plan(self, events: Sequence[Event]) -> None:
        play, now = self._table.play, self._table.now
        if play is None or not play.clock.running:
            self._alarm.set(None)
        elif self._alarm.when is None or self._alarm.when > now:  # else it is only waiting for its turn
            after = max(now, self._made_until)
            timed = [(play.clock.when(call.at) or 0, call.event) for call in play.game.calls(play.state)]
            soonest = min((when for when, _ in timed if when > after), default=None)
            self._next = [event for when, event in timed if when == soonest]
            self._soonest = soonest or 0
            self._alarm.set(soonest)

    def _call(self) -> None:
        events, self._made_until = self._next, self._soonest
        # A horn at the same instant comes first, and may have ended the game.
        self._table.act(lambda: events if self._table.running else [])
