from companion.games.safehouse.review import review, totals
from companion.host.timers import SECOND
from companion.sdk import Result
from tests.play import safehouse


def story(script, options="", **table):
    return review(safehouse(script, options, **table).table.session.log.timeline())


def test_the_gap_is_traced_through_horns_and_page_turns():
    points = story("wait 10; witness 5; wait 120; witness 5; witness 5")["points"]
    assert [tuple(point.values()) for point in points] == [
        (0, 9, 1, False),
        (10, 14, 1, False),
        (120, 13, 1, True),
        (130, 18, 1, False),
        (130, 8, 2, False),
    ]


def test_the_closest_call_is_the_first_narrowest_gap_that_was_survived():
    closest = story("wait 5; pursuer 7; witness 2; wait 5; pursuer 2; pursuer 5")["closest"]
    assert (closest["at"], closest["gap"]) == (5, 2)


def test_each_step_of_the_pursuer_has_its_cause_and_an_undone_one_has_none():
    script = (
        "witness 4; lay; lay; count +1; drop; clue 3; clue 8; wait 120; pursuer 2; undo; witness 3; witness 5"
    )
    steps = story(script, "level=2")["pursuer_steps"]
    assert steps == {"pages": 5, "cards": 3, "symbols": 1, "dropped": 1, "clues": 1, "horn": 1}
    assert next(iter(steps)) == "pages"


def test_the_solution_has_the_owners_names_once_every_row_is_solved():
    chips = [f"{row}.{column}" for row in range(1, 6) for column in range(1, 6) if column != row]
    book = {"clues": {"culprit": ["Ada", "Bo", "Cy", "Di", "Ed"]}}
    assert story(f"clue 1 {' '.join(chips[1:])}", "level=2")["solution"] is None
    solution = story(f"clue 1 {' '.join(chips)}", "level=2", book=book)["solution"]
    assert list(solution.values()) == ["Ada", "2", "3", "4", "5"]


def test_the_bare_timer_has_no_chase_to_chart():
    assert story("wait 500", "track=off")["points"] == []


def test_records_are_by_level_and_only_against_the_hourglass():
    def result(id, seconds, ending="won", **options):
        usual = {"level": 1, "timer": "on", "track": "on"}
        return Result(id, usual | options, seconds * SECOND, {"result": ending})

    results = [result(id, 900 - id) for id in range(1, 5)]
    results += [result(5, 10, "caught"), result(6, 5, timer="off"), result(7, 1800, "time", level=3)]
    first, third = totals(results)["levels"]
    assert (first["played"], first["won"], [best["id"] for best in first["best"]]) == (5, 4, [4, 3, 2])
    assert third == {"level": 3, "played": 1, "won": 0, "best": []}
