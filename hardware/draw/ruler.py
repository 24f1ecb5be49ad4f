"""The ruler that lies beside the strip, in pieces to glue together."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from companion.config.loader import Config
from hardware.draw.scale import Cell, Kind, Row, led_names, scale
from hardware.draw.sheet import (
    BLUE,
    BOLD,
    FAINT,
    GREY,
    INK,
    PAPER,
    ROOM,
    SMALLEST_POINTS,
    Box,
    Sheet,
    Text,
)
from hardware.draw.words import Words

LEDS_PER_METRE = 60
SPARSEST, DENSEST = 10, 160

_NAMES, _TAB = 45.0, 10.0
_LED_ROW, _ROW = 7.0, 8.6
_PIECES_A_PAGE = 3
_ROW_TINTS = ("#FFF4CC", "#DFF1F7", "#ECECEC", "#EEF5DC", "#FFE6DA")
_FILLS: dict[Kind, str] = {"start": BLUE, "symbol": "#7B1FA2", "end": "#1B6E2D"}
_SIGNS: dict[Kind, str] = {"start": "» {}", "symbol": "{} *", "end": "[{}]"}
_ADVICE = (
    "Cut out the pieces and glue each onto the tab before it, so that the half circles meet. "
    "Blue »: the witness starts. Violet *: pursuer symbol. Green [ ]: the page ends."
)


def ruler(config: Config, words: Words, leds_per_metre: float = LEDS_PER_METRE) -> bytes:
    count, pitch, rows = config.settings.strip.count, 1000 / leds_per_metre, scale(config, words)
    sheet = Sheet(f"Strip ruler: {words.of('safehouse.title')}, {count} LEDs at {leds_per_metre:g} a metre")
    pieces = list(enumerate(_pieces(count, pitch, rows), 1))
    for first in range(0, len(pieces), _PIECES_A_PAGE):
        with sheet.page(_ADVICE):
            for place, (number, leds) in enumerate(pieces[first : first + _PIECES_A_PAGE]):
                top = ROOM.height - 6 - place * ROOM.height / _PIECES_A_PAGE
                with sheet.at(0 if leds.start else _NAMES, top):
                    _draw_piece(sheet, rows, leds, pitch, led_names(config, words))
                    _draw_ends(sheet, rows, len(leds) * pitch, number, len(pieces))
    return sheet.pdf()


def _pieces(count: int, pitch: float, rows: Sequence[Row]) -> list[range]:
    """Cut between LEDs, and where it can be done, between fields."""
    pieces, start = [], 0
    while start < count:
        longest = min(count, start + int((ROOM.width - _TAB - (0 if start else _NAMES)) / pitch))
        clean = (
            cut
            for cut in range(longest, start, -1)
            if all(cut not in row.cells or row.cells[cut] != row.cells.get(cut - 1) for row in rows)
        )
        pieces.append(range(start, next(clean, longest)))
        start = pieces[-1].stop
    return pieces


def _draw_piece(
    sheet: Sheet, rows: Sequence[Row], leds: range, pitch: float, names: Mapping[int, str]
) -> None:
    """The origin is the top left: half a pitch before the first LED."""
    for place, led in enumerate(leds):
        x = (place + 0.5) * pitch
        sheet.line(x, 0, x, -2.5)
        sheet.text(x, -4.6, Text(names[led], 7, BOLD) if led in names else Text(str(led), 6, colour=GREY))
    for index, (row, tint) in enumerate(zip(rows, _ROW_TINTS, strict=True)):
        x = 0.0
        for cell, run in groupby(leds, row.cells.get):
            width = len(list(run)) * pitch
            if cell:
                _draw_cell(sheet, Box(x, -_LED_ROW - (index + 1) * _ROW, width, _ROW), cell, tint)
            x += width


def _draw_cell(sheet: Sheet, box: Box, cell: Cell, tint: str) -> None:
    ink = PAPER if cell.kind in _FILLS else INK
    sheet.box(box, _FILLS.get(cell.kind, PAPER if cell.kind in ("clock", "case") else tint), FAINT)
    room = box._replace(x=box.x + 0.3, width=box.width - 0.6)
    texts = [Text(_SIGNS.get(cell.kind, "{}").format(cell.label), 14, BOLD, ink)]
    caption = Text(cell.caption, 6.5, colour=ink)
    if cell.caption and caption._replace(points=SMALLEST_POINTS).width <= room.width:
        texts.append(caption)
    sheet.block(room, texts, middle=True)


def _draw_ends(sheet: Sheet, rows: Sequence[Row], length: float, number: int, last: int) -> None:
    """The rows' names on the first piece, a tab on all but the last, and the marks that must meet."""
    height = _LED_ROW + len(rows) * _ROW
    left, right = -_NAMES if number == 1 else 0, length + (_TAB if number < last else 0)
    if number == 1:
        sheet.text(-2, -_LED_ROW / 2, Text("LED", 7, colour=GREY), "right")
        for index, (row, tint) in enumerate(zip(rows, _ROW_TINTS, strict=True)):
            box = Box(left, -_LED_ROW - (index + 1) * _ROW, _NAMES, _ROW)
            sheet.box(box, tint, FAINT)
            sheet.block(box._replace(x=left + 1, width=_NAMES - 2), [Text(row.name, 9, BOLD)], middle=True)
    else:
        sheet.half_circle(0, -_LED_ROW / 2, 3, "right")
    if number < last:
        sheet.half_circle(length, -_LED_ROW / 2, 3, "left")
        sheet.line(length, 0, length, -height, GREY)
        glue = [Text(f"glue piece {number + 1} here", 8, colour=GREY)]
        sheet.block(Box(length + 1, -height, _TAB - 2, height), glue, middle=True)
    sheet.box(Box(left, -height, right - left, height), edge=INK)
    sheet.text(left, 2, Text(f"piece {number} of {last}", 7, colour=GREY), "left")
