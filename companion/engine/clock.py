"""The game clock: monotonic time since the start, less the pauses. Nothing ticks, so nothing drifts."""


class Clock:
    def __init__(self, elapsed: int = 0, *, started: bool = False) -> None:
        self.started = started
        self.banked = elapsed
        """The reading when it last started or stopped."""
        self._since: int | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    def elapsed(self, now: int) -> int:
        return self.banked if self._since is None else self.banked + now - self._since

    def when(self, reading: int | None) -> int | None:
        """The instant at which it will show that reading, if it is on its way there."""
        return None if self._since is None or reading is None else self._since + reading - self.banked

    def start(self, now: int) -> None:
        self.started = True
        self._since = now

    def stop(self, reading: int) -> None:
        self.banked = reading
        self._since = None
