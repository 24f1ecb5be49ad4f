"""A pretend SPI bus, which reads the wire as a strip of LEDs would."""

import sys
from types import SimpleNamespace


class Wire:
    """Make this before the strip is opened, and set the strip's driver to neopixel_spi."""

    def __init__(self, monkeypatch, order="GRB", bit0=0xC0, bit1=0xF0):
        self.writes = []
        self.frequency = None
        self.locked = False
        self._order = order
        self._digits = {bit0: "0", bit1: "1"}
        self.board = SimpleNamespace(SPI=lambda: self)
        monkeypatch.setitem(sys.modules, "board", self.board)
        for name in ("SPI_BUFSIZE", "BLINKA_SKIP_DEPENDENCY_CHECK"):  # the strip sets these
            monkeypatch.setenv(name, "")

    def try_lock(self):
        assert not self.locked, "the library would wait for this lock for ever"
        self.locked = True
        return True

    def unlock(self):
        self.locked = False

    def configure(self, baudrate, polarity, phase):
        self.frequency = baudrate

    def write(self, data):
        assert self.locked
        self.writes.append(bytes(data))

    def leds(self, write=-1):
        """Each LED's (r, g, b), or (r, g, b, w), after gamma and dimming. By default, as last written."""
        bits = "".join(self._digits[byte] for byte in self.writes[write].strip(b"\0"))
        levels = [int(bits[start : start + 8], 2) for start in range(0, len(bits), 8)]
        width = len(self._order)
        channels = [levels[self._order.index(channel) :: width] for channel in "RGBW"[:width]]
        return list(zip(*channels, strict=True))
