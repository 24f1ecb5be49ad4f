"""Tells systemd that the daemon is ready, still alive, and stopping. The protocol is sd_notify(3)."""

import os
import socket
from contextlib import suppress

from companion.host.timers import Alarm, Timers

FEEDS_PER_TIMEOUT = 3
_MICROSECOND = 1000


class Notifier:
    """Does nothing unless systemd listens. Make it before any thread starts: it edits the environment."""

    def __init__(self, timers: Timers) -> None:
        self._timers = timers
        # Taken out, or a program that we run would report in our name.
        self._address = os.environ.pop("NOTIFY_SOCKET", "")
        self._watchdog_timeout = _watchdog_timeout() if self._address else 0
        self._next_feed = Alarm(timers, self._feed)

    def ready(self) -> None:
        self._send(b"READY=1")
        if self._watchdog_timeout:
            self._feed()

    def stopping(self) -> None:
        self._next_feed.set(None)
        self._send(b"STOPPING=1")

    def _feed(self) -> None:
        """On the loop, never on a thread: a frozen table must starve the watchdog."""
        self._send(b"WATCHDOG=1")
        self._next_feed.set(self._timers.now() + self._watchdog_timeout // FEEDS_PER_TIMEOUT)

    def _send(self, message: bytes) -> None:
        if not self._address:
            return
        address = f"\0{self._address[1:]}" if self._address.startswith("@") else self._address
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
            sender.setblocking(False)  # a busy systemd must not delay the horn
            sender.sendto(message, address)


def _watchdog_timeout() -> int:
    """0 if there is no watchdog, or it watches another process."""
    microseconds, me = os.environ.get("WATCHDOG_USEC", ""), str(os.getpid())
    watched = os.environ.get("WATCHDOG_PID", me) == me
    return int(microseconds) * _MICROSECOND if watched and microseconds.isdecimal() else 0
