"""The ledger at one moment. Seats count from 1, clockwise."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from companion.sdk import Event, Viewer

from .board import Board
from .sums import Auction, Tally, seats_with_most

ROUNDS = 8
DISCS = 11
FIRST_CASH = 20
MARKERS_RETURN_AFTER = (3, 6)

Phase = Literal["bidding", "actions", "scoring", "final", "over"]


class Disc(NamedTuple):
    """On a `hotel`, a `factory` or a `plantation`. Only a hotel has stars."""

    on: str
    island: int
    stars: int = 0

    def __str__(self) -> str:
        return f"{self.on}={self.island}" + (f":{self.stars}" if self.on == "hotel" else "")


@dataclass(frozen=True)
class Player:
    name: str | None
    cash: int = FIRST_CASH
    points: int = 0
    cigars: int = 0
    bid: int | None = None
    """Sealed. It is cleared as the auction is revealed."""
    blocked: frozenset[int] = frozenset()
    discs: tuple[Disc, ...] = ()
    shares: tuple[int, ...] = ()
    """The bridge of each."""
    tiles: tuple[tuple[str, int], ...] = ()

    def owns(self, on: str) -> list[Disc]:
        return [disc for disc in self.discs if disc.on == on]

    def islands_with(self, on: str) -> set[int]:
        return {disc.island for disc in self.owns(on)}


@dataclass(frozen=True)
class State:
    board: Board
    players: tuple[Player, ...]
    start: int
    hotel_sites: int | None
    factory_sites: int | None
    open_cash: bool
    seed: int | None
    phase: Phase = "bidding"
    round: int = 1
    turn: int | None = None
    markers_used: int = 0
    """In this turn."""
    bridges: frozenset[int] = frozenset()
    auction: Auction | None = None
    """The latest that was revealed."""
    tallies: tuple[Tally, ...] = ()

    @property
    def seats(self) -> range:
        return range(1, len(self.players) + 1)

    @property
    def yet_to_bid(self) -> list[int]:
        return [seat for seat in self.seats if self.phase == "bidding" and self.player(seat).bid is None]

    @property
    def leaders(self) -> list[int]:
        return seats_with_most([player.points for player in self.players])

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def with_player(self, seat: int, **changes: Any) -> "State":
        changed = replace(self.player(seat), **changes)
        return replace(self, players=(*self.players[: seat - 1], changed, *self.players[seat:]))

    def who(self, seat: int) -> Event:
        name = self.player(seat).name if seat in self.seats else None
        return Event("keywest.named", seat=seat, name=name) if name else Event("keywest.player", seat=seat)

    def tell(self, id: str, seat: int, /, **args: Any) -> Event:
        """News of a seat. Its name is for reading, and its number for saying."""
        return Event(id, who=self.who(seat), seat=seat, **args)

    def shows_cash(self, seat: int, viewer: Viewer) -> bool:
        return self.open_cash or self.phase == "over" or viewer in (seat, "all")

    def island_connected(self, island: int) -> bool:
        return self.bridges.issuperset(self.board.connections.islands[island - 1])

    def bridge_connected(self, bridge: int) -> bool:
        return self.bridges.issuperset(self.board.connections.bridges[bridge - 1])

    def connected_hotels(self, seat: int) -> list[Disc]:
        return [hotel for hotel in self.player(seat).owns("hotel") if self.island_connected(hotel.island)]

    def stars(self, seat: int) -> int:
        return sum(hotel.stars for hotel in self.connected_hotels(seat))

    def discs_on(self, island: int) -> list[int]:
        return [sum(disc.island == island for disc in player.discs) for player in self.players]

    def free_sites(self, on: str) -> int | None:
        """None where the table didn't say how many there are."""
        sites = self.hotel_sites if on == "hotel" else self.factory_sites
        return None if sites is None else sites - sum(len(player.owns(on)) for player in self.players)


Told = tuple[State, list[Event]]
