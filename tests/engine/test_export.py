import pytest

from companion.engine.script import export
from companion.games import GAMES
from tests.play import Players, safehouse


def replayed(record, **table):
    game = Players(**table)
    for line in export(record, GAMES):
        assert game.run(line).refusal is None, line
    return game


def after_the_data(record):
    return [line for line in export(record, GAMES) if not line.startswith("data ")]


def test_an_export_reads_like_the_game():
    assert after_the_data(safehouse("wait 1.5; key blue2; lay; undo; wait 130; pause").record()) == [
        "new safehouse level=1 players=4 interval=120 runs=15 timer=on track=on",
        "start",
        "wait 1.5",
        "witness 2",
        "wait 118.5  # to the horn",
        "wait 11.5",
        "pause",
    ]


@pytest.mark.parametrize(
    "script",
    [
        "new safehouse",
        "wait 1080",
        "wait 1080; undo",
        "wait 1080; undo; witness 3",
        "wait 1080; undo; witness 3; start; wait 200",
        "pursuer 7; witness 5; wait 490; undo; start",
        "pursuer 9; undo; start; wait 30; redo",
        "set witness=54 pursuer=39; wait 1800; undo; witness 1; solved yes",
    ],
)
def test_due_horns_replay_to_the_same_end(script):
    record = safehouse(script, "level=2").record()
    copy = replayed(record).record()
    assert (copy.state, copy.steps) == (record.state, record.steps)


def test_an_export_brings_its_own_book():
    book = {"hotel": {"task": 5}, "clues": {"victim": ['"Jo" #1', "Jörg", "c", "d", "e"]}}
    record = safehouse("task", book=book).record()
    copy = replayed(record, book={"hotel": {"lowest": -3}}).record()
    assert (copy.state, copy.data) == (record.state, record.data)


@pytest.mark.parametrize("change", [{"game": "elsewhere"}, {"options": {"level": 9}}, {"data": {}}])
def test_a_game_from_another_version_still_tells_its_moves(change):
    record = safehouse("witness 2; wait 130; lay").record()._replace(**change)
    assert after_the_data(record)[1:] == [
        "start",
        "witness 2",
        "pause",
        "skip 120",
        "horn",
        "skip 10",
        "lay",
        "start",
    ]


def test_skip_needs_a_pause_and_horn_needs_a_due_horn():
    game = safehouse()
    assert game.refused("skip 1") == "skip_needs_pause"
    assert game.refused("horn") == "no_horn_due"
    game.play("pause; skip 250").shows(due=2).play("horn").shows(phase="paused", due=1, pursuer=-8)
