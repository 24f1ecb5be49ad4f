"""The selftest from beginning to end."""

import fcntl
import os
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.config import writer
from companion.devices.bench import Bench
from companion.devices.buttons import driver as buttons
from companion.devices.buttons import selftest as keys
from companion.devices.buttons.listener import Listener
from companion.devices.findings import count_problems, tally
from companion.devices.pico import selftest as pico
from companion.devices.speaker import selftest as horn
from companion.devices.strip import selftest as strip
from companion.errors import CompanionError
from companion.host.system import SERVICE

_STOP_IT = (
    f"Stop it with `sudo systemctl stop {SERVICE}`, or with q where it runs in a terminal. "
    "Its game is kept. Then run the selftest again."
)


def run(bench: Bench, file: Path) -> int:
    """Returns the number of problems. `file` is where what is learnt goes."""
    say = bench.builder.say
    try:
        with ExitStack() as cleanup:
            _keep_the_daemon_out(bench, cleanup)
            if bench.learning:
                writer.check_writable(file)
            listener = _listen(bench, cleanup)
            say("Answer with a letter and Enter. Ctrl+C stops, and changes nothing.")
            strip.run(bench)
            horn.run(bench)
            has_pico = bench.box.settings.pico.enabled
            if listener or not has_pico:
                keys.run(bench, listener)
            if has_pico:
                pico.run(bench)
    except KeyboardInterrupt:
        say("\nStopped. The config is unchanged.")
        if bench.changes:
            say(f"Learnt so far, for {file}:\n\n{writer.as_toml(bench.changes)}")
        raise
    problems = count_problems(bench.findings)
    say("\n".join(["\nIn all", *map(str, bench.findings), "", tally(problems)]))
    if bench.learning:
        _save(bench, file)
    if bench.box.system.service:
        say(f"Start the companion again with `sudo systemctl start {SERVICE}`.")
    return problems


def _keep_the_daemon_out(bench: Bench, cleanup: ExitStack) -> None:
    running = CompanionError(f"The companion is running, and holds the pins and the speaker. {_STOP_IT}")
    if bench.box.system.service.get("ActiveState") in ("active", "activating", "reloading"):
        raise running
    try:
        # Never made here: under sudo it would be root's, and the daemon couldn't write to it.
        folder = os.open(bench.box.state_dir, os.O_RDONLY | os.O_DIRECTORY)
        cleanup.callback(os.close, folder)
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise running from None
    except OSError:
        pass  # if a daemon runs all the same, its pins will be busy


def _listen(bench: Bench, cleanup: ExitStack) -> Listener | None:
    """Before the strip is lit, since busy pins are the only sign of a daemon on another folder."""
    settings = bench.box.settings.buttons
    if not buttons.wanted(settings):
        return None
    work_dir = Path(cleanup.enter_context(TemporaryDirectory()))  # for lgpio's FIFO
    pins = keys.pins_to_watch(bench.box, bench.learning)
    listener = cleanup.enter_context(closing(Listener(settings, pins, bench.builder.timers, work_dir)))
    listener.open()
    ours = set(settings.pins.values()) & set(pins)
    if "busy" in listener.failure and ours and not ours & listener.contacts().keys():
        raise CompanionError(
            f"Another program holds the keys' pins; `gpioinfo` names it. Is it a companion? {_STOP_IT}"
        )
    return listener


def _save(bench: Bench, file: Path) -> None:
    say = bench.builder.say
    if not bench.changes:
        say("The config needs no change.")
        return
    say(f"\nLearnt:\n\n{writer.as_toml(bench.changes)}\n")
    try:
        backup = writer.save(file, bench.changes)
    except CompanionError as error:
        raise CompanionError(f"{error} Put the lines above into {file} by hand.") from None
    say(f"Written to {file}." + (f" The old one is {backup}." if backup else ""))
