"""Stands in for MicroPython's `machine`, and runs under it: a board whose contacts a test closes.

$BOARD is a folder. Its file `contacts` has a line for each closed switch: the pin that it pulls down, then
the row's pin that it leads to through a diode, if it doesn't lead to ground. What the firmware does with the
LEDs, the lamp and the watchdog is added to its file `log`.
"""

import os
import sys
import time

_FOLDER = os.getenv("BOARD")
_log = open(_FOLDER + "/log", "a")  # noqa: SIM115, PTH123
_switches = open(_FOLDER + "/contacts")  # noqa: SIM115, PTH123
_driven_low = set()
_contacts = {}
_read_at = None


def _note(*words):
    _log.write(" ".join(map(str, words)) + "\n")
    _log.flush()


def _closed_contacts():
    global _read_at
    if _read_at != (now := time.ticks_ms()):
        _read_at = now
        _contacts.clear()
        _switches.seek(0)
        for line in _switches.read(256).strip().splitlines():
            pin, *row = map(int, line.split())
            _contacts.setdefault(pin, []).append(row[0] if row else None)
    return _contacts


class Pin:
    IN, OUT, OPEN_DRAIN, PULL_UP = 0, 1, 2, 1

    def __init__(self, number, mode, pull=None, *, value=None):
        assert number == "LED" or 0 <= number < 30
        assert mode != Pin.IN or pull == Pin.PULL_UP, "this input floats"
        self.number, self.mode = number, mode
        if value is not None:
            self.value(value)

    def value(self, level=None):
        if level is None:
            for row in _closed_contacts().get(self.number, ()):
                if row is None or row in _driven_low:
                    return 0
            return 1
        if self.number == "LED":
            _note("lamp", int(level))
        (_driven_low.discard if level else _driven_low.add)(self.number)
        return None


class WDT:
    def __init__(self, *, timeout):
        _note("watchdog", timeout)
        self._timeout, self._fed_at = timeout, time.ticks_ms()

    def feed(self):
        now = time.ticks_ms()
        if time.ticks_diff(now, self._fed_at) > self._timeout:
            _note("starved")
        self._fed_at = now


def bitstream(pin, encoding, timing, levels):
    assert (pin.mode, encoding, len(timing)) == (Pin.OUT, 0, 4)
    _note("leds", pin.number, bytes(levels).hex())


def reset():
    _note("reset")
    sys.exit()
