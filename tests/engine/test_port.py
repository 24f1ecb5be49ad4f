"""What every device may rely on."""

from companion.engine.port import TablePort
from companion.host.timers import SECOND
from tests.play import safehouse
from tests.storage.test_store import slow_disk, switched_on


def test_reading_changes_nothing_even_when_a_horn_is_overdue(monkeypatch):
    game = safehouse(options="interval=5")
    game.heard()
    monkeypatch.setattr(game.time, "now", lambda: 6 * SECOND)  # the loop is late
    table, revision = TablePort("web", game.controls).snapshot(), game.table.revision
    assert (table.view()["pursuer"], table.view()["due"], table.elapsed) == (-9, 0, 5 * SECOND - 1)
    assert table.heading() and table.standing() and table.legend() and table.game("table")
    assert (game.heard(), game.table.session.log.steps, game.table.revision) == ([], [], revision)


def test_a_closed_port_hears_nothing_more():
    game, heard = safehouse(), []
    port = TablePort("lamp", game.controls)
    leave = port.on_events(heard.extend)
    port.run("witness 2")
    port.close()
    leave()
    game.play("pursuer 1")
    assert [event.id for event in heard] == ["safehouse.witness_moved"]


def test_the_game_pauses_when_the_last_keys_are_lost():
    game = safehouse()
    pad, pico, grid = (TablePort(name, game.controls) for name in ("pad", "pico", "grid"))
    pad.keys_found(), pico.keys_found()
    pico.keys_lost(), grid.keys_lost()
    game.shows(phase="running")
    pad.keys_lost()
    assert "panel_lost" in game.shows(phase="paused").heard()


def test_a_note_reaches_the_disk_in_one_write_with_its_command_or_not_at_all(tmp_path, mocker):
    with switched_on(tmp_path / "games.sqlite") as box:
        box.play("new safehouse; start; witness 2").stored()
        port, submit = TablePort("web", box.controls), mocker.spy(box.store.worker, "submit")
        assert port.run("redo", notes={"tap": 1}).refusal
        port.run("key undo", notes={"tap": 2})
        ((batch,),) = [call.args for call in submit.call_args_list]
        assert (batch.notes["tap"], batch.games[1].steps) == (2, ())


def test_a_note_waits_for_a_command_that_waits_for_the_disk(tmp_path):
    with switched_on(tmp_path / "games.sqlite") as box:
        box.play("new safehouse; start; lay; new chase").stored()
        for game_id in (1, 7):
            with slow_disk(box):
                later = TablePort("web", box.controls).run(f"resume {game_id}", notes={"tap": game_id}).later
                assert box.store.notes.get("tap") != game_id
            box.once_read(later)
        assert box.store.notes["tap"] == 1
