"""One footfall for each field that a figure walks on the strip, at the same instant."""

from collections.abc import Callable

from companion.host.timers import Alarm, Timers
from companion.presentation.walk import STEP


class Footsteps:
    def __init__(self, timers: Timers, sound: Callable[[], None]) -> None:
        self._timers = timers
        self._sound = sound
        self._left = self._next = 0
        self._alarm = Alarm(timers, self._step)

    def walk(self, fields: int) -> None:
        """Fields that come in mid-walk are added to it."""
        walking, self._left = self._left, self._left + fields
        if fields and not walking:
            self._next = self._timers.now()
            self._step()

    def stop(self) -> None:
        self._left = 0
        self._alarm.set(None)

    def _step(self) -> None:
        self._sound()
        self._left -= 1
        self._next += STEP
        self._alarm.set(self._next if self._left else None)
