import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from companion import config
from companion.cli import FAILED, REFUSED, complain
from companion.errors import CompanionError
from companion.files import read_stream, read_text
from companion.games import GAMES
from companion.table.events import Event, Malformed
from companion.table.script import ScriptPlayer
from companion.table.table import Table
from companion.table.wording import Wording, clock_face


def main(arguments: Namespace) -> int:
    loaded = config.load(arguments.config)
    wording, worst = Wording(GAMES, loaded.language), 0
    for file in arguments.files:
        player = ScriptPlayer(GAMES, loaded.data, loaded.settings.menu.game, loaded.settings.menu.entry)
        table = player.table
        refused: list[int] = []
        if not arguments.json:
            table.events.subscribe(partial(_narrate, table, wording))
            if len(arguments.files) > 1:
                print(f"== {file}")
        try:
            _play(player, file, wording, refused)
        except CompanionError as error:
            complain(str(error))
            worst = FAILED
        worst = max(worst, REFUSED if refused else 0)
        if arguments.json:
            print(json.dumps(table.view("all") | {"refused": refused}))
        elif table.play and table.play.phase != "over":
            now = player.time.now()
            table.announce(
                Event("script_ends"), *table.play.game.standing(table.play.state, table.play.reading(now))
            )
    return worst


def _play(player: ScriptPlayer, file: str, wording: Wording, refused: list[int]) -> None:
    name = "<stdin>" if file == "-" else file
    text = read_stream(sys.stdin.buffer, name) if file == "-" else read_text(Path(file))
    for number, line in enumerate(text.split("\n"), 1):
        try:
            refusal = player.run(line).refusal
        except Malformed as malformed:
            raise CompanionError(f"{name}, line {number}: {wording.say(malformed.why)}") from None
        if refusal:
            refused.append(number)
            complain(f"{name}, line {number}: {wording.say(Event('refused', why=refusal))}")


def _narrate(table: Table, wording: Wording, events: Sequence[Event]) -> None:
    # Refusals are told with their line number instead.
    if lines := wording.lines((event for event in events if event.id not in ("refused", "ignored")), "all"):
        elapsed = table.play.clock.elapsed(table.now) if table.play else 0
        print(f"{clock_face(elapsed):>6}  {' '.join(lines)}")
