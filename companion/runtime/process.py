"""The daemon as a process: real time, one to a state directory, its signals and its terminal."""

import asyncio
import fcntl
import gc
import logging
import os
import signal
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

from companion.api.control import ControlSocket
from companion.api.web.invitation import Invitation
from companion.config.loader import Config
from companion.devices.terminal import tty
from companion.errors import CompanionError
from companion.host.timers import SECOND, Callback
from companion.host.worker import Worker
from companion.runtime import logs
from companion.runtime.daemon import Daemon
from companion.runtime.notify import Notifier

log = logging.getLogger(__name__)

LOG_BACKLOG = 256


class LoopTimers:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop

    def now(self) -> int:
        return time.monotonic_ns()

    def call_at(self, when: int, callback: Callback) -> Callback:
        return self._loop.call_at(when / SECOND, callback).cancel

    def hand_over(self, callback: Callback) -> None:
        with suppress(RuntimeError):  # a device may speak up after the loop has closed
            self._loop.call_soon_threadsafe(callback)


def run(config: Config) -> None:
    _claim(config.state_dir)
    if not asyncio.run(_serve(config)):
        os._exit(0)  # Python's own exit could wait for the device that hangs


def _claim(state_dir: Path) -> None:
    """The lock is on the folder itself, so it needs no room on the disk and ends with the process."""
    try:
        state_dir.mkdir(parents=True, exist_ok=True)
        fcntl.flock(os.open(state_dir, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise CompanionError(
            f"A companion is already running on {state_dir}. "
            "Use it with `companion status`, stop it, or name another --state-dir."
        ) from None
    except (FileExistsError, NotADirectoryError):
        raise CompanionError(f"{state_dir} is not a folder. Name one with --state-dir.") from None
    except OSError:
        pass  # a full or read-only disk: the store will say so, and play goes on


async def _serve(config: Config) -> bool:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as nohup leaves it
            loop.add_signal_handler(number, stopping.set)
    timers = LoopTimers(loop)
    systemd = Notifier(timers)
    daemon = Daemon(config, timers)
    invitation = Invitation(config.settings.web, config.state_dir)
    control = ControlSocket(daemon.port("control"), daemon.translator, config.state_dir, invitation)
    loop.set_exception_handler(partial(_report_bug, daemon))
    with ExitStack() as cleanup:
        if tty.is_interactive():
            # The screen is taken, so the log is printed once it has been given back.
            output = Worker("log", tty.Log(), lambda problem: None, LOG_BACKLOG)
            cleanup.callback(output.settle, 1)
            cleanup.callback(output.start)
            cleanup.enter_context(tty.single_keys())
            _attach_console(daemon, invitation, stopping.set)
        else:
            port = daemon.port("console")
            daemon.workers.append(output := Worker(port.name, tty.Log(), port.report, LOG_BACKLOG))
            port.on_events(partial(logs.log_events, translator=daemon.translator))
        logging.basicConfig(handlers=[logs.Handler(output.submit, daemon.table, invitation)], force=True)
        try:
            await control.open()
        except OSError as error:
            problem = f"{config.state_dir}: {error.strerror}. Check that the folder may be written to."
            daemon.port("control").report(problem)
        daemon.start()
        systemd.ready()
        gc.freeze()  # what lives now lives to the end, so no collection need stop a press to look at it
        web = asyncio.create_task(_serve_web(daemon, config, invitation))
        await stopping.wait()
        systemd.stopping()
        control.close()
        web.cancel()
        await asyncio.wait([web])
        return daemon.stop()


async def _serve_web(daemon: Daemon, config: Config, invitation: Invitation) -> None:
    port = daemon.port("web")

    def load() -> Callable[[], Awaitable[None]]:
        from companion.api.web.server import (
            WebServer,  # a Pi takes a while over this, and the keys work already
        )

        return WebServer(port, config, invitation).serve

    if config.settings.web.port:
        for _ in range(100):  # the keys first, but not for ever: a device may hang
            if all(worker.settle(0) for worker in daemon.workers):
                break
            await asyncio.sleep(0.03)
        try:
            serve = await asyncio.to_thread(load)
            await serve()
        except Exception as error:  # like any device, it must not stop the game
            log.exception("The web app has failed.")
            port.report(f"{type(error).__name__}: {error}. Install the companion again.")


def _attach_console(daemon: Daemon, invitation: Invitation, quit: Callback) -> None:
    from companion.devices.terminal.console import (
        Console,  # a box has no terminal, and starts sooner without this
    )

    console, loop = (
        Console(daemon.port("console"), daemon.translator, invitation, quit),
        asyncio.get_running_loop(),
    )
    daemon.workers.append(console.worker)
    loop.add_reader(tty.STDIN, console.read_keys)
    loop.add_signal_handler(signal.SIGWINCH, console.refresh)


def _report_bug(daemon: Daemon, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """In place of asyncio's own report, which shows a callback's arguments."""
    if error := context.get("exception"):
        log.error("A callback has failed.", exc_info=error)
        daemon.table.report_bug(error)
    else:
        log.error(context["message"])
