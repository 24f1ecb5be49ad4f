"""The real daemon, gpiozero and lgpio, over a pretend GPIO chip."""

import fcntl
import os
import signal
import sys

import pytest

from companion.devices.buttons import DEFAULT_PINS as PINS
from companion.host.system import System
from companion.host.timers import MILLISECOND
from tests.devices.buttons.gpiochip import PI_4, PI_5, chip, gpiochip_library
from tests.processes import free_port

__all__ = ["chip", "gpiochip_library"]

CONFIG = 'buttons.driver = "lgpio"\nstrip.driver = "off"\nsound.enabled = false\n'


@pytest.fixture
def boot(daemons, chip):
    """A game with no clock, so that only keys move the figures."""

    def boot(without=None):
        daemon = daemons(config=CONFIG, env=os.environ | chip.environment)
        chip.wait_until_listening(set(PINS.values()) - {without})
        daemon.send("new safehouse timer=off", "start")
        return daemon

    return boot


def steps_heard(daemon, chip):
    """The pursuer's steps so far. Edges arrive in order, so once blue2 is heard, all before it have been."""
    chip.tap(PINS["blue2"])
    daemon.wait_for("Witness +2")
    return daemon.log.count("Pursuer +1")


@pytest.mark.parametrize("chip", [PI_4, PI_5], ids=["Pi 4", "Pi 5"], indirect=True)
def test_a_bouncing_press_counts_once(boot, chip):
    daemon = boot()
    before = daemon.state()["pursuer"]
    chip.tap(PINS["red1"])
    assert steps_heard(daemon, chip) == 1
    assert daemon.state()["pursuer"] == before + 1
    assert daemon.send("status")["troubles"] == {}


def test_a_worn_key_that_chatters_past_the_glitch_filter_counts_once(boot, chip):
    daemon = boot()
    chip.tap(PINS["red1"], bounce=[gap * MILLISECOND for gap in (3, 8, 2, 15, 4, 5)])
    assert steps_heard(daemon, chip) == 1


def test_every_quick_tap_counts(boot, chip):
    daemon = boot()
    chip.tap(PINS["red1"], down=10 * MILLISECOND, times=6)
    assert steps_heard(daemon, chip) == 6


def test_a_spike_is_no_press(boot, chip):
    daemon = boot()
    chip.tap(PINS["red1"], down=MILLISECOND // 5, bounce=(), times=3)
    assert steps_heard(daemon, chip) == 0


def test_a_key_that_sticks_counts_once_and_the_others_play_on(boot, chip):
    daemon = boot()
    chip.move(PINS["red1"], closed=True)
    assert steps_heard(daemon, chip) == 1
    chip.move(PINS["red1"], closed=False)
    chip.tap(PINS["red1"])
    chip.tap(PINS["red2"])
    assert daemon.wait_for("Pursuer +2").log.count("Pursuer +1") == 2


def test_keys_stuck_since_boot_do_nothing_until_they_are_freed_and_pressed(boot, chip):
    for key in ("red1", "white3", "undo"):  # a move, the key for chords, and one that acts on release
        chip.jam(PINS[key])
    daemon = boot()
    assert steps_heard(daemon, chip) == 0
    for key in ("red1", "white3", "undo"):
        chip.move(PINS[key], closed=False)
    chip.tap(PINS["red1"])
    daemon.wait_for("Pursuer +1")
    assert daemon.state()["witness"] == 2


def test_a_pin_held_elsewhere_is_named_and_picked_up_once_it_is_free(boot, chip):
    fcntl.flock(chip.lines[PINS["red1"]], fcntl.LOCK_EX)
    daemon = boot(without=PINS["red1"])
    daemon.wait_for("can't read red1 (GPIO5): GPIO busy")
    assert steps_heard(daemon, chip) == 0
    fcntl.flock(chip.lines[PINS["red1"]], fcntl.LOCK_UN)
    daemon.wait_for("Keys: working again.")
    chip.tap(PINS["red1"])
    daemon.wait_for("Pursuer +1")


def test_the_doctor_leaves_a_running_daemon_its_keys(boot, chip, mocker):
    daemon = boot()
    fifo = daemon.state_dir / ".lgd-nfy0"
    mocker.patch.dict("os.environ", LG_WD=str(daemon.state_dir))
    before = fifo.stat()
    assert System().failure_of("from lgpio import gpiochip_open") is None
    assert (fifo.stat().st_ino, fifo.stat().st_ctime_ns) == (before.st_ino, before.st_ctime_ns)
    assert steps_heard(daemon, chip) == 0


def test_it_stops_cleanly_and_the_next_one_hears(boot, chip):
    assert boot().end(signal.SIGTERM) == 0
    daemon = boot()
    chip.tap(PINS["red1"])
    assert steps_heard(daemon, chip) == 1


AUDITED = """
import sys, threading, types
from companion.cli import main

def audit(event, arguments):
    if event in ("os.chdir", "os.putenv", "os.unsetenv"):
        others = set(threading.enumerate()) - {threading.main_thread()}
        leaving_lgpios_folder = event == "os.chdir" and {type(t).__module__ for t in others} == {"lgpio"}
        print("UNSAFE" if others and not leaving_lgpios_folder else "safe", event, arguments[0], flush=True)

sys.addaudithook(audit)
bus = types.SimpleNamespace(try_lock=bool, unlock=bool, configure=dict, write=len)
sys.modules["board"] = types.SimpleNamespace(SPI=lambda: bus)
main()
"""


def test_the_environment_and_the_working_directory_change_only_before_threads_start(daemons, chip):
    daemon = daemons(
        config='buttons.driver = "lgpio"\nstrip.driver = "neopixel_spi"\nsound.card = "Box"\n',
        port=(port := free_port()),
        program=(sys.executable, "-c", AUDITED),
        env=os.environ | chip.environment | {"DISPLAY": ""},
    )
    daemon.wait_for(f":{port}/")  # the web comes after the devices
    assert daemon.send("status")["troubles"] == {}
    assert daemon.end(signal.SIGTERM) == 0
    assert "UNSAFE" not in daemon.log
    for change in (f"os.chdir {daemon.state_dir}", "os.putenv b'SPI_BUFSIZE'", "os.putenv b'AUDIODEV'"):
        assert f"safe {change}" in daemon.log
