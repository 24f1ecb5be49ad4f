"""Key West, by Martin Schlegel: the companion is auctioneer, bank, action track and scorer."""

from pathlib import Path

from companion.sdk import Choice, Game, Guide, Keys, Lights, Names, Number, Page, Review, Secrets, Sound

from . import (
    actions,
    auction,
    calculate,
    help,
    keys,
    ledger,
    manual,
    parsing,
    report,
    review,
    rules,
    scene,
    slips,
)

_EVENTS_BY_CUE = {
    "card": ("has_bid", "has_bid_again", "share_taken", "planted", "tiles_set", "adjusted", "removed"),
    "solved": ("revealed",),
    "chip": ("acted", "repeated", "bridge_built"),
    "select": ("standing",),
    "page": ("round_over",),
    "win": ("tally",),
}

GAME = Game(
    folder=Path(__file__).parent,
    move_words=parsing.WORDS,
    setup=rules.setup,
    parse=parsing.parse,
    apply=rules.apply,
    timing=rules.timing,
    view=report.view,
    describe=report.describe,
    options={
        "players": Number(None, low=3, high=5),
        "first": Number(1, low=1, high=5),
        "names": Names(fewest=3, most=5),
        "hotels": Number(None, low=0, high=99),
        "factories": Number(None, low=0, high=99),
        "cash": Choice("secret", ("secret", "open")),
        "seed": Number(None, low=0, high=2**63 - 1),
    },
    menu={f"players{count}": {"players": count} for count in (3, 4, 5)},
    data_file="board.toml",
    keys=Keys(keys.press, keys.legend),
    lights=Lights(scene.scene, scene.ZONES),
    sound=Sound(_EVENTS_BY_CUE),
    guide=Guide(report.standing, help.set_up, alternatives=slips.alternatives),
    secrets=Secrets(
        report.seats,
        auction.sealed_for,
        auction.undone_with,
        actions.roll_dice,
        held=auction.held,
        unlimited=ledger.unlimited,
        guarded=report.with_secrets,
    ),
    manual=manual.MANUAL,
    review=Review(review.review, review.totals),
    page=Page(review.details, calculate.calculate),
)
