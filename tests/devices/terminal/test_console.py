"""`companion run` on a pseudo-terminal, read by a terminal emulator."""

import re
import signal
import termios

import pytest

from companion.devices.terminal.keyboard import QUIT, Keyboard


def test_a_game_is_played_from_the_keyboard(terminals):
    terminal = terminals(COLORTERM="truecolor")
    terminal.wait_for("Safehouse: level 1. Press start to play.")
    terminal.wait_for("space play")
    terminal.type(":new safehouse level=2\r:start\r5s")
    terminal.wait_for("Witness on 5, pursuer 7 before 0.")
    terminal.wait_until(lambda: terminal.screen.display[3].find("W") == 1 + 2 * 14)
    terminal.wait_until(lambda: terminal.screen.buffer[2][1 + 2 * 14].fg == "006eff")
    terminal.type("c24")
    terminal.wait_for("Victim 4 is ruled out")
    terminal.wait_for("Victim (1 2 3 5)")
    terminal.wait_for("c j clue: blue 1–5, red 6–10")
    terminal.type("cjs")
    terminal.wait_for("Clue 7 is on top")
    terminal.type(":witnes 2\r")
    terminal.wait_for("Did you mean 'witness'?")
    terminal.type(" ")
    terminal.wait_for("Safehouse · Paused")


@pytest.mark.parametrize("ending", ["q", signal.SIGINT, signal.SIGTERM])
def test_the_terminal_is_left_as_it_was_found(terminals, ending):
    terminal = terminals()
    terminal.wait_for("Menu")
    assert termios.tcgetattr(terminal.slave) != terminal.mode_before
    terminal.type("q") if ending == "q" else terminal.process.send_signal(ending)
    terminal.wait_until(lambda: terminal.raw.endswith(b"\x1b[?1049l"))
    assert terminal.process.wait(20) == 0
    assert termios.tcgetattr(terminal.slave) == terminal.mode_before
    assert not terminal.screen.cursor.hidden


def test_no_color_draws_the_strip_in_shades_and_letters(terminals):
    terminal = terminals(NO_COLOR="1")
    terminal.wait_for("Menu")
    terminal.type(":new safehouse\r")
    terminal.wait_for("PP WW * * * |")
    assert "██" in terminal.screen.display[2]
    assert not re.search(rb"\x1b\[[0-9;]*m", terminal.raw)


def test_a_small_terminal_still_shows_the_chase(terminals):
    terminal = terminals(columns=40, rows=12)
    terminal.wait_for("Menu")
    terminal.type(":new safehouse\r")
    terminal.wait_for("Witness on 0")
    assert "Safehouse · Ready" in terminal.screen.display[0]


@pytest.mark.parametrize(
    ("typed", "commands"),
    [
        ("3g ", ["key blue3", "key red5", "key start"]),
        ("jJuUm", ["key white1", "hold white1", "key undo", "hold undo", "hold start"]),
        ("A", ["key red1"]),
        ("bu1", ["key white3+undo", "key undo", "key blue1"]),
        ("c24cs4", ["key white3+red2+blue4"] * 2),
        ("cj3cjsck5", ["key white3+white1+blue3", "key white3+white1+red2", "key white3+white2+blue5"]),
        ("c2k4", ["key white3+red2+white2+blue4"]),
        ("c2x1", ["key blue1"]),
        (":lax\x7fy\r", ["lay"]),
        (":undo\x1b1", ["key blue1"]),
        ("\x1b[A\x1b[15~\x1bOS\x1b[1;5D", []),
        ("q", [QUIT]),
    ],
)
def test_what_is_typed_becomes_commands(typed, commands):
    assert Keyboard().commands(typed, "white3") == commands


def test_the_guided_game_is_offered_and_shows_each_task_with_its_key(terminals):
    terminal = terminals()
    terminal.wait_for("Press white 2 for a guided")
    terminal.wait_for("k guided game")
    terminal.type("k")
    terminal.wait_for("Press start.")
    terminal.wait_for("space press this now")
    terminal.type(" ")
    terminal.wait_for("3 press this now")
    terminal.type("a")
    terminal.wait_for("Not that one.")
    terminal.type("j")
    terminal.wait_for("The guided game is over.")
