"""The entries that actions and effects share, each with the limit that it keeps."""

from companion.sdk import Event, Refusal

from .board import ISLANDS
from .state import DISCS, Disc, State

MAX_STARS = 9
MAX_KIND_LENGTH = 24
MAX_KINDS = 40
MAX_TILES = 99


def within(what: str, value: int, low: int, high: int) -> None:
    """Never for a bid or a seat's cash: everyone hears a refusal."""
    if not low <= value <= high:
        raise Refusal("out_of_range", what=Event(f"keywest.what.{what}"), value=value, low=low, high=high)


def check_seat(state: State, seat: int) -> None:
    within("seat", seat, 1, len(state.players))


def check_disc(disc: Disc) -> None:
    within("island", disc.island, 1, len(ISLANDS))
    within("stars", disc.stars, 0, MAX_STARS)


def pay(state: State, seat: int, dollars: int) -> State:
    """One refusal for both limits, so that it tells nothing of the bid."""
    player = state.player(seat)
    if player.cash - dollars < (player.bid or 0):
        raise Refusal("keywest.too_little_cash")
    return state.with_player(seat, cash=player.cash - dollars)


def earn(state: State, seat: int, *, cash: int = 0, points: int = 0, cigars: int = 0) -> State:
    had = state.player(seat)
    return state.with_player(
        seat, cash=had.cash + cash, points=had.points + points, cigars=had.cigars + cigars
    )


def unlimited(state: State) -> State:
    for seat in state.seats:
        state = state.with_player(seat, cash=10**9)
    return state


def place(state: State, seat: int, disc: Disc) -> State:
    check_disc(disc)
    if len(discs := state.player(seat).discs) == DISCS:
        raise Refusal("keywest.no_disc_left")
    return state.with_player(seat, discs=tuple(sorted((*discs, disc))))


def take_back(state: State, seat: int, disc: Disc) -> State:
    check_disc(disc)
    if disc not in (discs := list(state.player(seat).discs)):
        raise Refusal("keywest.no_such_disc", who=state.who(seat), what=disc_named(disc))
    discs.remove(disc)
    return state.with_player(seat, discs=tuple(discs))


def set_tiles(state: State, seat: int, kind: str, count: int) -> State:
    within("tiles", count, 0, MAX_TILES)
    held = {name: n for name, n in (dict(state.player(seat).tiles) | {kind: count}).items() if n}
    if len(kind) > MAX_KIND_LENGTH or len(held) > MAX_KINDS:
        raise Refusal("keywest.too_many_kinds", length=MAX_KIND_LENGTH, kinds=MAX_KINDS)
    return state.with_player(seat, tiles=tuple(sorted(held.items())))


def add_tiles(state: State, seat: int, kind: str, count: int) -> State:
    return set_tiles(state, seat, kind, dict(state.player(seat).tiles).get(kind, 0) + count)


def disc_named(disc: Disc) -> Event:
    return Event(f"keywest.disc.{disc.on}", island=island_named(disc.island), stars=disc.stars)


def island_named(island: int) -> Event:
    return Event(f"keywest.island.{island}")


def bridge_named(bridge: int) -> Event:
    return Event(f"keywest.bridge.{bridge}")
