"""A state as the whole table is told it, and as JSON."""

from collections.abc import Iterable

from companion.sdk import Event, Json, Reading, Viewer

from .moves import Action, Bid, Bids, Bridge, Move, Word
from .state import FIRST_CASH, State


def view(state: State, clock: Reading, viewer: Viewer) -> Json:
    players = [
        {
            "cash": player.cash if state.shows_cash(seat, viewer) else None,
            "points": player.points,
            "cigars": player.cigars,
            "blocked": sorted(player.blocked),
        }
        for seat, player in enumerate(state.players, 1)
    ]
    return {
        "round": state.round,
        "start": state.start,
        "turn": state.turn,
        "winners": state.leaders if state.phase == "over" else [],
        "players": players,
    }


def seats(state: State) -> list[Event]:
    return [state.who(seat) for seat in state.seats]


def with_secrets(state: State) -> list[int]:
    """After round 1, that a seat has just its first cash again is a secret too."""
    return [
        seat
        for seat, player in enumerate(state.players, 1)
        if player.bid is not None
        or (not state.shows_cash(seat, "table") and (player.cash != FIRST_CASH or state.round > 1))
    ]


def standing(state: State, clock: Reading) -> list[Event]:
    events = [] if state.phase in ("final", "over") else [Event("keywest.round", round=state.round)]
    if any(player.points for player in state.players):
        scores = (
            state.tell("keywest.points_of", seat, points=state.player(seat).points) for seat in state.seats
        )
        events.append(
            Event("keywest.scores", scores=listed(scores), leaders=listed(map(state.who, state.leaders)))
        )
    if state.auction is None and len(state.yet_to_bid) == len(state.players):
        events.append(Event("keywest.pick_up_a_phone"))
    return [*events, waiting_for(state)]


def waiting_for(state: State) -> Event:
    """What has to happen next, or at the end who has won."""
    if state.turn:
        return state.tell("keywest.second_action" if state.markers_used else "keywest.turn", state.turn)
    if state.phase == "over":
        return Event("keywest.winners", who=listed(map(state.who, state.leaders)), count=len(state.leaders))
    if state.phase != "bidding":
        return Event("keywest.confirm_round" if state.phase == "scoring" else "keywest.check_tiles")
    if len(state.yet_to_bid) == len(state.players):
        return Event("keywest.bid_now")
    return Event("keywest.yet_to_bid", who=listed(map(state.who, state.yet_to_bid)))


def describe(state: State, move: Move) -> Event:
    match move:
        case Bid(seat) if state.yet_to_bid != [seat]:
            return state.tell("keywest.move.bid", seat)
        case Bid(seat):
            return state.tell("keywest.move.last_bid", seat)
        case Bids():
            return Event("keywest.move.bids")
        case Action(space, _, repeats):
            told = "keywest.move.repeat" if repeats else "keywest.move.act"
            return state.tell(told, state.turn or state.start, space=space)
        case Word(name):
            return Event(f"keywest.move.{name}", round=state.round)
        case Bridge(bridge):
            return Event("keywest.move.bridge", bridge=bridge)
        case _:
            return state.tell(f"keywest.move.{str(move).split()[0]}", move.seat)


def listed(events: Iterable[Event]) -> Event:
    """One or more, as in "Ann, Ben and Cat"."""
    first, *rest = events
    if not rest:
        return first
    return Event("keywest.comma" if rest[1:] else "keywest.and", first=first, rest=listed(rest))


def points(count: int) -> Event:
    return Event("keywest.points", count=count)
