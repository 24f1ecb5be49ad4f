"""One figure in motion: where it is on its way to its field, and how bright in its pulse."""

import math

from companion.host.timers import MILLISECOND, SECOND
from companion.sdk.scene import Figure

STEP = 120 * MILLISECOND
TURN = 180 * MILLISECOND  # so that a move and its undo, however fast, flash under three times a second
MAX_PULSES_PER_SECOND = 3
_DIMMEST = 0.45


class Walk:
    def __init__(self, figure: Figure, now: int) -> None:
        self.route = figure.route
        self.field = figure.field
        self._goal = figure.field
        self._heading = 0
        self._next_step = self._seen = now
        self._pulses = 0.0

    @property
    def moving(self) -> bool:
        return self.field != self._goal

    @property
    def brightness(self) -> float:
        return _DIMMEST + (1 - _DIMMEST) * (1 + math.cos(math.tau * self._pulses)) / 2

    def follow(self, figure: Figure, now: int) -> None:
        if figure.field != self._goal:
            heading = 1 if figure.field > self.field else -1
            if heading == -self._heading:
                self._next_step = max(now, self._next_step - STEP + TURN)
            elif not self.moving:
                self._next_step = now  # the first step answers the press
            self._goal, self._heading = figure.field, heading
        while self.moving and self._next_step <= now:
            self.field += self._heading
            self._next_step += STEP
        # Adding up keeps the pulse smooth when its rate changes.
        rate = min(figure.pulses_per_second, MAX_PULSES_PER_SECOND)
        self._pulses = self._pulses + rate * (now - self._seen) / SECOND if rate else 0
        self._seen = now
