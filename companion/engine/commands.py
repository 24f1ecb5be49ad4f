"""The command language: one line, whatever its source."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.host.files import plain_blanks
from companion.sdk import AnyGame, Games, Json, Malformed, expect, one_of, whole_number
from companion.sdk.keys import GRID, KEYS
from companion.sdk.options import read_options
from companion.sdk.tokens import duration, split

MAX_LINE = 4096
MAX_CHORD = 60

_PLAIN = ("start", "pause", "undo", "redo", "status", "help", "lesson")
VERBS = (*_PLAIN, "new", "resume", "correct", "key", "hold", "wait", "skip", "horn", "data")
_DATA_LINE = re.compile(r"\s*data\s+(?P<game>\S+)\s+(?P<json>\{.*)", re.IGNORECASE)


class Plain(NamedTuple):
    verb: str


class New(NamedTuple):
    game: str
    options: Json


class Resume(NamedTuple):
    game_id: int | None


class Keys(NamedTuple):
    """The first key stays down while the others are pressed."""

    keys: tuple[str, ...]
    held: bool = False


class GameMove(NamedTuple):
    game: str
    move: Any


class Correct(NamedTuple):
    """With no move, the entry is removed."""

    number: int
    move: GameMove | None
    inserts: bool = False


class Timed(NamedTuple):
    """`wait`, `skip` or `horn`: for scripts only."""

    verb: str
    duration: int = 0


class Data(NamedTuple):
    """Board data for the games that follow: for scripts only."""

    game: str
    changes: Json


Command = Plain | New | Resume | Keys | GameMove | Correct | Timed | Data


def parse(line: str, games: Games, playing: AnyGame | None = None) -> Command | None:
    """None for a line with only blanks and a comment. The game being played has first claim on a word."""
    if len(line) > MAX_LINE:
        raise Malformed("line_too_long", limit=MAX_LINE)
    if data_line := _DATA_LINE.match(plain_blanks(line)):
        return Data(one_of(data_line["game"], games), _parse_json(data_line["json"]))
    words = split(line)
    if not words:
        return None
    owners = {word: game for game in (*games.values(), playing) if game for word in game.move_words}
    verb, rest = one_of(words[0], (*VERBS, *owners)), words[1:]
    match verb:
        case "new":
            expect(rest, 1, MAX_LINE, "new GAME [option=value ...]")
            game = games[one_of(rest[0], games)]
            return New(game.name, read_options(rest[1:], game.options))
        case "resume":
            expect(rest, 0, 1, "resume [ID]")
            return Resume(whole_number(rest[0]) if rest else None)
        case "correct":
            return _parse_correction(rest, owners)
        case "key":
            expect(rest, 1, 1, "key NAME[+NAME...]")
            names = rest[0].split("+")
            expect(names, 1, MAX_CHORD, "key NAME[+NAME...]")
            return Keys(tuple(one_of(name, KEYS + GRID) for name in names))
        case "hold":
            expect(rest, 1, 1, "hold NAME")
            return Keys((one_of(rest[0], KEYS + GRID),), held=True)
        case "wait" | "skip":
            expect(rest, 1, 1, f"{verb} SECONDS")
            return Timed(verb, duration(rest[0]))
        case "data":
            raise Malformed("usage", usage="data GAME {JSON}")
    if verb in owners:
        return _parse_move(words, owners)
    expect(rest, 0, 0, verb)
    return Plain(verb) if verb in _PLAIN else Timed(verb)


def _parse_move(words: Sequence[str], owners: Games) -> GameMove:
    verb = one_of(words[0], owners)
    return GameMove(owners[verb].name, owners[verb].parse([verb, *words[1:]]))


def _parse_correction(words: Sequence[str], owners: Games) -> Correct:
    usage = "correct N to MOVE | correct N remove | correct N insert MOVE"
    expect(words, 2, MAX_LINE, usage)
    number, how, move = whole_number(words[0]), one_of(words[1], ("to", "remove", "insert")), words[2:]
    expect(move, *((0, 0) if how == "remove" else (1, MAX_LINE)), usage)
    return Correct(number, _parse_move(move, owners) if move else None, how == "insert")


def _parse_json(text: str) -> Json:
    decoder = json.JSONDecoder(object_pairs_hook=lambda pairs: {key.lower(): value for key, value in pairs})
    try:
        changes, end = decoder.raw_decode(text)
        json.dumps(changes, ensure_ascii=False).encode()  # JSON can spell half a character, which is no text
    except (ValueError, RecursionError):
        raise Malformed("usage", usage="data GAME {JSON}") from None
    expect(split(text[end:]), 0, 0, "data GAME {JSON}")
    return dict(changes)
