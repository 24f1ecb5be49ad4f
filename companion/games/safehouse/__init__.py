"""Sebastian Fitzek Safehouse: a witness flees through five chapters while a pursuer closes in."""

from pathlib import Path

from companion.sdk import Choice, Game, Guide, Keys, Lights, Number, Page, Review, Sound
from companion.sdk.scene import BLUE, RED

from . import help, keys, lesson, manual, moves, report, review, rules, scene, slips, suspense

_EVENTS_BY_CUE = {
    "witness": ("witness_moved",),
    "pursuer": ("pursuer_moved",),
    "horn": ("horn", "last_horn"),
    "page": ("page_turned",),
    "chip": ("chip_white", "chip_dark", "chip_only"),
    "solved": ("case_solved",),
    "card": ("laid", "counted", "clue", "corrected"),
    "select": ("row_chosen", "which_is_left", "which_clue", "which_high_clue", "key_waits", "standing"),
    "ignored": ("nothing_entered",),
    "question": ("question",),
    "win": ("won",),
    "loss": ("caught", "beaten", "time", "unsolved"),
}

GAME = Game(
    folder=Path(__file__).parent,
    move_words=moves.WORDS,
    setup=rules.setup,
    parse=moves.parse,
    apply=rules.apply,
    timing=rules.timing,
    view=report.view,
    describe=report.describe,
    options={
        "level": Number(1, low=1, high=3),
        "players": Number(4, low=2, high=4),
        "interval": Number(120, low=1, high=3600),
        "runs": Number(15, low=1, high=99),
        "timer": Choice("on"),
        "track": Choice("on"),
    },
    menu={
        "level1": {"level": 1},
        "level2": {"level": 2},
        "level3": {"level": 3},
        "timer": {"track": "off"},
        "practice": {"timer": "off"},
    },
    data_file="book.toml",
    keys=Keys(keys.press, keys.legend, keys.SHIFT_KEY, guarded=keys.GUARDED, uses_grid=True),
    lights=Lights(scene.scene, scene.ZONES, cue_colours={"witness": BLUE, "pursuer": RED}),
    sound=Sound(_EVENTS_BY_CUE, footsteps="pursuer", calls=suspense.calls, tension=suspense.tension),
    guide=Guide(report.standing, help.set_up, alternatives=slips.alternatives),
    lesson=lesson.LESSON,
    manual=manual.MANUAL,
    review=Review(review.review, review.totals),
    page=Page(review.details),
)
