"""What holds for every game, however it is played."""

from hypothesis import given
from hypothesis import strategies as st

from companion.engine.session import Session
from companion.games import GAMES
from companion.sdk import Live
from tests.engine.test_export import replayed
from tests.play import Players
from tests.random_play import moments, scripts, seeded

any_script = st.sampled_from(list(GAMES)).flatmap(scripts)


@seeded
@given(any_script, st.integers(1, 6))
def test_undo_never_ends_a_game_and_redo_restores_it(script, depth):
    for game in moments(script):
        before, state, ran = game.record(), game.table.session.state, game.table.running
        undone = 0
        while undone < depth and not game.run("undo").refusal:
            assert game.state["phase"] != "over" or game.record().undone[-1].is_correction
            undone += 1
        game.play("redo;" * undone)
        if before.started and game.state["phase"] == "ready":  # a lap that had taken no time yet
            game.play("start; pause")
        if ran and not game.table.running:  # a horn was due on the way, and redo restarts no clock
            game.play("start")
        assert (game.record(), game.table.session.state) == (before, state)


@seeded
@given(any_script)
def test_a_refusal_changes_nothing(script):
    game = Players()
    for line in script:
        before = game.snapshot()
        # A chord is several presses, and only some may be refused.
        if game.run(line).refusal and not (line.startswith("key") and "+" in line):
            assert game.snapshot() == before, line


@seeded
@given(any_script)
def test_the_clock_only_goes_forwards_and_never_runs_past_a_horn(script):
    last = {}
    for game in moments(script):
        session, record = game.table.session, game.record()
        times = [step.at for step in record.steps] + [record.elapsed]
        assert times == sorted(times)
        # Undoing a lap's end also takes back the time of the laps after it.
        assert record.elapsed >= last.get(session, 0) or record.undone[-1].elapsed == last[session]
        last[session] = record.elapsed
        if game.table.running:
            assert isinstance(session.timing, Live)
            assert not session.horn_is_due(game.time.now())


@seeded
@given(any_script)
def test_an_export_replays_to_the_same_state(script):
    records = [game.record() for game in moments(script)]
    for record in records[::-8]:
        copy = replayed(record).record()
        assert (copy.state, copy.steps, copy.elapsed) == (record.state, record.steps, record.elapsed)


@seeded
@given(any_script)
def test_the_state_is_the_result_of_applying_the_history(script):
    for game in moments(script):
        restored = Session.restore(game.record(), GAMES)
        assert restored.state == game.table.session.state
        assert restored.log.corrections == game.table.session.log.corrections
        assert restored.log.undone == game.table.session.log.undone
