import pytest

from companion.engine.session import Session
from tests.games.keywest.ledger import keywest
from tests.play import GAMES, TRANSLATOR


def test_a_game_begins_with_the_auction_and_has_no_clock():
    game = keywest(options="")
    player = {"cash": 20, "points": 0, "cigars": 0, "blocked": []}
    assert game.state == {
        "game": "keywest",
        "phase": "bidding",
        "round": 1,
        "start": 1,
        "turn": None,
        "winners": [],
        "players": [player] * 4,
    }
    assert game.refused("start") == game.refused("pause") == "no_clock"


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("players=2", "out_of_range"),
        ("players=6", "out_of_range"),
        ("players=3 first=4", "out_of_range"),
        ("players=4 names=A,B,C", "keywest.one_name_each"),
        ("names=A,,C", "bad_name"),
        ("hotels=-1", "out_of_range"),
    ],
)
def test_an_impossible_table_is_refused(options, why):
    assert keywest().refused(f"new keywest {options}") == why


def test_names_keep_their_case_and_give_the_number_of_players():
    game = keywest(options='NAMES = "Ann Lee", bEn, Jörg')
    assert [player["name"] for player in game.details()["players"]] == ["Ann Lee", "bEn", "Jörg"]


@pytest.mark.parametrize("one_by_one", [False, True])
@pytest.mark.parametrize(
    ("first", "bids", "ranks", "cards", "cash"),
    [
        (1, [9, 5, 3], [1, 2, 3], [2, 2, 0], [17, 20, 23]),
        (3, [6, 2, 6, 2], [3, 1, 4, 2], [2, 1, 1, 0], [20, 22, 18, 20]),
        (4, [4, 4, 4, 4, 4], [4, 5, 1, 2, 3], [2, 1, 1, 0, 0], [20, 28, 24, 16, 20]),
        (1, [20, 20, 20], [1, 2, 3], [2, 2, 0], [0, 20, 40]),
    ],
)
def test_the_highest_pays_the_lowest_bid_to_the_lowest_who_starts(
    first, bids, ranks, cards, cash, one_by_one
):
    singly = ";".join(f"bid {seat} {bid}" for seat, bid in enumerate(bids, 1))
    game = keywest(singly if one_by_one else f"bids {str(bids)[1:-1]}", f"players={len(bids)} first={first}")
    game.holds(cash=cash).shows(phase="actions", start=ranks[-1], turn=ranks[-1])
    shown = game.details()["auction"]["ranks"]
    assert [(rank["seat"], rank["cards"]) for rank in shown] == list(zip(ranks, cards, strict=True))


def test_ties_go_by_the_start_player_before_this_auction():
    keywest("bids 9 3 5").pass_round().play("score; bids 1 1 1").shows(start=1).holds(cash=[18, 22, 20])


def test_a_bid_may_change_until_the_last_is_in():
    game = keywest("bid 1 2; bid 2 5; bid 1 9").shows(phase="bidding").play("bid 3 3")
    assert game.holds(cash=[17, 20, 23]).refused("bid 1 4") == "keywest.not_now.actions"


def test_fists_replace_the_bids_that_stand():
    keywest("bid 1 0; bids 9 5 3").holds(cash=[17, 20, 23])


@pytest.mark.parametrize(
    ("line", "why"),
    [
        *((line, "keywest.impossible_bid") for line in ("bid 1 21", "bid 1 -1", "bids 1 21 1")),
        *((line, "out_of_range") for line in ("bid 0 1", "bid 4 1")),
        *((line, "keywest.one_bid_each") for line in ("bids 1 2", "bids 1 2 3 4 5 6")),
        *((line, "keywest.not_now.bidding") for line in ("act 1", "repeat 1", "score", "finish")),
    ],
)
def test_refused_during_the_auction(line, why):
    assert keywest().refused(line) == why


def test_cash_stays_at_or_above_a_standing_bid():
    game = keywest("bid 1 15")
    assert game.refused("adjust 1 cash=-6") == game.refused("adjust 2 cash=-21") == "keywest.too_little_cash"
    game.play("adjust 1 cash=-5; bids 0 0 0; adjust 1 cash=-15").holds(cash=[0, 20, 20])


def test_undoing_a_revealed_auction_takes_all_its_bids_and_nothing_else():
    game = keywest("bids 0 0 0", "names=Ann,Ben,Cat").pass_round().play("score")
    before = game.record().steps
    game.play("bid 1 2; adjust 2 cash=+10; bid 2 30; bid 1 9; bridge 1; bid 3 3")
    revealed = game.record()
    assert game.said("undo").startswith("Taken back: Cat's bid, and the whole auction.")
    assert [step.text for step in game.record().steps[len(before) :]] == ["adjust 2 cash=+10", "bridge 1"]
    game.shows(phase="bidding", round=2, start=3).holds(cash=[20, 30, 20])
    assert not any(player["has_bid"] for player in game.details()["players"])

    game.play("undo; undo; redo; redo")
    assert TRANSLATOR.say(game.table.session.log.to_redo()) == "Cat's bid, and the whole auction"
    assert Session.restore(game.record(), GAMES).log.undone == game.table.session.log.undone
    assert game.play("redo").record() == revealed


def test_undoing_a_sealed_bid_brings_back_the_one_before():
    game = keywest("bid 1 2; bid 2 5; bid 1 9; undo")
    assert [game.details(seat)["own"]["bid"] for seat in (1, 2, 3)] == [2, 5, None]
