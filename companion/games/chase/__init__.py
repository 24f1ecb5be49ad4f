"""5 Minute Chase: a fugitive lays streets to a hideout while a pursuer marks each tile behind."""

from collections.abc import Mapping
from pathlib import Path

from companion.games.chase import keys, moves, pace, report, rules
from companion.games.chase.review import details, review, totals
from companion.games.chase.scene import ZONES, scene
from companion.games.chase.state import State
from companion.sdk.game import Game, Json
from companion.sdk.options import Names, Number, Option

_OPTIONS: Mapping[str, Option] = {"first": Number(1, low=1, high=2), "names": Names(2, 2)}
_MENU: Mapping[str, Json] = {"blue_first": {"first": 1}, "red_first": {"first": 2}}

_EVENTS_BY_CUE = {
    "horn": ("ended.hideout", "ended.capture", "ended.markers"),
    "touch": ("late_slap",),
    "solved": ("victory.perfect", "victory.small"),
    "select": ("draw", "standing"),
    "win": ("match_won",),
}


class Chase(Game[State, moves.Move]):
    name = "chase"
    data_file = Path(__file__).with_name("pace.toml")
    options = _OPTIONS
    menu = _MENU
    move_words = lap_words = moves.WORDS
    zones = ZONES
    cues: Mapping[str, str] = {f"chase.{id}": cue for cue, ids in _EVENTS_BY_CUE.items() for id in ids}
    rules_card = report.RULES

    check_data = staticmethod(pace.read_pace)
    setup = staticmethod(rules.setup)
    parse = staticmethod(moves.parse)
    apply = staticmethod(rules.apply)
    timing = staticmethod(rules.timing)
    tension = staticmethod(pace.tension)
    after_lap = staticmethod(report.after_lap)
    view = staticmethod(report.view)
    details = staticmethod(details)
    review = staticmethod(review)
    totals = staticmethod(totals)
    standing = staticmethod(report.standing)
    set_up_help = staticmethod(report.set_up)
    describe = staticmethod(report.describe)
    press = staticmethod(keys.press)
    legend = staticmethod(keys.legend)
    scene = staticmethod(scene)
