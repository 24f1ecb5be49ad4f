"""Hears presses on a set of pins, through the same driver that a game uses."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from companion.devices.buttons import ButtonSettings
from companion.devices.buttons.driver import Buttons
from companion.errors import CompanionError
from companion.host.timers import Timers


class Listener:
    def __init__(self, settings: ButtonSettings, pins: Iterable[int], timers: Timers, work_dir: Path) -> None:
        keys = {pin: key for key, pin in settings.pins.items()}
        self._pins = {keys.get(pin, f"spare pin {pin}"): pin for pin in pins}
        self._buttons = Buttons(replace(settings, pins=self._pins), timers, self._down, self._up, work_dir)
        self.configured = settings.pins
        self.held: set[int] = set()
        self.pressed: set[int] = set()
        """Every pin that has closed since `forget`."""
        self.failure = ""

    def open(self) -> None:
        try:
            self._buttons.open()
        except CompanionError as error:
            self.failure = str(error)

    def close(self) -> None:
        self._buttons.close()

    def contacts(self) -> dict[int, bool]:
        """For each pin that can be read, whether it is closed now."""
        return {self._pins[name]: closed for name, closed in self._buttons.contacts().items()}

    def forget(self) -> None:
        self.pressed.clear()

    def has_press(self) -> bool:
        """A press is whole once it is let go. Only then is it known whether a second pin came with it."""
        return bool(self.pressed) and not self.pressed & self.held

    def _down(self, name: str, edge: int) -> None:
        self.held.add(self._pins[name])
        self.pressed.add(self._pins[name])

    def _up(self, name: str) -> None:
        self.held.discard(self._pins[name])
