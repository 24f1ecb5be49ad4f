import shutil
from pathlib import Path

import pytest

from companion.engine.session import Session
from companion.games import GAMES
from companion.host.timers import SECOND, VirtualTime
from companion.storage import sqlite
from companion.storage.store import SqliteStore

BLUE_HIDES, BLUE_CATCHES = (47, "end hideout", "fault none"), (72, "end capture", "fault none")


@pytest.mark.parametrize(
    ("rounds", "played"),
    [([BLUE_HIDES], "0:47 (0:47)  unfinished"), ([BLUE_HIDES, BLUE_CATCHES], "1:59 (0:47, 1:12)  blue")],
)
def test_the_history_lists_each_rounds_time(companion, tmp_path, rounds, played):
    session, now = Session(GAMES["chase"], {}, {"peak_seconds": 90}), 0
    for seconds, *moves in rounds:
        session.start(now)
        now += seconds * SECOND
        for move in moves:
            session.move(session.game.parse(move.split()), now)
    store = SqliteStore(tmp_path / sqlite.FILE_NAME, VirtualTime(), print, print)
    session.id = store.new_id()
    store.worker.start()
    store.put(session.record(now))
    store.flush()
    store.worker.stop()
    store.worker.join(20)
    assert played in companion("history", "--state-dir", tmp_path)[1]


def test_the_history_replays_no_game(companion, tmp_path, monkeypatch):
    shutil.copy(Path(__file__).parents[2] / "stores/format-1-rounds.sqlite", tmp_path / sqlite.FILE_NAME)
    listed = companion("history", "--state-dir", tmp_path)
    monkeypatch.delattr(Session, "__init__")
    assert companion("history", "--state-dir", tmp_path) == listed
    assert "(0:47" in listed[1]
