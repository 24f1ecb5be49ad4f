import sys
from argparse import Namespace

from companion.cli import client
from companion.engine import script
from companion.errors import CompanionError
from companion.games import GAMES
from companion.storage import sqlite


def main(arguments: Namespace) -> int:
    folder = client.state_dir(arguments)
    with sqlite.reading(folder / sqlite.FILE_NAME) as reader:
        record = reader.get(arguments.id)
    if record is None:
        raise CompanionError(f"There is no game {arguments.id} in {folder}. `companion history` lists them.")
    if record.game not in GAMES:
        raise CompanionError(f"Game {record.id} is of {record.game!r}, which needs a newer companion.")
    if script.gives_secrets_away(record, GAMES) and not arguments.secrets:
        raise CompanionError(
            f"Game {record.id} is unfinished and has secrets. To see them anyway, add --secrets."
        )
    sys.stdout.buffer.writelines(f"{line}\n".encode() for line in script.export(record, GAMES))
    return 0
