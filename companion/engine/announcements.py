"""Makes a game's calls, such as the warning before a horn, as the running clock reaches them."""

from collections.abc import Sequence

from companion.engine.table import Table
from companion.host.timers import Alarm
from companion.sdk import Event


class Announcements:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._next: list[Event] = []
        self._soonest = self._made_until = 0
        self._alarm = Alarm(table.timers, self._call)
        table.events.subscribe(self._plan)

    def _plan(self, events: Sequence[Event]) -> None:
        session, now = self._table.session, self._table.now
        if session is None or not session.clock.running:
            self._alarm.set(None)
        elif self._alarm.when is None or self._alarm.when > now:  # else it is only waiting for its turn
            after = max(now, self._made_until)
            timed = [
                (session.clock.when(call.at) or 0, call.event)
                for call in session.game.sound.calls(session.state)
            ]
            soonest = min((when for when, _ in timed if when > after), default=None)
            self._next = [event for when, event in timed if when == soonest]
            self._soonest = soonest or 0
            self._alarm.set(soonest)

    def _call(self) -> None:
        events, self._made_until = self._next, self._soonest
        # A horn at the same instant comes first, and may have ended the game.
        self._table.act(lambda: events if self._table.running else [])
