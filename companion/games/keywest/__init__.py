"""Key West, by Martin Schlegel: the companion is auctioneer, bank, action track and scorer."""

from collections.abc import Mapping
from pathlib import Path

from companion.games.keywest import actions, auction, board, help, keys, moves, parsing, report, rules
from companion.games.keywest.calculate import calculate
from companion.games.keywest.review import details, review, totals
from companion.games.keywest.scene import ZONES, scene
from companion.games.keywest.state import State
from companion.sdk.game import Game, Json
from companion.sdk.options import Choice, Names, Number, Option

_OPTIONS: Mapping[str, Option] = {
    "players": Number(None, low=3, high=5),
    "first": Number(1, low=1, high=5),
    "names": Names(fewest=3, most=5),
    "hotels": Number(None, low=0, high=99),
    "factories": Number(None, low=0, high=99),
    "cash": Choice("secret", ("secret", "open")),
    "seed": Number(None, low=0, high=2**63 - 1),
}

_EVENTS_BY_CUE = {
    "card": ("has_bid", "has_bid_again", "share_taken", "planted", "tiles_set", "adjusted", "removed"),
    "solved": ("revealed",),
    "chip": ("acted", "repeated", "bridge_built"),
    "select": ("standing",),
    "page": ("round_over",),
    "win": ("tally",),
}


class KeyWest(Game[State, moves.Move]):
    name = "keywest"
    data_file = Path(__file__).with_name("board.toml")
    options = _OPTIONS
    menu: Mapping[str, Json] = {f"players{count}": {"players": count} for count in (3, 4, 5)}
    move_words = parsing.WORDS
    zones = ZONES
    cues: Mapping[str, str] = {f"keywest.{id}": cue for cue, ids in _EVENTS_BY_CUE.items() for id in ids}
    rules_card = help.RULES

    check_data = staticmethod(board.read_board)
    setup = staticmethod(rules.setup)
    parse = staticmethod(parsing.parse)
    apply = staticmethod(rules.apply)
    timing = staticmethod(rules.timing)
    roll_dice = staticmethod(actions.roll_dice)
    undone_with = staticmethod(auction.undone_with)
    sealed_for = staticmethod(auction.sealed_for)
    seats = staticmethod(report.seats)
    view = staticmethod(report.view)
    details = staticmethod(details)
    review = staticmethod(review)
    totals = staticmethod(totals)
    calculate = staticmethod(calculate)
    standing = staticmethod(report.standing)
    set_up_help = staticmethod(help.set_up)
    describe = staticmethod(report.describe)
    press = staticmethod(keys.press)
    legend = staticmethod(keys.legend)
    scene = staticmethod(scene)
