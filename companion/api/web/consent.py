"""Asks the table before a device gets at a seat's secrets. One question is open at a time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from random import getrandbits
from typing import NamedTuple

from companion.api.web.callers import Caller
from companion.engine.port import TablePort
from companion.host.timers import MILLISECOND, SECOND, Alarm, Callback
from companion.sdk import Event, Json, Refusal

WAIT = 60 * SECOND
_NO_KEY, _YES_KEY = "white1", "white2"


class _Question(NamedTuple):
    id: int
    game: object
    asker: Caller
    wish: list[Event]
    grant: Callable[[], list[Event]]
    voters: frozenset[str]
    """Settled when it is asked, so that nobody can sit down in order to say yes."""
    silence_allows: bool


class Consent:
    """Its methods return the events to announce, or raise Refusal."""

    def __init__(self, port: TablePort) -> None:
        self._port = port
        self._question: _Question | None = None
        self._present: list[Caller] = []
        self._deadline = Alarm(port.timers, self._time_is_up)
        self._stop_watching: Callback = lambda: None

    @contextmanager
    def present(self, caller: Caller) -> Iterator[None]:
        """While its page is open, and so would show a question."""
        self._present.append(caller)
        try:
            yield
        finally:
            self._present.remove(caller)

    def ask(
        self, asker: Caller, wish: list[Event], grant: Callable[[], list[Event]], voters: frozenset[str]
    ) -> list[Event]:
        if self._question:
            raise Refusal("seat_question_open")
        table = self._port.snapshot()
        watched = any(one.phone in voters and not one.may_be(asker) for one in self._present)
        # A table with one tablet and no box has nobody who could say yes, and must not be stuck.
        silence_allows = not (watched or self._port.has_keys())
        self._question = _Question(
            getrandbits(32), table.identity(), asker, wish, grant, voters, silence_allows
        )
        self._deadline.set(self._port.timers.now() + WAIT)
        self._stop_watching = self._port.on_events(self._drop_if_game_has_gone)
        self._port.borrow_keys(
            {
                _NO_KEY: (Event("label.seat_no"), partial(self._key, False)),
                _YES_KEY: (Event("label.seat_yes"), partial(self._key, True)),
            }
        )
        return [*wish, Event("seat_how"), *([Event("seat_silence")] if silence_allows else [])]

    def answer(self, caller: Caller, question_id: int, yes: bool) -> list[Event]:
        """Anyone may say no."""
        question = self._question
        if question is None or question.id != question_id:
            raise Refusal("seat_question_over")
        if yes and not _may_allow(caller, question):
            raise Refusal("seat_not_your_say")
        self._close()
        if yes:
            return question.grant()
        return [Event("seat_withdrawn" if caller.phone == question.asker.phone else "seat_denied")]

    def withdraw(self, phone: str) -> list[Event]:
        if self._question is None or self._question.asker.phone != phone:
            return []
        self._close()
        return [Event("seat_withdrawn")]

    def shown_to(self, caller: Caller) -> Json | None:
        if (question := self._question) is None:
            return None
        return {
            "id": question.id,
            "wish": question.wish,
            "ms_left": ((self._deadline.when or 0) - self._port.timers.now()) // MILLISECOND,
            "silence_allows": question.silence_allows,
            "is_mine": caller.phone == question.asker.phone,
            "may_allow": _may_allow(caller, question),
        }

    def _key(self, yes: bool, source: str) -> list[Event]:
        # The Box tab's keys are under the asker's own finger, where the table can't see them.
        if yes and source.startswith("phone "):
            raise Refusal("seat_real_key")
        question = self._close()
        return question.grant() if yes else [Event("seat_denied")]

    def _time_is_up(self) -> None:
        question = self._close()
        self._port.announce(*(question.grant() if question.silence_allows else [Event("seat_unanswered")]))

    def _drop_if_game_has_gone(self, events: Sequence[Event]) -> None:
        if self._question and self._question.game != self._port.snapshot().identity():
            self._close()

    def _close(self) -> _Question:
        question, self._question = self._question, None
        assert question
        self._deadline.set(None)
        self._stop_watching()
        self._port.borrow_keys({})
        return question


def _may_allow(caller: Caller, question: _Question) -> bool:
    return caller.phone in question.voters and not caller.may_be(question.asker)
