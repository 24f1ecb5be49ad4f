from tests.play import safehouse

QUESTION = "set witness=54 pursuer=40; witness 1"


def test_undo_and_redo_say_what_they_did():
    game = safehouse("witness 3")
    assert game.said("undo").startswith("Taken back: witness 3.")
    assert game.said("redo").startswith("Restored: witness 3.")


def test_with_nothing_to_take_back_or_restore_both_are_refused():
    game = safehouse("wait 240")
    assert game.refused("undo") == "nothing_to_undo"
    assert game.refused("redo") == "nothing_to_redo"


def test_later_horns_are_applied_again_in_silence():
    game = safehouse("witness 5; witness 5; witness 1; wait 250").shows(pursuer=5)
    assert "safehouse.horn" not in game.told("undo")
    game.shows(phase="running", witness=10, pursuer=-7, runs_left=13, remaining=1550)


def test_a_horn_that_would_now_end_the_game_is_due_with_those_after_it():
    game = safehouse("pursuer 7; witness 5; wait 490")
    assert game.told("undo")[-1] == "horn_due"
    game.play("wait 1000").shows(phase="paused", witness=0, pursuer=-1, due=3, runs_left=14, remaining=1310)
    assert game.told("witness 3; start").count("safehouse.horn") == 3
    game.shows(phase="running", pursuer=2, due=0, remaining=1310)


def test_due_horns_stop_at_the_one_that_ends_the_game():
    game = safehouse("pursuer 7; witness 5; wait 490; undo; start")
    game.shows(result="caught", runs_left=13, remaining=1310)


def test_a_horn_that_ended_the_game_is_taken_back_alone():
    game = safehouse("lay; wait 1080")
    assert game.said("undo").startswith("Taken back: the horn.")
    game.shows(phase="paused", result=None, open=1, pursuer=-1, due=1, remaining=720)


def test_a_card_can_still_be_entered_after_the_end_of_time():
    game = safehouse("set witness=54 pursuer=39; wait 1800; undo")
    game.shows(phase="paused", runs_left=1, remaining=0).play("start").shows(result="time")
    game.play("undo; witness 1").shows(result="won", remaining=0)


def test_due_horns_stay_due():
    game = safehouse("pursuer 3; wait 720; undo; undo")
    game.shows(phase="paused", pursuer=-4, due=1).play("start").shows(phase="running", pursuer=-3)


def test_a_clock_that_had_stopped_comes_back_paused():
    game = safehouse("wait 5; pursuer 9; wait 60")
    assert game.told("undo")[-1] == "still_paused"
    game.shows(phase="paused", result=None, remaining=1795)


def test_undo_leaves_a_pause_alone():
    safehouse("witness 2; pause; undo").shows(phase="paused", witness=0)


def test_undo_goes_back_through_the_question():
    game = safehouse(f"{QUESTION}; solved no; undo", "level=2").shows(phase="asking", result=None)
    game.play("undo").shows(phase="paused", witness=54).play("start; redo").shows(phase="asking")


def test_undo_gives_the_printed_task_back():
    safehouse("task; undo; task").shows(witness=3)


def test_redo_goes_several_levels_deep():
    game = safehouse("witness 2; wait 120; pursuer 1; lay")
    before = game.record()
    game.play("undo; undo; undo").shows(witness=0, pursuer=-8, open=0)
    assert game.play("redo; redo; redo").record() == before


def test_a_move_or_a_horn_ends_redo():
    for interruption in ("lay", "wait 120"):
        assert safehouse(f"witness 2; undo; {interruption}").refused("redo") == "nothing_to_redo"


def test_a_refusal_a_pause_or_time_does_not_end_redo():
    game = safehouse("witness 2; undo; pause; start; wait 119")
    game.refused("witness 6")
    game.play("redo").shows(witness=2, remaining=1681)


def test_redo_never_restarts_the_clock():
    safehouse("pursuer 8; witness 3; wait 120; undo; redo").shows(phase="paused", pursuer=0, due=0)


def test_redo_of_an_ending_stops_the_clock_where_it_is():
    safehouse("pursuer 9; undo; start; wait 30; redo; wait 30").shows(result="caught", remaining=1770)
