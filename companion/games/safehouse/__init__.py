"""Sebastian Fitzek Safehouse: a witness flees through five chapters while a pursuer closes in."""

from collections.abc import Mapping
from pathlib import Path

from companion.games.safehouse import book, help, keys, moves, report, rules, suspense
from companion.games.safehouse.review import details, review, totals
from companion.games.safehouse.scene import ZONES, scene
from companion.games.safehouse.state import State
from companion.sdk.game import Game, Json
from companion.sdk.keys import BLUE
from companion.sdk.options import Choice, Number, Option

_OPTIONS: Mapping[str, Option] = {
    "level": Number(1, low=1, high=3),
    "players": Number(4, low=2, high=4),
    "interval": Number(120, low=1, high=3600),
    "runs": Number(15, low=1, high=99),
    "timer": Choice("on"),
    "track": Choice("on"),
}

_MENU: Mapping[str, Json] = {
    "level1": {"level": 1},
    "level2": {"level": 2},
    "level3": {"level": 3},
    "timer": {"track": "off"},
    "practice": {"timer": "off"},
}

_EVENTS_BY_CUE = {
    "witness": ("witness_moved",),
    "pursuer": ("pursuer_moved",),
    "horn": ("horn", "last_horn"),
    "page": ("page_turned",),
    "chip": ("chip_white", "chip_dark"),
    "solved": ("case_solved",),
    "card": ("laid", "counted", "clue", "corrected"),
    "select": ("row_chosen", "standing"),
    "question": ("question",),
    "win": ("won",),
    "loss": ("caught", "beaten", "time", "unsolved"),
}


class Safehouse(Game[State, moves.Move]):
    name = "safehouse"
    data_file = Path(__file__).with_name("book.toml")
    options = _OPTIONS
    menu = _MENU
    move_words = moves.WORDS
    zones = ZONES
    cues: Mapping[str, str] = {f"safehouse.{id}": cue for cue, ids in _EVENTS_BY_CUE.items() for id in ids}
    shift_key = keys.SHIFT_KEY
    guarded_keys = BLUE
    uses_grid = True
    rules_card = help.RULES

    check_data = staticmethod(book.read_book)
    setup = staticmethod(rules.setup)
    parse = staticmethod(moves.parse)
    apply = staticmethod(rules.apply)
    timing = staticmethod(rules.timing)
    calls = staticmethod(suspense.calls)
    tension = staticmethod(suspense.tension)
    view = staticmethod(report.view)
    details = staticmethod(details)
    review = staticmethod(review)
    totals = staticmethod(totals)
    standing = staticmethod(report.standing)
    set_up_help = staticmethod(help.set_up)
    describe = staticmethod(report.describe)
    press = staticmethod(keys.press)
    legend = staticmethod(keys.legend)
    scene = staticmethod(scene)
