import pytest

from tests.devices.speaker.room import Room
from tests.tape import Tape


@pytest.fixture
def room(tmp_path, monkeypatch):
    with Tape(tmp_path, monkeypatch) as tape:
        room = Room(tape, tmp_path)
        yield room
        room.daemon.stop()
