"""The real daemon on mock pins. A key's name written to the pipe in $FINGER presses that key."""

import os
import sys
from pathlib import Path
from threading import Event, Thread

from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from companion.cli import main
from companion.devices.buttons import DEFAULT_PINS
from tests.pins import TAP_SECONDS, Switch


def finger():
    while True:
        for key in Path(os.environ["FINGER"]).read_text().split():
            pin, pause = Device.pin_factory.pin(DEFAULT_PINS[key]), Event().wait
            while pin.when_changed is None:  # the keys open on a thread of their own
                pause(TAP_SECONDS)
            for closed in (False, True, False):
                pin.move(closed)
                pause(TAP_SECONDS)


if __name__ == "__main__":
    os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
    Device.pin_factory = MockFactory(pin_class=Switch)
    Thread(target=finger, daemon=True).start()
    sys.exit(main())
