"""Stands in for MicroPython's `time`: it passes when a test says so, and wraps at 30 bits as on a Pico."""

import os

_PERIOD = 1 << 30
_granted = open("/dev/fd/" + os.getenv("GRANTED"), "rb")  # noqa: SIM115, PTH123
_used_up = open("/dev/fd/" + os.getenv("USED_UP"), "wb")  # noqa: SIM115, PTH123
_now = _until = int(os.getenv("TICKS"))


def ticks_ms():
    return _now % _PERIOD


def ticks_diff(later, earlier):
    return (later - earlier + _PERIOD // 2) % _PERIOD - _PERIOD // 2


def sleep_us(duration):
    pass


def sleep_ms(duration):
    global _now, _until
    if _now >= _until:
        _used_up.write(b".")
        _until += int(_granted.readline())
    _now += duration
