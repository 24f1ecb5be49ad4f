import shutil
from pathlib import Path

import pytest

from companion.games import GAMES
from companion.table import database
from companion.table.play import Play
from companion.table.store import Store
from companion.table.timers import SECOND, VirtualTime

BLUE_HIDES, BLUE_CATCHES = (47, "end hideout", "fault none"), (72, "end capture", "fault none")


@pytest.mark.parametrize(
    ("rounds", "played"),
    [([BLUE_HIDES], "0:47 (0:47)  unfinished"), ([BLUE_HIDES, BLUE_CATCHES], "1:59 (0:47, 1:12)  blue")],
)
def test_the_history_lists_each_rounds_time(companion, tmp_path, rounds, played):
    play, now = Play(GAMES["chase"], {}, {"peak_seconds": 90}), 0
    for seconds, *moves in rounds:
        play.start(now)
        now += seconds * SECOND
        for move in moves:
            play.move(play.game.parse(move.split()), now)
    store = Store(tmp_path / database.FILE_NAME, VirtualTime(), print, print)
    play.id = store.new_id()
    store.worker.start()
    store.put(play.record(now))
    store.flush()
    store.worker.stop()
    store.worker.join(20)
    assert played in companion("history", "--state-dir", tmp_path)[1]


def test_the_history_replays_no_game(companion, tmp_path, monkeypatch):
    shutil.copy(Path(__file__).parents[2] / "stores/format-1-rounds.sqlite", tmp_path / database.FILE_NAME)
    listed = companion("history", "--state-dir", tmp_path)
    monkeypatch.delattr(Play, "__init__")
    assert companion("history", "--state-dir", tmp_path) == listed
    assert "(0:47" in listed[1]
