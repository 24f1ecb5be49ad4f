"""The whole box: fingers on mock pins, the real libraries, the bytes on the wire and the recorded sound."""

import pytest

from companion.config import loader
from companion.host.timers import SECOND
from companion.runtime.daemon import Daemon
from companion.storage import sqlite
from tests.pins import Pins
from tests.tape import Tape
from tests.wire import Wire

DARK = (0, 0, 0)


class Box:
    def __init__(self, tmp_path, mocker, monkeypatch, tape):
        (tmp_path / "box.toml").write_text('strip.driver = "neopixel_spi"\nstate_dir = "state"')
        self.config = loader.load(tmp_path / "box.toml")
        self.time, self.tape = tape.time, tape
        self.keys, self.wire = Pins(mocker, self.time), Wire(monkeypatch)
        self.daemon = Daemon(self.config, self.time)
        tape.speaker = self.daemon.supervisor["speaker"].driver
        self.daemon.start()
        self.wait(1)

    def wait(self, seconds):
        self.time.advance(round(seconds * SECOND))
        assert self.daemon.supervisor.settle(20)
        self.time.advance(0)

    def press(self, *keys):
        for key in keys:
            self.keys.tap(key)
            self.wait(1)

    def listen(self):
        self.wait(0)
        self.tape.forget()

    def heard(self, *sounds):
        self.wait(0)
        return all(self.tape.find(sound) for sound in sounds)

    def state(self, *names):
        state = self.daemon.table.view()
        return tuple(state[name] for name in names)

    def witness_leds(self):
        return [led for led, (red, _, blue) in enumerate(self.wire.leds()[:42]) if blue > 100 and not red]

    def pursuer_leds(self):
        return [led for led, (red, *others) in enumerate(self.wire.leds()[:42]) if red and not any(others)]


@pytest.fixture
def box(tmp_path, mocker, monkeypatch):
    with Tape(tmp_path, monkeypatch) as tape:
        box = Box(tmp_path, mocker, monkeypatch, tape)
        yield box
        box.daemon.stop()


def test_level_2_from_the_menu_to_the_win(box):
    box.press("red2", "start")
    box.listen()
    box.wait(3)
    assert box.state("phase", "level") == ("running", 2)
    assert (box.pursuer_leds(), box.witness_leds()) == ([0], [18, 19])  # beside the first row's light
    assert DARK not in box.wire.leds()[45:]

    box.listen()
    box.press("blue4")  # stops on a pursuer symbol
    assert (box.pursuer_leds(), box.witness_leds()) == ([2], [26, 27])
    assert box.heard("witness", "pursuer")

    box.press("red5")  # a slip of the finger
    box.listen()
    box.press("undo")
    assert box.pursuer_leds() == [2]
    assert box.heard("undo")

    box.wait(100)
    box.listen()
    box.wait(8)
    assert box.heard("warning")
    assert not box.heard("horn")
    box.wait(10)
    assert box.heard("horn")
    assert box.pursuer_leds() == [4]
    assert [led == DARK for led in box.wire.leds()[58:]] == [False, True]

    box.press("blue5")
    box.listen()
    box.press("blue3")
    assert box.state("chapter", "witness", "pursuer") == (2, 11, 3)
    assert (box.pursuer_leds(), box.witness_leds()) == ([2], [18, 19])
    assert box.heard("page")

    box.keys.hold("white2", 1.2)  # the printed task
    box.listen()
    box.keys.hold("white2", 1.2)
    box.wait(1)
    assert box.state("witness") == (14,)
    assert box.heard("refusal")

    box.keys.down("white3")
    box.press("white1", "red2", "red1", "white2", "blue3")
    box.keys.up("white3")
    box.wait(1)
    assert box.state("clue", "open") == (7, 0)

    for row in "2345":
        box.keys.down("white3")
        box.press(f"red{row}", "blue1", "blue2", "blue4")
        box.listen()
        box.press("blue5")
        box.keys.up("white3")
    assert box.state("chips", "witness") == (["bbwbb"] * 5, 14)
    assert box.heard("chip", "solved")

    box.press("blue5", "blue3", *["blue5", "blue5", "blue1"] * 2, "blue5", "blue5")
    assert box.state("chapter", "witness", "pursuer") == (5, 54, 39)
    assert (box.pursuer_leds(), box.witness_leds()) == ([8], [39])

    box.listen()
    box.press("blue1")
    box.wait(5)
    assert box.state("phase", "result") == ("over", "won")
    assert all(green > red and green > blue for red, green, blue in box.wire.leds()[10:40])
    assert box.heard("win")

    assert not box.daemon.table.troubles
    assert box.daemon.stop()
    assert set(box.wire.leds()) == {DARK}


def test_the_disk_is_never_more_than_two_seconds_behind_the_clock(box):
    box.press("start")
    box.wait(3)
    for _ in range(12):
        box.wait(0.7)
        with sqlite.reading(box.config.state_dir / sqlite.FILE_NAME) as stored:
            assert box.daemon.table.session.clock.elapsed(box.time.now()) - stored.get(1).elapsed < 2 * SECOND
