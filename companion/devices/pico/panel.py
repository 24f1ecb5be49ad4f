"""Carries what the Pico says from the link's thread to the table's."""

from functools import partial

from companion.engine.controls import Controls
from companion.host.timers import Callback, Timers

SOURCE = "pico"


class PicoPanel:
    def __init__(self, controls: Controls, timers: Timers, connected: Callback, lost: Callback) -> None:
        self._controls = controls
        self._hand_over = timers.hand_over
        self._connected = connected
        self._lost = lost

    def down(self, key: str, edge: int) -> None:
        self._hand_over(partial(self._controls.key_down, SOURCE, key, edge, times_holds=True))

    def held(self, key: str, duration: int) -> None:
        self._hand_over(partial(self._controls.key_held, SOURCE, key, duration))

    def up(self, key: str, duration: int) -> None:
        self._hand_over(partial(self._controls.key_up, SOURCE, key, duration))

    def connected(self) -> None:
        self._hand_over(self._connected)

    def lost(self) -> None:
        self._hand_over(partial(self._controls.keys_lost, SOURCE))
        self._hand_over(self._lost)
