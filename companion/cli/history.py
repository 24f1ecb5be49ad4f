import time
from argparse import Namespace
from collections import defaultdict

from companion.cli import client
from companion.cli.language import language, texts_in
from companion.engine.laps import lap_times
from companion.games import GAMES
from companion.i18n.translator import clock_face
from companion.sdk.names import printable
from companion.sdk.options import write_options
from companion.storage import sqlite


def main(arguments: Namespace) -> int:
    folder, texts = client.state_dir(arguments), texts_in(language(arguments.config))
    with sqlite.reading(folder / sqlite.FILE_NAME) as reader:
        records, laps = reader.summaries()[::-1], _laps(reader)
    if not records:
        print(texts["history.empty"].format(folder=folder))
        return 0
    rows = [
        texts["history.columns"].split(),
        *(_row(record, laps.get(record.id, []), texts["history.unfinished"]) for record in records),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print("\n".join(printable("  ".join(map(str.ljust, row, widths)).rstrip()) for row in rows))
    return 0


def _laps(reader: sqlite.Reader) -> dict[int, list[int]]:
    """By the game's id, for each game that has come to a second lap."""
    edges = defaultdict(list)
    for game in GAMES.values():
        for game_id, at, text in reader.steps_of(game.name) if game.lap_words else ():
            if text.partition(" ")[0] in game.lap_words:
                edges[game_id].append(at)
    return {game_id: lap_times(times) for game_id, times in edges.items() if len(times) > 1}


def _row(record: sqlite.Summary, laps: list[int], unfinished: str) -> tuple[str, ...]:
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
