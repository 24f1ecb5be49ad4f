"""Talking with the builder in plain lines, while the keys are listened to."""

import asyncio
import os
import signal
import termios
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from companion.errors import CompanionError
from companion.host import tty
from companion.host.timers import LoopTimers, Timers

GLANCE_SECONDS = 0.02


class Dialogue(ABC):
    timers: Timers

    @abstractmethod
    def say(self, text: str) -> None: ...

    @abstractmethod
    def wait(self, prompt: str, done: Callable[[], bool] = lambda: False) -> str | None:
        """The line that is typed, in lower case, or None if `done` comes true first."""

    def choose(self, question: str, *answers: str) -> str:
        """One of `answers`, each of which may be cut short."""
        menu = ", ".join(f"[{answer[0]}]{answer[1:]}" for answer in answers)
        prompt = f"{question}\n  {menu}: "
        while True:
            typed = self.wait(prompt)
            if typed and (fitting := [answer for answer in answers if answer.startswith(typed)]):
                return fitting[0]
            prompt = f"  Type one letter, then Enter. {menu}: "


class OnTerminal(Dialogue):
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.timers = LoopTimers(loop)
        self._loop = loop
        self._input = tty.Input()
        self._typed: str | None = ""
        loop.add_reader(tty.STDIN, self._read)

    def say(self, text: str, end: str = "\n") -> None:
        with suppress(OSError):  # the connection may have dropped
            print(text, end=end, flush=True)

    def wait(self, prompt: str, done: Callable[[], bool] = lambda: False) -> str | None:
        with suppress(termios.error):  # an Enter too many must not answer the next question
            termios.tcflush(tty.STDIN, termios.TCIFLUSH)
        self._typed = ""
        self.say(prompt, end="")
        while not done():
            self._loop.call_later(GLANCE_SECONDS, self._loop.stop)
            self._loop.run_forever()
            if self._typed is None:
                raise KeyboardInterrupt
            if "\n" in self._typed:
                return self._typed.partition("\n")[0].strip().lower()
        self.say("")
        return None

    def _read(self) -> None:
        more = self._input.read()
        self._typed = None if more is None or self._typed is None else self._typed + more


@contextmanager
def on_terminal() -> Iterator[Dialogue]:
    """Ctrl+D, a dropped connection and SIGTERM all end it as Ctrl+C does, so the strip is left dark."""
    if not os.isatty(tty.STDIN):
        raise CompanionError(
            "The selftest asks questions, so it needs a terminal. Log in first, or use `ssh -t`. "
            "`companion doctor` needs none."
        )
    endings = (signal.SIGTERM, signal.SIGHUP)
    before = {number: signal.signal(number, signal.default_int_handler) for number in endings}
    try:
        with closing(asyncio.new_event_loop()) as loop:
            yield OnTerminal(loop)
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
