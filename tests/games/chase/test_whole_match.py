"""A match from the panel alone: fingers on mock pins, the bytes on the wire and the recorded sound."""

from tests.games.chase.match import wins
from tests.runtime.test_whole_game import DARK, box

__all__ = ["box"]


def photo_finish(box, mocker, first, second):
    """Two edges 2 ms apart, which the pin library reports in the wrong order."""
    now = box.time.now() / 1e9
    for key, edge in (second, now), (first, now - 0.002):
        ticks = mocker.patch("gpiozero.pins.mock.monotonic", return_value=edge)
        box.keys.edge(key, closed=True)
        mocker.stop(ticks)
    box.wait(0.1)
    box.keys.up(first)
    box.keys.up(second)
    box.wait(1)


def markers(box):
    return "".join("." if led == DARK else "o" for led in box.wire.leds()[45:])


def test_a_match_from_the_menu_to_the_win(box, mocker):
    said = []
    box.daemon.table.events.subscribe(lambda events: said.extend(box.daemon.translator.lines(events)))
    box.press("blue2", "red2", "start")
    box.wait(3)
    assert box.state("game", "phase", "fugitive") == ("chase", "running", 2)
    before = box.wire.leds()
    box.listen()
    box.wait(1)
    assert box.wire.leds()[:42] != before[:42]

    photo_finish(box, mocker, "blue1", "red1")
    assert box.state("phase", "ending") == ("checking", "capture")
    assert "By 2 milliseconds." in said
    box.press("red4", "white2", "undo", "white3")  # a late slap, a wrong answer, and the right one
    assert box.heard("horn")
    assert box.state("phase", "wins") == ("ready", wins(red=(1, 0)))
    assert markers(box) == ".......o.....oo"

    box.press("start")
    box.wait(3)
    box.keys.hold("white3", 1.2)
    box.wait(1)
    box.listen()
    box.press("white2")
    box.wait(4)
    assert box.state("phase", "winner", "wins") == ("over", 2, wins(red=(1, 1)))
    assert box.heard("win")
    assert markers(box) == ".......o...o.oo"
