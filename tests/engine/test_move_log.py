"""`rewrite`, which undo and redo are made of."""

import pytest

from companion.engine.move_log import Step
from companion.sdk import SECOND, Refusal
from tests.play import TRANSLATOR, safehouse


def steps(*texts):
    return [Step(0, text) for text in texts]


def test_a_rewritten_game_is_as_if_it_had_been_entered_so():
    game = safehouse("witness 2; pursuer 5; lay")
    game.table.session.log.rewrite(steps("pursuer 1", "lay"), kept=1)
    as_entered = safehouse("witness 2; pursuer 1; lay")
    assert game.record().steps == as_entered.record().steps
    assert game.play("undo; undo").state == as_entered.play("undo; undo").state


@pytest.mark.parametrize(
    ("texts", "told"),
    [
        (["task", "horn", "task", "fly"], "Entry 3, task, would be refused: This page's printed task"),
        (["lay", "witness x"], "Entry 3, witness, would be refused: 'x' is not a whole number."),
        (["pursuer 9", "pursuer 9", "lay"], "Entry 4, lay, would be refused: The game would be over"),
    ],
)
def test_it_takes_all_or_nothing_and_names_the_first_entry_that_fails(texts, told):
    game = safehouse("witness 2; lay; lay; undo")
    before = game.snapshot()
    with pytest.raises(Refusal) as refusal:
        game.table.session.log.rewrite(steps(*texts), kept=1)
    assert TRANSLATOR.say(refusal.value.why).startswith(told)
    assert game.snapshot() == before
    game.play("redo").shows(open=2)


def test_it_leaves_out_a_horn_that_would_end_the_game():
    log, horns = safehouse(options="interval=1").table.session.log, [Step(n * SECOND, "horn") for n in (1, 2)]
    assert log.rewrite([*steps("pursuer 8"), *horns]) == [(1, horns[0]), (2, horns[1])]
    assert log.steps == steps("pursuer 8")
