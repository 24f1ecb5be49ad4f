"""A correction reveals no secret, and changes no other seat's."""

import pytest

from companion.engine.port import TablePort
from tests.games.keywest.ledger import keywest
from tests.play import TRANSLATOR


def test_a_sealed_bid_is_corrected_without_a_word_of_either_value():
    game = keywest("bid 1 17; bid 2 3")
    said = game.said("correct 1 to bid 1 19; correct 1 to bid 1 19; undo; redo")
    table = TablePort("web", game.controls).snapshot()
    shown = [*table.moves(None)["corrections"], *(move["said"] for move in table.moves(None)["moves"])]
    assert not [value for value in ("17", "19") if value in " ".join([said, *TRANSLATOR.lines(shown)])]
    assert said.startswith("Corrected entry 1: Player 1's bid. ")
    assert table.entry(1)["command"] is None
    assert game.table.session.state.player(1).bid == 19


@pytest.mark.parametrize(
    ("script", "line", "why"),
    [
        ("adjust 1 cash=+5; bid 1 23", "correct 1 remove", "secrets_pending"),
        ("adjust 1 cash=+5; bid 1 3", "correct 1 remove", "secrets_pending"),
        ("bid 1 3", "correct 1 insert adjust 1 cash=-19", "secrets_pending"),
        ("bid 1 3; bid 2 4; bid 2 5", "correct 3 to bid 3 0", "would_move_secrets"),
        ("bid 1 3; bid 2 4; bid 3 5", "correct 3 remove", "would_move_secrets"),
    ],
)
def test_what_would_tell_of_a_bid_is_refused_whatever_the_bid(script, line, why):
    assert keywest(script).refused(line) == why


def test_an_open_entry_is_corrected_and_said_with_its_values():
    game = keywest("bids 1 2 3; adjust 2 points=+3; bridge 1")
    assert "adjust 2 points=+5, not adjust 2 points=+3" in game.said("correct 2 to adjust 2 points=+5")
    assert game.state["players"][1]["points"] == 5


def test_a_preview_tries_nothing_out():
    port = TablePort("web", keywest("bids 1 2 3; bridge 1").controls)
    assert port.preview("correct 2 to adjust 1 cash=-999")()[1] == []


@pytest.mark.parametrize(
    "line", ["1 to bid 1 9", "1 remove", "1 to bid 2 9", "2 to bid 1 9", "2 insert bid 1 9"]
)
def test_a_phone_cannot_rewrite_another_seats_bid(served, line):
    served.tap("new keywest players=3")
    for seat in (1, 2):
        served.request("POST", "/api/seat", f"phone{seat}", json={"seat": seat})
        assert served.tap(f"bid {seat} 4", f"phone{seat}").status_code == 200
    assert [served.tap(f"correct {line}", device).status_code for device in ("phone2", "tablet")] == [
        409,
        409,
    ]
    assert served.tap("correct 2 to bid 2 5", "phone2").status_code == 200


@pytest.mark.parametrize(
    "script", ["bid 1 3; bid 2 4", "bid 1 2; bid 1 15; bid 2 4; bid 3 1; key white3+undo"]
)
def test_keys_belong_to_no_seat_and_correct_no_bid(script):
    assert keywest(f"{script}; key white3+undo+undo").refused("hold start") == "sealed_entry"


def test_a_revealed_bid_is_corrected_aloud_and_hands_no_action_to_another_seat():
    game = keywest("bid 1 3; bid 2 4; bid 3 5; act 6 cash; act 1")
    assert game.refused("correct 1 to bid 1 6") == "would_change_owners"
    assert game.said("correct 1 to bid 1 2").startswith("Corrected entry 1: bid 1 2.")


def test_a_refusal_does_not_depend_on_a_seats_cash():
    game = keywest("bids 0 0 0; adjust 3 points=+1; adjust 3 points=-1")
    lines = [f"correct 2 to adjust 2 cash=-{dollars}" for dollars in (20, 21)]
    assert len({TRANSLATOR.say(game.run(line).refusal) for line in lines}) == 1
    assert game.refused("correct 2 insert adjust 2 cash=-21") == "secret_limit"


def test_a_correction_still_names_its_player_after_later_inserts():
    game = keywest("bids 0 0 0; act 6 cash; act 1; act 2; act 3; act 4; correct 5 to act 6 cash")
    port = TablePort("web", game.controls)
    before = TRANSLATOR.say(port.snapshot().moves(None)["corrections"][0])
    game.play("correct 2 insert bridge 1; correct 2 insert bridge 2")
    assert TRANSLATOR.say(port.snapshot().moves(None)["corrections"][0]) == before


def test_an_action_is_offered_with_one_part_changed():
    game = keywest("bids 0 0 0; bridge 1; act 3 hotel=1:2 run=4")
    choices = TablePort("web", game.controls).snapshot().entry(3)["choices"]
    offered = [choice["said"] for choice in choices]
    assert {"act 3 hotel=1:3 run=4", "act 3 hotel=2:2 run=4", "act 3 hotel=1:2 run=6"} < set(offered)
    assert offered == [choice["command"] for choice in choices] == list(dict.fromkeys(offered))
