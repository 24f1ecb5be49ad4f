"""Leads players through a lesson: a real game that is never stored, and takes only the key it asks for."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from companion.engine.commands import Command, GameMove, New, Plain, Resume
from companion.engine.session import Session
from companion.engine.table import Table
from companion.host.timers import SECOND, Alarm
from companion.sdk import AnyGame, Event, Exercise, Ignored, Json, Refusal
from companion.sdk.keys import Press
from companion.sdk.lesson import LEAVE_KEY

ECHO = SECOND
"""For this long, the press that completed an exercise may come again from a second hand."""
TURN_BACK_BEFORE_HORN = 15 * SECOND
TURN_BACK_BY = 30 * SECOND

_ALWAYS_ALLOWED = (Plain("status"), Plain("help"), Plain("lesson"))


class _Place(NamedTuple):
    session: Session
    done: tuple[Exercise, ...]
    to_do: tuple[Exercise, ...]
    since: int


class Tutor:
    """`menu_choice` is said when the lesson is left."""

    def __init__(self, table: Table, menu_choice: Callable[[], Event]) -> None:
        self._table = table
        self._menu_choice = menu_choice
        self._latest: _Place | None = None
        self._horn_is_wanted = False
        self._horn_is_near = Alarm(table.timers, lambda: table.act(self._turn_clock_back))
        table.comment = self._comment

    @property
    def has_lesson(self) -> bool:
        return any(game.lesson for game in self._table.games.values())

    def offer(self) -> list[Event]:
        """For a box on which nobody has played yet."""
        return [Event("lesson.offer")] if self.has_lesson and self._table.store.is_empty else []

    def begin(self, preferred: AnyGame) -> list[Event]:
        """That game's lesson, or else the first there is."""
        table = self._table
        game = next((game for game in (preferred, *table.games.values()) if game.lesson), None)
        if game is None or game.lesson is None:
            raise Refusal("not_in_menu")
        session = Session(game, game.lesson.options, game.data)
        events = table.practise(session)
        self._horn_is_wanted = False
        return [*events, self._enter(_Place(session, (), tuple(game.lesson.exercises), table.now))]

    def answer_key(self, key: str) -> list[Event]:
        """For a key going down. Nothing if it has its usual meaning. Raises Ignored for a wrong one."""
        if (place := self._place) is None:
            return []
        if key == LEAVE_KEY:
            return [*self._table.put_away(), Event("lesson.left"), self._menu_choice()]
        if place.done and key == _bare(place.done[-1].key) and self._table.now < place.since + ECHO:
            return [Event("touched")]
        # A stopped clock can always be started: it also stops when the keys are unplugged.
        if key == _bare(place.to_do[0].key) or (key == "start" and not self._table.under_way):
            return []
        raise self._ask_again(place)

    def check_press(self, press: Press) -> None:
        """Only now is it known whether the key was held."""
        if (place := self._place) is None:
            return
        wants_hold = place.to_do[0].key == f"hold {press.key}"
        if press.held != wants_hold:
            raise self._ask_again(place, "hold" if wants_hold else "tap")

    def check_command(self, command: Command) -> None:
        if (place := self._place) is None or isinstance(command, New | Resume) or command in _ALWAYS_ALLOWED:
            return
        line = str(command.move) if isinstance(command, GameMove) else None
        line = command.verb if isinstance(command, Plain) else line
        if line is None or line not in (place.to_do[0].command, "start"):
            raise self._ask_again(place)

    def legend(self) -> Mapping[str, Event]:
        """Only the keys that count. Empty outside a lesson."""
        if (place := self._place) is None:
            return {}
        key = self._wanted_key(place)
        return {**({key: Event("lesson.this_key")} if key else {}), LEAVE_KEY: Event("lesson.leave")}

    def progress(self) -> Json | None:
        """For screens."""
        if (place := self._place) is None:
            return None
        return {
            "number": len(place.done) + 1,
            "count": len(place.done) + len(place.to_do),
            "remark": place.to_do[0].remark,
            "task": self._task(place),
            "key": self._wanted_key(place),
            "leave_key": LEAVE_KEY,
        }

    @property
    def _place(self) -> _Place | None:
        """Any other game on the table, or none, ends the lesson."""
        return self._latest if self._latest and self._latest.session is self._table.session else None

    def _wanted_key(self, place: _Place) -> str | None:
        return place.to_do[0].key or (None if self._table.under_way else "start")

    def _task(self, place: _Place) -> Event:
        exercise = place.to_do[0]
        return exercise.task if exercise.key or self._table.under_way else Event("lesson.go_on")

    def _ask_again(self, place: _Place, hint: str = "other_key") -> Ignored:
        return Ignored("lesson.again", hint=Event(f"lesson.{hint}"), task=self._task(place))

    def _enter(self, place: _Place) -> Event:
        self._latest, exercise, session = place, place.to_do[0], place.session
        if exercise.horn_in is not None and session.next_horn is not None:
            session.skip(max(0, session.next_horn - exercise.horn_in - session.clock.banked))
            self._horn_is_wanted = True
        return Event("lesson.exercise", remark=exercise.remark, task=exercise.task)

    def _comment(self, events: list[Event]) -> list[Event]:
        """Joins the action's phrase. A second phrase would cut that one short, or go stale behind it."""
        place, ids, said = self._place, {event.id for event in events}, []
        if place and place.to_do[0].done_by in ids:
            current, *rest = place.to_do
            said = [self._enter(_Place(place.session, (*place.done, current), tuple(rest), self._table.now))]
        elif place and ids & {"resumed", "paused", "count_in_stopped"}:
            said = [Event("lesson.reminder", task=self._task(place))]
        self._keep_horn_off()
        return said

    def _keep_horn_off(self) -> None:
        """Players may take as long as they like, and no horn cuts into an explanation or catches them."""
        session, when = self._place.session if self._place else None, None
        if session and session.log.steps and session.log.steps[-1].is_horn:
            self._horn_is_wanted = False
        if session and session.next_horn is not None and not self._horn_is_wanted:
            when = session.clock.when(session.next_horn - TURN_BACK_BEFORE_HORN)
        self._horn_is_near.set(when)

    def _turn_clock_back(self) -> list[Event]:
        assert self._place
        clock, now = self._place.session.clock, self._table.now
        clock.stop(clock.elapsed(now) - TURN_BACK_BY)
        clock.start(now)
        return [Event("lesson.waiting")]


def _bare(key: str | None) -> str | None:
    return key and key.removeprefix("hold ")
