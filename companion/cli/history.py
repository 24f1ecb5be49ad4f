import time
from argparse import Namespace
from itertools import pairwise

from companion.cli import client
from companion.cli.words import language, texts_in
from companion.games import GAMES
from companion.table import database
from companion.table.events import Refusal
from companion.table.game import Live
from companion.table.names import printable
from companion.table.options import write_options
from companion.table.play import Play
from companion.table.shelf import Record
from companion.table.wording import clock_face


def main(arguments: Namespace) -> int:
    folder, texts = client.state_dir(arguments), texts_in(language(arguments.config))["history"]
    with database.reading(folder / database.FILE_NAME) as reader:
        records = reader.without_steps()
        laps = {record.id: _laps(reader.get(record.id) or record) for record in records}
    if not records:
        print(texts["empty"].format(folder=folder))
        return 0
    rows = [
        texts["columns"].split(),
        *(_row(record, laps[record.id], texts["unfinished"]) for record in records),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(printable("  ".join(map(str.ljust, row, widths)).rstrip()))
    return 0


def _laps(record: Record) -> list[int]:
    """The time of each lap that has ended, in a game whose clock stops and begins afresh."""
    try:
        play = Play.restore(record, GAMES)
    except Refusal:  # today's rules can't retrace it
        return []
    live = [
        (moment.at, isinstance(play.game.timing(moment.state), Live)) for moment in play.history.timeline()
    ]
    changes = [at for (_, was_live), (at, is_live) in pairwise([(0, False), *live]) if was_live != is_live]
    begins, ends = changes[::2], changes[1::2]
    return [end - begin for begin, end in zip(begins, ends, strict=False)] if len(begins) > 1 else []


def _row(record: Record, laps: list[int], unfinished: str) -> tuple[str, ...]:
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
