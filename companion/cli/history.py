import time
from argparse import Namespace
from collections import defaultdict

from companion.cli import client
from companion.cli.words import language, texts_in
from companion.games import GAMES
from companion.table import database
from companion.table.laps import lap_times
from companion.table.names import printable
from companion.table.options import write_options
from companion.table.wording import clock_face


def main(arguments: Namespace) -> int:
    folder, texts = client.state_dir(arguments), texts_in(language(arguments.config))["history"]
    with database.reading(folder / database.FILE_NAME) as reader:
        records, laps = reader.summaries()[::-1], _laps(reader)
    if not records:
        print(texts["empty"].format(folder=folder))
        return 0
    rows = [
        texts["columns"].split(),
        *(_row(record, laps.get(record.id, []), texts["unfinished"]) for record in records),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print("\n".join(printable("  ".join(map(str.ljust, row, widths)).rstrip()) for row in rows))
    return 0


def _laps(reader: database.Reader) -> dict[int, list[int]]:
    """By the game's id, for each game that has come to a second lap."""
    edges = defaultdict(list)
    for game in GAMES.values():
        for game_id, at, text in reader.steps_of(game.name) if game.lap_words else ():
            if text.partition(" ")[0] in game.lap_words:
                edges[game_id].append(at)
    return {game_id: lap_times(times) for game_id, times in edges.items() if len(times) > 1}


def _row(record: database.Summary, laps: list[int], unfinished: str) -> tuple[str, ...]:
    options = GAMES[record.game].options if record.game in GAMES else {}
    usual = {name: option.default for name, option in options.items()}
    chosen = write_options(
        {name: value for name, value in record.options.items() if value != usual.get(name)}
    )
    return (
        str(record.id),
        time.strftime("%Y-%m-%d %H:%M", time.localtime(record.began)),
        clock_face(record.elapsed) + (f" ({', '.join(map(clock_face, laps))})" if laps else ""),
        str(record.state.get("result", "over")) if record.finished else unfinished,
        " ".join([record.game, *chosen]),
    )
