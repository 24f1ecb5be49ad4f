"""What each LED stands for in Safehouse, as rows of cells to print beside the strip."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from companion.config.loader import Config
from companion.games import GAMES
from companion.games.safehouse import report
from companion.games.safehouse.book import CHAPTERS, COLUMNS, ROWS
from companion.games.safehouse.scene import field_leds
from companion.games.safehouse.state import State
from companion.host.timers import SECOND
from companion.sdk.scene import slots
from hardware.draw.words import Words

Kind = Literal["plain", "start", "symbol", "end", "clock", "case"]


class Cell(NamedTuple):
    label: str
    kind: Kind = "plain"
    caption: str = ""


class Row(NamedTuple):
    name: str
    cells: Mapping[int, Cell]
    """By LED."""


def scale(config: Config, words: Words) -> list[Row]:
    """A row for each page of the book. The other zones are beside the track, so they share its rows."""
    game, layout = GAMES["safehouse"], config.layout
    defaults = {name: option.default for name, option in game.options.items()}
    state: State = game.setup(defaults, config.data[game.name])
    case_rows, case_columns = _case(layout["case"], words) if _has_own_case(config) else ({}, {})
    beside = {1: _minutes(state, layout.get("clock", ()), words) | case_rows, 2: case_columns}
    rows = []
    for chapter, name in enumerate(CHAPTERS, 1):
        cells = _fields(state, chapter, layout["track"], words) if "track" in layout else {}
        cells |= beside.get(chapter, {})
        title = words.of(f"safehouse.chapter.{name}") if "track" in layout else ""
        rows.append(Row(title[:1].upper() + title[1:], cells))
    return rows


def _has_own_case(config: Config) -> bool:
    return "case" in config.settings.strip.zones


def led_names(config: Config, words: Words) -> dict[int, str]:
    """By default the case's rows borrow LEDs from the track, so they have no cells of their own."""
    borrowed = () if _has_own_case(config) else config.layout.get("case", ())
    return {led: words.say(report.row(row)) for row, led in enumerate(borrowed, 1)}


def _fields(state: State, chapter: int, track: Sequence[int], words: Words) -> dict[int, Cell]:
    page = state.book.pages[chapter - 1]
    first, route = field_leds(state.book, chapter, len(track))
    fields_on: defaultdict[int, list[int]] = defaultdict(list)
    for field in range(page.lowest, page.end + 1):
        for led in route[field - first]:
            fields_on[track[led]].append(field)
    cells = {}
    for led, fields in fields_on.items():
        marked: dict[Kind, Sequence[int]] = {"end": [page.end], "symbol": page.symbols, "start": [page.start]}
        kind: Kind = next((kind for kind in marked if set(fields) & set(marked[kind])), "plain")
        if len(fields) > 1:  # a short track: neighbours share an LED
            cells[led] = Cell(f"{_number(fields[0])} … {_number(fields[-1])}", kind)
        else:
            caption = words.say(report.field(state, fields[0])) if fields[0] < 0 else ""
            cells[led] = Cell(_number(fields[0]), kind, caption)
    return cells


def _number(field: int) -> str:
    """The box says "3 before 0", and never shows a minus sign."""
    return f"({-field})" if field < 0 else str(field)


def _minutes(state: State, clock: Sequence[int], words: Words) -> dict[int, Cell]:
    """Where the hourglass stands while that LED is the last one lit."""
    span = len(clock) // state.runs * state.runs or len(clock)
    cells = {}
    for count, led in enumerate(clock[:span], 1):
        minutes = math.ceil(count * state.runs / span) * state.interval / SECOND / 60
        cells[led] = Cell(f"{minutes:g}", "clock", words.of("print.minutes"))
    return cells


def _case(zone: Sequence[int], words: Words) -> tuple[dict[int, Cell], dict[int, Cell]]:
    """The case's rows, and to go below them, their columns if each chip has a light."""
    each = COLUMNS if len(zone) >= len(ROWS) * COLUMNS else 1
    rows, columns = {}, {}
    for index, leds in enumerate(slots(len(ROWS) * each, len(zone))):
        row, column = divmod(index, each)
        for led in leds:
            rows[zone[led]] = Cell(str(row + 1), "case", words.say(report.row(row + 1)))
            columns[zone[led]] = Cell(str(column + 1), "case")
    return rows, columns if each > 1 else {}
