"""Notices a call that doesn't return. It sleeps while no calls are made."""

import threading
import time
from collections.abc import Callable


class Watchdog:
    """For one thread's calls. `bark` is called on another thread, and never after `end` has returned."""

    def __init__(self, name: str, bark: Callable[[], None]) -> None:
        self._bark = bark
        self._changed = threading.Condition(threading.Lock())
        self._deadline: float | None = None
        self._wakes_at: float | None = None
        self._barked = False
        self._stopped = False
        self._thread = threading.Thread(target=self._run, name=f"{name}-watchdog", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def begin(self, patience: float) -> None:
        with self._changed:
            self._deadline, self._barked = time.monotonic() + patience, False
            # Sixty frames a second must not wake a second thread sixty times.
            if self._wakes_at is None or self._wakes_at > self._deadline:
                self._changed.notify()

    def end(self) -> bool:
        """True if it has barked since `begin`."""
        with self._changed:
            self._deadline = None
            return self._barked

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()
        self._thread.join()

    def _run(self) -> None:
        with self._changed:
            while not self._stopped:
                now = time.monotonic()
                if self._deadline is not None and now >= self._deadline:
                    self._deadline, self._barked = None, True
                    self._bark()
                self._wakes_at = self._deadline
                self._changed.wait(None if self._wakes_at is None else self._wakes_at - now)
