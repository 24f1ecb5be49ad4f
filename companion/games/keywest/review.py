"""What Key West's page needs beyond the public state: the board, a game's story, and the records."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from companion.sdk import Json, Moment, Reading, Result, Viewer

from . import ledger, sums
from .board import BRIDGES, ISLANDS
from .offers import offers
from .state import DISCS, MARKERS_RETURN_AFTER, ROUNDS, State

BEST_SCORES = 3

_LIMITS = {
    "rounds": ROUNDS,
    "discs": DISCS,
    "cigars": sums.MAX_CIGARS,
    "stars": ledger.MAX_STARS,
    "tiles": ledger.MAX_TILES,
    "kind_length": ledger.MAX_KIND_LENGTH,
}


def details(state: State, clock: Reading, viewer: Viewer) -> Json:
    """Lists of seats, islands and bridges are in order, and numbers of them count from 1.

    players     [{seat, name | null, has_bid, discs_left, hotels: [{island, stars}], factories: [island],
                  plantations: [island], shares: [how many in each bridge], stars (connected),
                  tiles: [{kind, count, points}]}]
    own         {seat, bid | null, bid_limit} for a seat's own phone, or else null
    auction     the latest that was revealed, as `auction_json` has it, or null
    islands     [{island, connected, discs: [by seat], boss_points: [by seat, if the round ended now]}]
    bridges     [{bridge, built, connected}]
    free_sites  {hotel, factory}, each null where the number is unknown
    kinds       every kind of tile that someone holds
    markers_return_after  the round, or null once they stay to the end
    turn        as `offers.offers` has it during the actions, or else null
    confirm     the move that ends this phase, `score` or `finish`, or null
    final       as `final_json` has it once the game is over, or else null
    limits      {rounds, discs, cigars, stars, tiles, kind_length}
    """
    own = None
    if isinstance(viewer, int):
        own = {"seat": viewer, "bid": state.player(viewer).bid, "bid_limit": state.player(viewer).cash}
    return {
        "players": [_player(state, seat) for seat in state.seats],
        "own": own,
        "auction": state.auction and auction_json(state.auction),
        "islands": [_island(state, island) for island in ISLANDS],
        "bridges": [
            {"bridge": bridge, "built": bridge in state.bridges, "connected": state.bridge_connected(bridge)}
            for bridge in BRIDGES
        ],
        "free_sites": {on: state.free_sites(on) for on in ("hotel", "factory")},
        "kinds": sorted({kind for player in state.players for kind, _ in player.tiles}),
        "markers_return_after": next((last for last in MARKERS_RETURN_AFTER if last >= state.round), None),
        "turn": state.turn and offers(state, state.turn, viewer),
        "confirm": {"scoring": "score", "final": "finish"}.get(state.phase),
        "final": final_json(state.tallies) if state.tallies else None,
        "limits": _LIMITS,
    }


def review(timeline: Sequence[Moment[State]]) -> Json:
    """Only what was in the open: `names`, `rounds` as [{round, auction, points by seat}], and `final`."""
    last = timeline[-1].state
    rounds = [
        {
            "round": before.state.round,
            "auction": state.auction and auction_json(state.auction),
            "points": [player.points for player in state.players],
        }
        for before, (_, move, state) in pairwise(timeline)
        if move == "score"
    ]
    final = final_json(last.tallies) if last.tallies else None
    return {"names": [player.name for player in last.players], "rounds": rounds, "final": final}


def totals(results: Iterable[Result]) -> Json:
    """`played`, and the `best` winning scores as [{id, seat, name | null, points}]."""
    played, wins = 0, []
    for result in results:
        played += 1
        for seat in result.state["winners"]:
            name = result.options["names"] and result.options["names"].split(",")[seat - 1]
            points = result.state["players"][seat - 1]["points"]
            wins.append({"id": result.id, "seat": seat, "name": name, "points": points})
    return {"played": played, "best": sorted(wins, key=lambda win: (-win["points"], win["id"]))[:BEST_SCORES]}


def auction_json(auction: sums.Auction) -> Json:
    """{ranks: [{seat, bid, cards, from_bank, cash_change}], payer, payee, price}. The payee starts."""
    ranks = [
        {
            "seat": seat,
            "bid": auction.bids[seat - 1],
            "cards": auction.cards[seat - 1],
            "from_bank": auction.from_bank[seat - 1],
            "cash_change": auction.cash_change(seat),
        }
        for seat in auction.ranks
    ]
    return {"ranks": ranks, "payer": auction.highest, "payee": auction.lowest, "price": auction.price}


def final_json(tallies: Sequence[sums.Tally]) -> Json:
    """{players: [{seat, before, tiles, for_tiles, stars, for_stars, cash, for_cash, total}], winners}."""
    players = [
        {
            "seat": seat,
            "before": tally.holdings.points,
            "tiles": _tiles(tally.holdings.tiles),
            "for_tiles": tally.for_tiles,
            "stars": tally.holdings.stars,
            "for_stars": tally.for_stars,
            "cash": tally.holdings.cash,
            "for_cash": tally.for_cash,
            "total": tally.total,
        }
        for seat, tally in enumerate(tallies, 1)
    ]
    return {"players": players, "winners": sums.seats_with_most([tally.total for tally in tallies])}


def _tiles(tiles: Iterable[tuple[str, int]]) -> list[Json]:
    return [{"kind": kind, "count": count, "points": sums.tile_points(count)} for kind, count in tiles]


def _player(state: State, seat: int) -> Json:
    player = state.player(seat)
    return {
        "seat": seat,
        "name": player.name,
        "has_bid": player.bid is not None,
        "discs_left": DISCS - len(player.discs),
        "hotels": [{"island": hotel.island, "stars": hotel.stars} for hotel in player.owns("hotel")],
        "factories": [disc.island for disc in player.owns("factory")],
        "plantations": [disc.island for disc in player.owns("plantation")],
        "shares": [player.shares.count(bridge) for bridge in BRIDGES],
        "stars": state.stars(seat),
        "tiles": _tiles(player.tiles),
    }


def _island(state: State, island: int) -> Json:
    discs, connected = state.discs_on(island), state.island_connected(island)
    return {"island": island, "connected": connected, "discs": discs, "boss_points": sums.boss_points(discs)}
