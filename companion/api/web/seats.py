"""Which device plays which seat, in a game with secrets. That outlives a reload and a restart."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from companion.api.web.callers import Caller
from companion.api.web.consent import Consent
from companion.engine.port import TablePort
from companion.host.timers import SECOND
from companion.sdk import Event, Json, Refusal, Viewer, require_range

SAME_LOOK = 10 * SECOND
"""Looks at one seat within this time are announced once."""


class Seats:
    """The methods that change something return the events to announce, or raise Refusal."""

    def __init__(self, port: TablePort) -> None:
        self._port = port
        self.consent = Consent(port)
        self._last_look: tuple[str, int, int] = "", 0, 0

    @property
    def claims(self) -> dict[str, int]:
        """Each phone's seat in the game on the table."""
        return dict(self._noted().get("claims", {}))

    @property
    def shared(self) -> dict[str, list[int]]:
        """Each shared device, with the seats whose secrets it is trusted with."""
        return {phone: list(seats) for phone, seats in self._noted().get("shared", {}).items()}

    def viewer(self, phone: str) -> Viewer:
        return self.claims.get(phone) or "table"

    def may_enter(self, phone: str, line: str) -> bool:
        """A seated phone enters only its own secrets. The table's tablet enters those of free seats."""
        seats, claims = set(self._port.seats_sealed_by(line)), self.claims
        return seats <= {claims[phone]} if phone in claims else seats.isdisjoint(claims.values())

    def shown_to(self, caller: Caller) -> Json:
        return {
            "seat": self.claims.get(caller.phone),
            "seats_taken": sorted(self.claims.values()),
            "seats_with_secrets": sorted(self._with_secrets()),
            "seats_shared": self.shared.get(caller.phone),
            "question": self.consent.shown_to(caller),
        }

    def sit(self, caller: Caller, seat: int | None) -> list[Event]:
        """With no seat the device becomes a shared one, trusted only with what it could see anyway."""
        phone = caller.phone
        self._require_seat(seat)
        if seat is None:
            harmless = self._without_phone() - self._with_secrets()
            return [*self.consent.withdraw(phone), *self._share(phone, harmless), Event("seats_shared")]
        if seat == self.claims.get(phone):
            return []
        wish = Event("seat_wanted", who=self._who(seat))
        return self._once_allowed(caller, {seat}, wish, partial(self._sit, phone, seat))

    def share(self, caller: Caller, seat: int | None) -> list[Event]:
        """Brings a seat to a shared device, and releases its phone. With no seat: all that have no phone."""
        phone = caller.phone
        self._require_seat(seat)
        if seat is None:
            seats = self._without_phone()
            wish, done = Event("seats_wanted_shared"), Event("seats_shared")
        else:
            seats, who = {seat}, self._who(seat)
            wish, done = Event("seat_wanted_shared", who=who), Event("seat_shared", who=who)

        def grant() -> list[Event]:
            # A phone may have sat down while the table was being asked.
            return [*self._share(phone, seats if seat else seats & self._without_phone()), done]

        return self._once_allowed(caller, seats - set(self.shared.get(phone, ())), wish, grant)

    def peek(self, phone: str, seat: int) -> list[Event]:
        """The box can't tell whose finger is on a shared device, so the table hears of each look."""
        if phone in self.claims or seat not in self._without_phone():
            raise Refusal("web.not_your_seat")
        if seat not in self._with_secrets():
            return []
        if seat not in self.shared.get(phone, ()):
            raise Refusal("web.ask_first")
        now = self._port.timers.now()
        if self._last_look[:2] == (phone, seat) and now < self._last_look[2] + SAME_LOOK:
            return []
        self._last_look = phone, seat, now
        return [Event("seat_peeked", who=self._who(seat))]

    def _once_allowed(
        self, caller: Caller, seats: set[int], wish: Event, grant: Callable[[], list[Event]]
    ) -> list[Event]:
        if seats.isdisjoint(self._with_secrets()):
            return [*self.consent.withdraw(caller.phone), *grant()]
        own = self.claims.get(caller.phone)
        asker = [Event("seat_asker", who=self._who(own))] if own else []
        players = frozenset([*self.claims, *(phone for phone, held in self.shared.items() if held)])
        return self.consent.ask(caller, [wish, *asker], grant, players)

    def _sit(self, phone: str, seat: int) -> list[Event]:
        claims, shared = self.claims, self.shared
        taken = Event("seat_taken_over" if seat in claims.values() else "seat_taken", who=self._who(seat))
        events = self._stand_up(phone, claims, shared)
        self._note(
            {other: held for other, held in claims.items() if held != seat} | {phone: seat},
            {other: set(held) - {seat} for other, held in shared.items() if other != phone},
        )
        return [*events, taken]

    def _share(self, phone: str, seats: set[int]) -> list[Event]:
        claims, shared = self.claims, self.shared
        trusted = {*seats, *shared.get(phone, ()), *([claims[phone]] if phone in claims else ())}
        events = self._stand_up(phone, claims, shared)
        self._note(
            {other: held for other, held in claims.items() if held not in seats}, {**shared, phone: trusted}
        )
        return events

    def _stand_up(self, phone: str, claims: dict[str, int], shared: dict[str, list[int]]) -> list[Event]:
        """Changes both in place. A seat that has nothing to hide goes to the shared devices."""
        if (seat := claims.pop(phone, None)) is None:
            return []
        if seat not in self._with_secrets():
            for held in shared.values():
                held.append(seat)
        return [Event("seat_left", who=self._who(seat))]

    def _require_seat(self, seat: int | None) -> None:
        if not (names := self._port.snapshot().seats()):
            raise Refusal("web.no_seats")
        if seat is not None:
            require_range("seat", seat, 1, len(names))

    def _who(self, seat: int) -> Event:
        return self._port.snapshot().seats()[seat - 1]

    def _with_secrets(self) -> set[int]:
        return set(self._port.snapshot().seats_with_secrets())

    def _without_phone(self) -> set[int]:
        return set(range(1, len(self._port.snapshot().seats()) + 1)) - set(self.claims.values())

    def _noted(self) -> Json:
        noted = self._port.notes.get("seats")
        return noted if noted and noted["game"] == self._port.snapshot().identity() else {}

    def _note(self, claims: dict[str, int], shared: Mapping[str, Collection[int]]) -> None:
        trusted = {phone: sorted(seats) for phone, seats in shared.items()}
        self._port.announce(
            seats={"game": self._port.snapshot().identity(), "claims": claims, "shared": trusted}
        )
