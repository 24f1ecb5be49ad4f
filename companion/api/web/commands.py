"""POST /api/command: each tap counts once, and never late."""

import asyncio
import hashlib
from typing import Annotated

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from companion.api import answers
from companion.api.web import requests
from companion.api.web.requests import MAX_NAME, Translators, json_response
from companion.api.web.seats import Seats, phone_of
from companion.engine.commands import parse
from companion.engine.table import Outcome
from companion.host.timers import MILLISECOND
from companion.runtime.daemon import Daemon
from companion.sdk.events import Event, Malformed, Refusal
from companion.sdk.game import Json

ANSWERS_KEPT = 1000
IDS_STORED = 100
_NOTE = "commands_counted"
_STATUS = {None: 200, "malformed": 400, "refused": 409}


class Tap(msgspec.Struct):
    command: str
    id: Annotated[str, msgspec.Meta(max_length=MAX_NAME)] | int | None = None
    revision: int | None = None
    until: float | None = None


class Commands:
    def __init__(self, daemon: Daemon, translators: Translators, seats: Seats) -> None:
        self._seats = seats
        self._daemon = daemon
        self._translators = translators
        self._answers: dict[str, asyncio.Future[Json]] = {}

    async def post(self, request: Request) -> Response:
        tap = await requests.body(request, Tap)
        if tap.id in (None, ""):
            answer = await self._carry_out(tap, request, None)
        else:
            # Not by address: a phone that lost its Wi-Fi may come back with another.
            key = hashlib.blake2s(f"{phone_of(request)}\n{tap.id}".encode(), digest_size=8).hexdigest()
            if key not in self._answers:
                self._answers[key] = asyncio.ensure_future(self._carry_out(tap, request, key))
                if len(self._answers) > ANSWERS_KEPT:
                    del self._answers[next(iter(self._answers))]
            answer = await asyncio.shield(self._answers[key])
        return json_response(answer, _STATUS[answer.get("kind")])

    async def _carry_out(self, tap: Tap, request: Request, key: str | None) -> Json:
        daemon, table = self._daemon, self._daemon.table
        translator, phone = self._translators.asked_for(request.scope), phone_of(request)
        table.announce()  # an overdue horn comes before the tap, and may make it stale
        counted = daemon.store.notes.get(_NOTE, [])
        if key in counted:  # before a restart
            outcome = Outcome([])
        elif tap.until is not None and table.now > tap.until * MILLISECOND:
            outcome = Outcome([], Event("web.too_late"))
        elif tap.revision not in (None, table.revision):
            outcome = Outcome([], Event("web.stale"))
        else:
            # Noted first, so that the id and its move reach the disk together or not at all.
            daemon.store.notes[_NOTE] = [*counted, key][-IDS_STORED:] if key else counted
            try:
                self._seats.check(phone, parse(tap.command, table.games))
                outcome = daemon.command(tap.command, f"phone {phone or (request.client or [''])[0]}")
            except Refusal as refusal:
                outcome = Outcome([], refusal.why)
            except Malformed as malformed:
                daemon.store.notes[_NOTE] = counted
                return answers.failure("malformed", malformed.why, translator)
            if outcome.refusal:
                daemon.store.notes[_NOTE] = counted
        outcome = await answers.finished(outcome)
        after = {"state": table.view(self._seats.viewer(phone)), "revision": table.revision}
        return await answers.answer(outcome, daemon.store, translator) | after
