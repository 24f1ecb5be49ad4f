"""Which phone sits where, in a game with secrets. The claims outlive a reload and a restart."""

import hashlib

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from companion.api import answers
from companion.api.web import requests
from companion.api.web.requests import Problem, answered, json_response, translator_of
from companion.engine.port import Outcome, TablePort
from companion.sdk import Event, Refusal, Viewer, require_range


class _Wish(msgspec.Struct):
    seat: int | None


class Seats:
    def __init__(self, port: TablePort) -> None:
        self._port = port

    @property
    def claims(self) -> dict[str, int]:
        """Each phone's seat in the game on the table."""
        noted = self._port.notes.get("seats")
        return dict(noted["claims"]) if noted and noted["game"] == self._port.snapshot().identity() else {}

    def viewer(self, phone: str) -> Viewer:
        return self.claims.get(phone) or "table"

    def may_enter(self, phone: str, line: str) -> bool:
        """A seated phone enters only its own secrets. The table's tablet enters those of free seats."""
        seats, claims = set(self._port.seats_sealed_by(line)), self.claims
        return seats <= {claims[phone]} if phone in claims else seats.isdisjoint(claims.values())

    async def claim(self, request: Request) -> Response:
        seat, phone = (await requests.body(request, _Wish)).seat, phone_of(request)
        if not phone:
            raise Problem(400, "malformed", "web.device_needed")
        try:
            outcome = self._sit(phone, seat)
        except Refusal as refusal:  # only this phone's business
            outcome = Outcome([], refusal.why)
        return answered(await answers.answer(outcome, self._port, translator_of(request)))

    async def peek(self, request: Request) -> Response:
        """For a tablet that is shared: the view of a seat with no phone, while a finger is held down."""
        seat, table, claims = (await requests.body(request, _Wish)).seat, self._port.snapshot(), self.claims
        free = set(range(1, len(table.seats()) + 1)) - set(claims.values())
        if phone_of(request) in claims or seat not in free:
            raise Problem(409, "refused", "web.not_your_seat")
        return json_response(table.view(seat or "table"))

    def _sit(self, phone: str, seat: int | None) -> Outcome:
        table, before = self._port.snapshot(), self.claims
        if not (names := table.seats()):
            raise Refusal("web.no_seats")
        if seat is not None:
            require_range("seat", seat, 1, len(names))
        if seat == before.get(phone):
            return Outcome([])
        claims = {other: held for other, held in before.items() if other != phone and held != seat}
        events = [Event("seat_left", who=names[before[phone] - 1])] if phone in before else []
        if seat:
            claims[phone] = seat
            events.append(
                Event("seat_taken_over" if seat in before.values() else "seat_taken", who=names[seat - 1])
            )
        return self._port.announce(*events, seats={"game": table.identity(), "claims": claims})


def phone_of(request: Request) -> str:
    """A phone's name is its key to its seat, so only a digest of it is kept. Empty if it gave none."""
    name = request.headers.get("companion-device")
    return hashlib.blake2s(name.encode(), digest_size=16).hexdigest() if name else ""
