from argparse import Namespace
from contextlib import suppress

from companion.cli import client
from companion.config import loader
from companion.devices.pico.install import install
from companion.errors import CompanionError


def main(arguments: Namespace) -> int:
    loaded = loader.load(arguments.config, arguments.state_dir)
    pico = loaded.settings.pico
    if pico.enabled:
        with suppress(client.NotRunning):
            client.ask(loaded.state_dir, "status")
            raise CompanionError(
                "The companion is running, and would get in the way. Stop it with `sudo systemctl stop "
                "table-companion`, or with q where it runs in a terminal. Its game is kept."
            )
    try:
        install(pico.port, lambda line: print(line, flush=True))
    except CompanionError as error:
        raise CompanionError(f"Pico: {error}") from error
    print(
        "The firmware answers.",
        "Start the companion." if pico.enabled else "Set pico.enabled = true to use it.",
    )
    return 0
