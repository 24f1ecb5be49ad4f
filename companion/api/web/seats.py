"""Which phone sits where, in a game with secrets. The claims outlive a reload and a restart."""

import hashlib

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from companion.api import answers
from companion.api.web import requests
from companion.api.web.requests import Problem, Translators, json_response
from companion.engine.commands import Command, GameMove
from companion.engine.table import Outcome
from companion.runtime.daemon import Daemon
from companion.sdk.events import Event, Refusal, require_range
from companion.sdk.game import Viewer

_NOTE = "seats"


class _Wish(msgspec.Struct):
    seat: int | None


class Seats:
    def __init__(self, daemon: Daemon, translators: Translators) -> None:
        self._store = daemon.store
        self._table = daemon.table
        self._translators = translators

    @property
    def claims(self) -> dict[str, int]:
        """Each phone's seat in the game on the table."""
        session, noted = self._table.session, self._store.notes.get(_NOTE, {})
        # A dropped game's id is used again, so the id alone could seat last game's phones.
        return (
            dict(noted["claims"])
            if session and noted.get("game") == [session.id, session.began, session.options]
            else {}
        )

    def viewer(self, phone: str) -> Viewer:
        return self.claims.get(phone) or "table"

    def check(self, phone: str, command: Command | None) -> None:
        """A seated phone enters only its own secrets. The table's tablet enters those of free seats."""
        session, claims = self._table.session, self.claims
        if session and isinstance(command, GameMove) and command.game == session.game.name:
            seats = set(session.game.sealed_for(session.state, command.move))
            if seats - {claims[phone]} if phone in claims else seats & set(claims.values()):
                raise Refusal("web.not_your_seat")

    async def claim(self, request: Request) -> Response:
        seat, phone = (await requests.body(request, _Wish)).seat, phone_of(request)
        if not phone:
            raise Problem(400, "malformed", "web.device_needed")
        try:
            outcome = self._table.announce(*self._sit(phone, seat))
        except Refusal as refusal:  # only this phone's business
            outcome = Outcome([], refusal.why)
        answer = await answers.answer(outcome, self._store, self._translators.asked_for(request.scope))
        return json_response(answer, 200 if answer["ok"] else 409)

    async def peek(self, request: Request) -> Response:
        """For a tablet that is shared: the view of a seat with no phone, while a finger is held down."""
        seat, session, claims = (await requests.body(request, _Wish)).seat, self._table.session, self.claims
        free = set(range(1, len(session.game.seats(session.state)) + 1) if session else ()) - set(
            claims.values()
        )
        if phone_of(request) in claims or seat not in free:
            raise Problem(409, "refused", "web.not_your_seat")
        return json_response(self._table.view(seat or "table"))

    def _sit(self, phone: str, seat: int | None) -> list[Event]:
        session, before = self._table.session, self.claims
        if session is None or not (names := session.game.seats(session.state)):
            raise Refusal("web.no_seats")
        if seat is not None:
            require_range("seat", seat, 1, len(names))
        if seat == before.get(phone):
            return []
        claims = {other: held for other, held in before.items() if other != phone and held != seat}
        events = [Event("seat_left", who=names[before[phone] - 1])] if phone in before else []
        if seat:
            claims[phone] = seat
            events.append(
                Event("seat_taken_over" if seat in before.values() else "seat_taken", who=names[seat - 1])
            )
        self._store.note(_NOTE, {"game": [session.id, session.began, session.options], "claims": claims})
        return events


def phone_of(request: Request) -> str:
    """A phone's name is its key to its seat, so only a digest of it is kept. Empty if it gave none."""
    name = request.headers.get("companion-device")
    return hashlib.blake2s(name.encode(), digest_size=16).hexdigest() if name else ""
