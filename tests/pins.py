"""Fingers on gpiozero's mock pins: keys that bounce, in virtual time."""

from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPin

from companion.devices.buttons import DEFAULT_PINS
from companion.host.timers import MILLISECOND, SECOND

BOUNCE = (300_000, 1_200_000, 400_000, 2_100_000)
"""Nanoseconds between the five edges of one closing or opening."""

TAP_SECONDS = 0.08
REST = 50 * MILLISECOND


class Switch(MockPin):
    """A closed switch wins against the pull-up, which a plain MockPin doesn't know."""

    closed = False

    def drive_high(self):
        if not self.closed:
            super().drive_high()

    def move(self, closed):
        self.closed = closed
        if closed:
            self.drive_low()
        else:
            self.drive_high()


class Pins:
    """Make this before the buttons are opened. Everything it patches is put back after the test."""

    def __init__(self, mocker, time, wiring=DEFAULT_PINS):
        self._time = time
        self._wiring = wiring
        mocker.patch.dict("os.environ", GPIOZERO_PIN_FACTORY="mock")
        mocker.patch("gpiozero.pins.mock.monotonic", lambda: time.now() / SECOND)
        self.factory = MockFactory(pin_class=Switch)
        mocker.patch.object(Device, "pin_factory", self.factory)

    def pin(self, key):
        return self.factory.pin(self._wiring[key])

    def edge(self, key, closed):
        """One clean edge. No time passes, but the table sees it."""
        self.pin(key).move(closed)
        self._time.advance(0)

    def down(self, key):
        """Takes the 4 ms of its bounce."""
        self._bounce(key, closed=True)

    def up(self, key):
        """Takes 54 ms, by when the release has been reported."""
        self._bounce(key, closed=False)
        self._time.advance(REST)

    def hold(self, key, seconds):
        """`seconds` is from the first edge of the press to the first edge of the release."""
        self.down(key)
        self._time.advance(round(seconds * SECOND) - sum(BOUNCE))
        self.up(key)

    def tap(self, key):
        self.hold(key, TAP_SECONDS)

    def _bounce(self, key, closed):
        self.edge(key, closed)
        for gap in BOUNCE:
            self._time.advance(gap)
            closed = not closed
            self.edge(key, closed)
