"""Every sample store opens whole, as an owner's would after an upgrade."""

import shutil
from pathlib import Path

import pytest

from companion.games import GAMES
from companion.table import database
from companion.table.play import Play

SAMPLES = sorted(Path(__file__).parents[1].glob("stores/*.sqlite"))


def games_in(sample, tmp_path):
    with database.reading(Path(shutil.copy(sample, tmp_path))) as reader:
        return [reader.get(record.id) for record in reader.summaries()[::-1]]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_each_game_comes_back_as_it_was_stored(sample, tmp_path):
    records = games_in(sample, tmp_path)
    assert len(records) == 3
    for record in records:
        play = Play.restore(record, GAMES)
        assert record.state.items() <= play.view(0, "all").items()
        assert (tuple(play.history.steps), tuple(play.history.undone)) == (record.steps, record.undone)


def test_the_samples_hold_every_game(tmp_path):
    assert {record.game for sample in SAMPLES for record in games_in(sample, tmp_path)} == set(GAMES)
