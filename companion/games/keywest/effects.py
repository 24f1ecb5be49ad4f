"""What cards and treasure do. The companion doesn't know them, so players declare it, for free."""

from dataclasses import replace

from companion.sdk import Event, Refusal

from . import ledger
from .board import BRIDGES, ISLANDS
from .moves import Adjust, Plantation, Remove, SeatEffect, Share, Tiles
from .report import listed
from .state import Disc, State, Told
from .sums import MAX_CIGARS

MAX_ADJUSTMENT = 9999


def build_bridge(state: State, bridge: int) -> Told:
    ledger.within("bridge", bridge, 1, len(BRIDGES))
    if bridge in state.bridges:
        raise Refusal("keywest.bridge_stands")
    after = replace(state, bridges=state.bridges | {bridge})
    reached = [
        island for island in ISLANDS if after.island_connected(island) > state.island_connected(island)
    ]
    return after, [
        Event("keywest.bridge_built", bridge=ledger.bridge_named(bridge)),
        *(Event("keywest.island_connected", island=ledger.island_named(island)) for island in reached),
    ]


def apply(state: State, effect: SeatEffect) -> Told:
    seat = effect.seat
    ledger.check_seat(state, seat)
    match effect:
        case Share(_, bridge):
            ledger.within("bridge", bridge, 1, len(BRIDGES))
            state = state.with_player(seat, shares=tuple(sorted((*state.player(seat).shares, bridge))))
            return state, [state.tell("keywest.share_taken", seat, bridge=ledger.bridge_named(bridge))]
        case Plantation(_, island):
            state = ledger.place(state, seat, Disc("plantation", island))
            return state, [state.tell("keywest.planted", seat, island=ledger.island_named(island))]
        case Tiles(_, kind, count):
            state = ledger.set_tiles(state, seat, kind, count)
            return state, [state.tell("keywest.tiles_set", seat, kind=kind, tiles=count)]
        case Remove(_, discs):
            for disc in discs:
                state = ledger.take_back(state, seat, disc)
            return state, [state.tell("keywest.removed", seat, what=listed(map(ledger.disc_named, discs)))]
        case Adjust():
            return _adjust(state, effect)


def _adjust(state: State, adjust: Adjust) -> Told:
    seat, player, changes = adjust.seat, state.player(adjust.seat), adjust.changes
    for by in changes.values():
        ledger.within("change", by, -MAX_ADJUSTMENT, MAX_ADJUSTMENT)
    if "cigars" in changes:  # as after a roll, those that the seat has no room for are lost
        changes["cigars"] = min(changes["cigars"], MAX_CIGARS - player.cigars)
    points, cigars = changes.get("points", 0), changes.get("cigars", 0)
    if player.points + points < 0 or player.cigars + cigars < 0:
        raise Refusal("keywest.below_zero")
    state = ledger.earn(ledger.pay(state, seat, -changes.get("cash", 0)), seat, points=points, cigars=cigars)
    told = listed(Event(f"keywest.change.{name}", by=f"{by:+}") for name, by in changes.items())
    return state, [state.tell("keywest.adjusted", seat, changes=told)]
