import pytest

from companion.games.keywest.state import Disc
from companion.sdk.events import Refusal
from tests.games.keywest.ledger import KEY_WEST, acting, keywest
from tests.play import TRANSLATOR


def hotels(*islands):
    return [Disc("hotel", island, 1) for island in islands]


def factories(*islands):
    return [Disc("factory", island) for island in islands]


def test_two_actions_make_a_turn_and_turns_go_clockwise():
    game = keywest("bids 5 1 5; act 6").shows(turn=2).play("act 1").shows(turn=3)
    game.play("act 1; act 2").shows(turn=1).play("act 8; act 7").shows(phase="scoring", turn=None)
    game.holds(blocked=[[7, 8], [1, 6], [1, 2]], cash=[19, 21, 20])


def test_a_repeat_needs_a_blocked_space_and_both_markers_and_blocks_its_own():
    game = acting()
    assert game.refused("repeat 6 cash") == "keywest.space_free"
    game.play("act 6 cash")
    assert game.refused("act 6") == "keywest.space_blocked"
    assert game.refused("repeat 6") == "keywest.repeat_needs_both"
    game.pass_round().play("score; bids 0 1 1; repeat 6 cash").shows(turn=2)
    assert (game.column("cash")[0], game.column("blocked")[0]) == (36, [1, 6, 9])
    assert game.pass_round().play("score; bids 0 1 1").refused("repeat 6") == "keywest.repeat_blocked"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("act 9", "nine_is_repeat"),
        *((line, "wrong_parts") for line in ("act 1 cash", "act 6 cash cash", "act 2 hotel=1:1 hotel=2:1")),
        *((line, "no_hotel") for line in ("act 3 run", "act 3 run=4", "act 3 run hotel=1:1")),
        *((line, "no_factory") for line in ("act 6 roll", "act 6 cash roll=2")),
        *((line, "wrong_dice") for line in ("act 3 hotel=1:1 run=1,2", "act 4 factory=1 roll=1,2,3,4")),
        ("act 2 hotel=1:1:2", "no_such_disc"),
        ("act 2 hotel=1:1:1", "own_building"),
        ("act 7 bridges=1", "not_connected"),
        *((line, "two_bridges") for line in ("act 7 bridges=1,1", "act 7 bridges=1,2,3")),
        ("act 8 harvest=lime:1", "no_plantation"),
        (f"act 1 dive={'x' * 25}", "too_many_kinds"),
        ("remove 1 factory=1", "no_such_disc"),
        *((line, "below_zero") for line in ("adjust 1 cash=+5 points=-1", "adjust 1 cigars=-1")),
    ],
)
def test_what_the_rules_forbid_is_refused(line, why):
    assert acting().refused(line) == f"keywest.{why}"


@pytest.mark.parametrize(
    "line",
    [
        *("act 0", "act 10", "act 2 hotel=4:1", "act 2 hotel=1:10", "act 2 hotel=1:-1", "act 4 factory=0"),
        *("act 2 hotel=1:1:0", "act 2 hotel=1:1:4", "act 3 hotel=1:1 run=7", "act 4 factory=1 roll=0"),
        *(
            "act 7 bridges=4",
            "act 8 harvest=a:-1,b:1",
            "bridge 0",
            "share 4 1",
            "share 1 4",
            "plantation 1 4",
        ),
        *(
            "tiles 1 lime -1",
            "tiles 1 lime 100",
            "adjust 0 cash=1",
            "adjust 1 cash=10000",
            "remove 1 factory=9",
        ),
    ],
)
def test_a_number_out_of_range_is_refused(line):
    assert acting().refused(line) == "out_of_range"


def test_every_island_rolls_but_only_connected_hotels_earn():
    game = acting("bridge 1; bridge 3").given(1, *hotels(1, 1, 1, 2, 3))
    assert game.refused("act 3 run=6") == "keywest.wrong_dice"
    game.play("act 3 run=2,6,4").holds(points=[3, 0, 0], cash=[23, 20, 20])


def test_parts_are_carried_out_in_the_order_written():
    game = acting("bridge 1; adjust 1 cash=-17").given(1, *hotels(1))
    assert game.refused("act 3 hotel=1:2 run=4") == "keywest.too_little_cash"
    game.play("act 3 run=4 hotel=1:2").holds(cash=[2, 20, 20])


def test_a_seat_holds_forty_cigars_and_sells_them_by_fives():
    game = acting("adjust 1 cigars=+31").given(1, *factories(1, 1, 3))
    game.play("act 4 roll=3,5").holds(cigars=[40, 0, 0]).play("act 5 sell")
    game.holds(cigars=[0, 0, 0], points=[8, 0, 0])
    game.play("adjust 2 cigars=+14; act 5 sell; adjust 3 cigars=+50").holds(
        cigars=[0, 4, 40], points=[8, 2, 0]
    )


def test_displacing_pays_the_opponent_and_returns_the_disc():
    game = acting("act 2 hotel=1:3; act 4 factory=2")
    assert game.refused("act 2 hotel=1:2:1") == "keywest.no_such_disc"
    game.play("act 2 hotel=1:3:1; act 5 factory=2:1").holds(cash=[26, 4, 20])
    first, second, _ = game.details()["players"]
    assert (first["discs_left"], second["hotels"], second["factories"]) == (
        11,
        [{"island": 1, "stars": 3}],
        [2],
    )


