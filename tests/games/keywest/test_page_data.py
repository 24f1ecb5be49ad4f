"""What the page is given: the offers of a turn, and the calculators."""

import pytest

from companion.games.keywest.state import Disc
from companion.sdk.events import Refusal
from tests.games.keywest.ledger import KEY_WEST, acting, keywest
from tests.play import DATA, TRANSLATOR


def parts(game, viewer="table"):
    return game.details(viewer)["turn"]["parts"]


def test_each_space_says_whether_it_can_be_used_and_why_not():
    def sixth():
        space = game.details()["turn"]["spaces"][5]
        return space["status"], space["command"], space["why"]

    game = acting()
    assert sixth() == ("free", "act 6", None)
    game.play("act 6")
    assert sixth() == ("blocked", None, "keywest.repeat_needs_both")
    game.pass_round().play("score; bids 0 1 1")
    assert sixth() == ("repeatable", "repeat 6", "keywest.space_blocked")
    game.play("repeat 6").pass_round().play("score; bids 0 1 1")
    assert sixth() == ("blocked", None, "keywest.repeat_blocked")


def test_a_part_that_is_impossible_says_why():
    impossible = parts(acting("", "players=3 factories=0"))
    assert {name: part["why"] for name, part in impossible.items() if not part["possible"]} == {
        "run": "keywest.no_hotel",
        "roll": "keywest.no_factory",
        "factory": "keywest.no_site_free",
        "bridges": "keywest.no_bridge_connected",
        "harvest": "keywest.no_plantation",
    }


def test_a_purchase_shows_the_roll_that_would_follow():
    offered = parts(acting("bridge 1").given(1, Disc("hotel", 1, 2)))
    near, far, _ = (choice["then"] for choice in offered["hotel"]["choices"])
    assert [(run["dice"], run["yields"][5]) for run in (offered["run"], near, far)] == [
        (1, {"die": 6, "points": 1, "dollars": 1}),
        (1, {"die": 6, "points": 2, "dollars": 2}),
        (2, {"die": 6, "points": 1, "dollars": 1}),
    ]


def test_only_the_seat_itself_learns_that_its_cash_is_short():
    game = acting("adjust 1 cash=-17").given(2, Disc("hotel", 3, 4))
    own, others = parts(game, 1)["hotel"], parts(game, 2)["hotel"]
    assert (own["why"], others["why"]) == ("keywest.too_little_cash", None)
    assert [(choice["words"], choice["short"]) for choice in own["choices"][2:]] == [
        ("hotel=3:", 2),
        ("hotel=3:4:2", 5),
    ]


def calculate(**question):
    return KEY_WEST.page.calculate(DATA["keywest"], question)


def test_an_auction_by_itself_is_settled_as_in_the_ledger():
    answer = calculate(sum="auction", bids=[4] * 5, start=4)
    assert answer == keywest("bids 4 4 4 4 4", "players=5 first=4").details()["auction"]
    assert {rank["seat"]: rank["cash_change"] for rank in answer["ranks"]} == {4: -4, 5: 0, 1: 0, 2: 8, 3: 4}


def test_rolls_by_themselves():
    assert calculate(sum="run", dice=[2, 6, 4], hotels=3) == {"points": 3, "dollars": 3}
    assert calculate(sum="roll", dice=[3, 5], factories=3, cigars=31) == {
        "cigars": 9,
        "held": 40,
        "if_sold": {"points": 8, "cigars_left": 0},
    }


def test_the_final_scoring_by_itself():
    players = [{"tiles": [4, 5, 7, 2, 1], "stars": 9}, {"points": 40, "stars": 7, "cash": 24}, {"stars": 7}]
    answer = calculate(sum="final", players=players)
    assert ([player["total"] for player in answer["players"]], answer["winners"]) == ([46, 46, 2], [1, 2])


@pytest.mark.parametrize(
    ("question", "told"),
    [
        ({}, "missing required field `sum`"),
        ({"sum": "poker"}, "poker"),
        ({"sum": "auction", "bids": [1, 2.5, 3]}, "$.bids[1]"),
        ({"sum": "auction", "bids": [1, 2]}, "The number of players takes 3 to 5, not 2."),
        ({"sum": "auction", "bids": [1, 2, -3]}, "An amount takes 0 to 9999, not -3."),
        ({"sum": "auction", "bids": [1, 2, 3], "start": 4}, "The start player takes 1 to 3"),
        ({"sum": "run", "dice": [], "hotels": 1}, "The number of dice takes 1 to 3"),
        ({"sum": "run", "dice": [7], "hotels": 1}, "A die takes 1 to 6"),
        ({"sum": "run", "dice": [1], "hotels": 12}, "The number of hotels takes 0 to 11"),
        ({"sum": "roll", "dice": [1, 1], "factories": 1}, "The number of factories takes 2 to 11"),
        ({"sum": "roll", "dice": [1], "factories": 1, "cigars": 41}, "The number of cigars takes 0 to 40"),
        ({"sum": "final", "players": [{}] * 6}, "The number of players"),
        ({"sum": "final", "players": [{"tiles": [-1]}] * 3}, "The number of tiles"),
        ({"sum": "final", "players": [{"tiles": [1] * 41}] * 3}, "The number of kinds"),
        ({"sum": "final", "players": [{"star": 1}] * 3}, "unknown field `star`"),
    ],
)
def test_an_impossible_question_is_refused_with_the_reason(question, told):
    with pytest.raises(Refusal) as raised:
        calculate(**question)
    assert told in TRANSLATOR.say(raised.value.why)
