"""The terminal, as a full screen or as a plain log. Both are written by a worker, since either can stall."""

import codecs
import os
import sys
import termios
from collections.abc import Iterator
from contextlib import contextmanager, suppress

STDIN, STDOUT = 0, 1

_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l"  # a screen of our own, no cursor, no wrapping
_LEAVE = "\x1b[?7h\x1b[?25h\x1b[?1049l"
_LOCAL_FLAGS, _INPUT_FLAGS, _SPECIAL_KEYS = 3, 0, 6


def is_interactive() -> bool:
    if not (os.isatty(STDIN) and os.isatty(STDOUT)) or os.environ.get("TERM") == "dumb":
        return False
    try:
        return os.tcgetpgrp(STDIN) == os.getpgrp()  # a job in the background must leave the terminal alone
    except OSError:
        return True


def size() -> tuple[int, int]:
    with suppress(OSError):
        columns, rows = os.get_terminal_size(STDOUT)
        return columns or 80, rows or 24
    return 80, 24


@contextmanager
def single_keys() -> Iterator[None]:
    """Keys arrive as they are typed, unseen. Ctrl+C still ends the program; no other key freezes it."""
    before, mode = termios.tcgetattr(STDIN), termios.tcgetattr(STDIN)
    mode[_LOCAL_FLAGS] &= ~(termios.ICANON | termios.ECHO)
    mode[_INPUT_FLAGS] &= ~termios.IXON
    special, disabled = mode[_SPECIAL_KEYS], os.fpathconf(STDIN, "PC_VDISABLE")
    special[termios.VMIN], special[termios.VTIME] = 1, 0
    special[termios.VSUSP] = special[termios.VQUIT] = disabled
    termios.tcsetattr(STDIN, termios.TCSANOW, mode)
    try:
        yield
    finally:
        with suppress(termios.error):  # the window may be gone
            termios.tcsetattr(STDIN, termios.TCSANOW, before)


class Input:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")

    def read(self) -> str | None:
        """What has been typed, or None once the terminal is gone."""
        with suppress(OSError):
            if raw := os.read(STDIN, 4096):
                return self._decoder.decode(raw)
        return None


class FullScreen:
    def __init__(self) -> None:
        self._shown: object = None

    def open(self) -> None:
        self._shown = None
        _write(_ENTER)

    def handle(self, rows: list[str]) -> None:
        # Every row, not only those that changed: a library's stray message may have scrolled the screen.
        if self._shown != (rows, size()):
            self._shown = rows, size()
            _write("\x1b[H" + "\x1b[K\r\n".join(rows) + "\x1b[J")

    def close(self) -> None:
        _write(_LEAVE)


class Log:
    def open(self) -> None:
        """Standard output is open already."""

    def handle(self, line: str) -> None:
        _write(f"{line}\n")

    def close(self) -> None:
        """It is not ours to close."""


def _write(text: str) -> None:
    # Not through sys.stdout, whose lock a stalled thread would still hold at exit.
    data = text.encode(sys.stdout.encoding if sys.stdout else "utf-8", errors="replace")
    while data:
        data = data[os.write(STDOUT, data) :]
