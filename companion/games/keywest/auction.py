"""The sealed auction that opens each round, and what keeps it sealed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from companion.sdk import Event, Moment, Refusal

from . import ledger, sums
from .moves import Adjust, Bid, Bids, Move
from .report import listed
from .state import State, Told


def bid(state: State, seat: int, dollars: int) -> Told:
    ledger.check_seat(state, seat)
    _check_bid(state, seat, dollars)
    told = "keywest.has_bid" if seat in state.yet_to_bid else "keywest.has_bid_again"
    state = state.with_player(seat, bid=dollars)
    if not state.yet_to_bid:
        return reveal(state, [player.bid or 0 for player in state.players])
    return state, [state.tell(told, seat), Event("keywest.sealed", audience=seat, dollars=dollars)]


def reveal(state: State, bids: Sequence[int]) -> Told:
    if len(bids) != len(state.players):
        raise Refusal("keywest.one_bid_each", count=len(state.players))
    for seat, dollars in enumerate(bids, 1):
        _check_bid(state, seat, dollars)
    auction = sums.settle(bids, state.start)
    for seat in state.seats:
        state = ledger.earn(state.with_player(seat, bid=None), seat, cash=auction.cash_change(seat))
    state = replace(state, phase="actions", auction=auction, start=auction.lowest, turn=auction.lowest)
    return state, list(_call_result(state, auction))


def sealed_for(state: State, move: Move) -> Sequence[int]:
    match move:
        case Bid(seat):
            return [seat]
        case Bids():
            return state.seats
        # Whether cash can be taken from a seat would tell how much of it is bid.
        case Adjust(seat, int(cash)) if (
            cash < 0 and seat in state.seats and state.player(seat).bid is not None
        ):
            return [seat]
    return []


def held(state: State) -> list[int]:
    return [seat for seat in state.seats if state.player(seat).bid is not None]


def undone_with(latest_first: Iterator[Moment[State]]) -> list[int]:
    """Everyone has seen a revealed auction's bids, so none of them may stand."""
    latest = next(latest_first)
    if not (_is_bid(latest) and latest.state.phase == "actions"):
        return []
    bidding = takewhile(lambda moment: moment.state.phase == "bidding", latest_first)
    return [back for back, moment in enumerate(bidding, 1) if _is_bid(moment)]


def _is_bid(moment: Moment[State]) -> bool:
    return moment.move.partition(" ")[0] in ("bid", "bids")


def _check_bid(state: State, seat: int, dollars: int) -> None:
    if not 0 <= dollars <= state.player(seat).cash:
        raise Refusal("keywest.impossible_bid", who=state.who(seat))


def _call_result(state: State, auction: sums.Auction) -> Iterator[Event]:
    bids = (state.tell("keywest.bid_of", seat, dollars=auction.bids[seat - 1]) for seat in auction.ranks)
    yield Event("keywest.revealed", bids=listed(bids))
    for seat in auction.ranks:
        if cards := auction.cards[seat - 1]:
            yield state.tell("keywest.takes_cards", seat, count=cards)
        if dollars := auction.from_bank[seat - 1]:
            yield state.tell("keywest.from_bank", seat, dollars=dollars)
    if auction.price:
        payee = state.who(auction.lowest)
        yield state.tell("keywest.pays", auction.highest, payee=payee, count=auction.price)
    else:
        yield Event("keywest.nobody_pays")
    yield state.tell("keywest.starts", auction.lowest)