def test_known_sites_are_bought_while_free_and_taken_over_only_then():
    game = acting("act 2 hotel=1:3; act 4 factory=1", "players=3 hotels=2 factories=1")
    assert game.refused("act 2 hotel=1:3:1") == "keywest.site_still_free"
    assert game.refused("act 4 factory=2") == "keywest.no_site_free"
    game.play("act 2 hotel=2:0; act 3 hotel=1:3:1; remove 1 factory=1; act 4 factory=3")


def test_nobody_has_more_than_eleven_discs_out():
    game = acting("plantation 1 1;" * 11).given(2, *hotels(1))
    for line in ("plantation 1 2", "act 2 hotel=1:1", "act 2 hotel=1:1:2", "act 4 factory=1"):
        assert game.refused(line) == "keywest.no_disc_left"
    game.play("remove 1 plantation=1; act 4 factory=1")


def test_shares_in_connected_bridges_score_and_are_kept():
    game = acting("bridge 2; share 1 1; share 1 2; share 1 2; share 1 3; share 2 1")
    assert game.refused("act 7 bridges=2") == "keywest.not_connected"
    assert game.refused("bridge 2") == "keywest.bridge_stands"
    game.play("bridge 1; act 7 bridges=2,1").holds(points=[3, 0, 0])
    assert game.details()["players"][0]["shares"] == [1, 2, 1]


def test_an_owner_may_lay_the_bridges_otherwise():
    game = keywest('data keywest {"connections": {"islands": [[], [2], [2, 3]]}}; new keywest; bridge 2')
    assert [island["connected"] for island in game.details()["islands"]] == [True, True, False]
    game.play('data keywest {"connections": {"bridges": [[1], [1], [3]]}}')
    assert game.refused("new keywest") == "bad_data"


def test_tiles_come_from_diving_and_from_no_more_fruit_than_plantations():
    game = acting(
        "plantation 1 1; plantation 1 3; plantation 1 3; tiles 1 Lime 2; tiles 1 fig 1; tiles 1 fig 0"
    )
    assert game.refused("act 8 harvest=lime:2,mango:2") == "keywest.too_much_fruit"
    game.play("act 8 harvest=LIME:1,mango:1,lime:1; act 1 dive=Coin")
    held = {tile["kind"]: tile["count"] for tile in game.details()["players"][0]["tiles"]}
    assert held == {"coin": 1, "lime": 4, "mango": 1}


def last_entered(game):
    return game.record().steps[-1].text


def test_the_companion_rolls_a_die_for_each_island_and_stores_them():
    game = acting().given(1, *factories(1, 1)).play("act 4 factory=3 roll")
    dice = [int(die) for die in last_entered(game).partition("roll=")[2].split(",")]
    assert len(dice) == 2
    game.holds(cigars=[3 * max(dice), 0, 0]).play("undo; redo").holds(cigars=[3 * max(dice), 0, 0])


def test_a_seed_fixes_the_dice_whatever_was_tried_or_bid_before():
    def rolled(seed, script=""):
        return last_entered(keywest(f"{script}; act 4 factory=1 roll", f"players=3 seed={seed}"))

    rolls = [rolled(seed, "bids 2 2 0") for seed in range(40)]
    assert rolls == [rolled(seed, "bids 9 7 1; act 4 factory=1 roll; undo") for seed in range(40)]
    assert {roll[-1] for roll in rolls} == set("123456")


def test_without_a_seed_the_dice_are_fair():
    game = acting()
    move = KEY_WEST.parse(["act", "4", "factory=1", "roll"])
    faces = [
        str(KEY_WEST.secrets.roll_dice(game.table.session.state, move, chance))[-1] for chance in range(3000)
    ]
    assert all(440 < faces.count(face) < 560 for face in "123456")


def test_trying_a_refused_move_again_does_not_roll_again(mocker):
    mocker.patch("companion.engine.session.getrandbits", side_effect=range(10_000))
    outcomes = set()
    for _ in range(12):
        game = acting("bridge 1; adjust 1 cash=-18").given(1, *hotels(1))
        outcomes.add(refused := bool(game.run("act 3 run hotel=1:1").refusal))
        if refused:
            assert {game.refused("act 3 run hotel=1:1") for _ in range(10)} == {"keywest.too_little_cash"}
    assert outcomes == {True, False}


def test_undo_and_a_second_entry_name_whose_move_it_was():
    game = acting("act 1", "names=Ann,Ben,Cat")
    game.send("act 6 cash", "phone")
    told = TRANSLATOR.say(game.send("act 6 cash", "tablet").refusal)
    assert told == "Counted once: someone else has just entered Ann's action on space 6."
    assert game.said("undo").startswith("Taken back: Ann's action on space 6.")


def test_the_rules_refuse_a_roll_that_has_no_dice():
    with pytest.raises(Refusal, match="wrong_dice"):
        KEY_WEST.apply(acting().table.session.state, KEY_WEST.parse(["act", "3", "hotel=1:1", "run"]), None)
