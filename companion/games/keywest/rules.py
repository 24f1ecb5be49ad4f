"""The course of a game of Key West, after Roland Winner's short rules for H@LL9000."""

from dataclasses import replace

from companion.sdk import Event, GameTime, Horn, Json, Refusal, Stopped

from . import actions, auction, effects, ledger, report, sums
from .board import ISLANDS, read_board
from .moves import Action, Bid, Bids, Bridge, Move, Word
from .state import MARKERS_RETURN_AFTER, ROUNDS, Phase, Player, State, Told

USUAL_PLAYERS = 4


def setup(options: Json, data: Json) -> State:
    names = options["names"].split(",") if options["names"] else []
    players = options["players"] or len(names) or USUAL_PLAYERS
    if names and len(names) != players:
        raise Refusal("keywest.one_name_each", count=players)
    ledger.within("first", options["first"], 1, players)
    return State(
        board=read_board(data),
        players=tuple(map(Player, names or [None] * players)),
        start=options["first"],
        hotel_sites=options["hotels"],
        factory_sites=options["factories"],
        open_cash=options["cash"] == "open",
        seed=options["seed"],
    )


def timing(state: State) -> Stopped:
    return Stopped(state.phase)


def apply(state: State, move: Move | Horn, clock: GameTime) -> Told:
    if state.phase == "over":
        raise Refusal("game_over")
    match move:
        case Horn():
            raise Refusal("no_clock")
        case Bid(seat, dollars):
            return auction.bid(_during("bidding", state), seat, dollars)
        case Bids(dollars):
            return auction.reveal(_during("bidding", state), dollars)
        case Action():
            return _act(_during("actions", state), move)
        case Word("score"):
            return _score_round(_during("scoring", state))
        case Word():
            return _finish(_during("final", state))
        case Bridge(bridge):
            return effects.build_bridge(state, bridge)
        case _:
            return effects.apply(state, move)


def _during(phase: Phase, state: State) -> State:
    if state.phase != phase:
        raise Refusal(f"keywest.not_now.{state.phase}")
    return state


def _act(state: State, action: Action) -> Told:
    assert state.turn
    following = state.turn % len(state.players) + 1
    state, events = actions.take(state, state.turn, action)
    if state.markers_used < actions.MARKERS_A_TURN:
        return state, events
    if following == state.start:
        state = replace(state, phase="scoring", turn=None, markers_used=0)
    else:
        state = replace(state, turn=following, markers_used=0)
    return state, [*events, report.waiting_for(state)]


def _score_round(state: State) -> Told:
    events = [Event("keywest.round_over", round=state.round)]
    for island in ISLANDS:
        won = sums.boss_points(state.discs_on(island))
        if bosses := [seat for seat in state.seats if won[seat - 1]]:
            where, who = ledger.island_named(island), report.listed(map(state.who, bosses))
            events.append(Event("keywest.bosses", island=where, who=who, count=len(bosses)))
        for seat in bosses:
            state = ledger.earn(state, seat, points=won[seat - 1])
    if state.round == ROUNDS:
        state = replace(state, phase="final")
        return state, [*events, report.waiting_for(state)]
    if state.round in MARKERS_RETURN_AFTER:
        state = replace(state, players=tuple(replace(one, blocked=frozenset()) for one in state.players))
        events.append(Event("keywest.markers_return"))
    if state.round == ROUNDS - 1:
        events.append(Event("keywest.shuffle_discards"))
    state = replace(state, phase="bidding", round=state.round + 1)
    return state, [*events, Event("keywest.round", round=state.round), report.waiting_for(state)]


def _finish(state: State) -> Told:
    holdings = [
        sums.Holdings(player.points, player.tiles, state.stars(seat), player.cash)
        for seat, player in enumerate(state.players, 1)
    ]
    state = replace(state, phase="over", tallies=sums.final_tallies(holdings))
    events = [Event("keywest.counting")]  # the voice takes as long to reach the winner as the page does
    for seat, tally in enumerate(state.tallies, 1):
        state = state.with_player(seat, points=tally.total)
        items = {"tiles": tally.for_tiles, "stars": tally.for_stars, "cash": tally.for_cash}
        events.append(
            state.tell("keywest.tally", seat, before=tally.holdings.points, total=tally.total, **items)
        )
    return state, [*events, report.waiting_for(state)]
