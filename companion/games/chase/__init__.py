"""5 Minute Chase: a fugitive lays streets to a hideout while a pursuer marks each tile behind."""

from pathlib import Path

from companion.sdk import Game, Guide, Keys, Lights, Names, Number, Page, Review, Sound

from . import keys, manual, moves, pace, report, review, rules, scene, state

_EVENTS_BY_CUE = {
    "horn": ("ended.hideout", "ended.capture", "ended.markers"),
    "touch": ("late_slap",),
    "solved": ("victory.perfect", "victory.small"),
    "select": ("draw", "standing"),
    "win": ("match_won",),
}

GAME = Game[state.State, moves.Move](
    folder=Path(__file__).parent,
    move_words=moves.WORDS,
    setup=rules.setup,
    parse=moves.parse,
    apply=rules.apply,
    timing=rules.timing,
    view=report.view,
    describe=report.describe,
    options={"first": Number(1, low=1, high=2), "names": Names(2, 2)},
    menu={"blue_first": {"first": 1}, "red_first": {"first": 2}},
    data_file="pace.toml",
    keys=Keys(keys.press, keys.legend),
    lights=Lights(scene.scene, scene.ZONES),
    sound=Sound(_EVENTS_BY_CUE, tension=pace.tension),
    guide=Guide(report.standing, report.set_up, alternatives=moves.alternatives),
    manual=manual.MANUAL,
    review=Review(review.review, review.totals, lap_words=moves.WORDS),
    page=Page(review.details),
)
