"""The table as rows of text for a terminal: the strip, where things stand, what happened, and the keys."""

import textwrap
from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.sdk.scene import Frame

Palette = Literal["true", "256", "none"]

_BOLD, _DIM, _WARNING = "1", "2", "33"
_SHADES = "·░▒▓█"
_FEWEST_NEWS_ROWS = 2


class Screen(NamedTuple):
    title: str
    phase: str
    frame: Frame
    standing: str
    troubles: Sequence[str]
    news: Sequence[str]
    """Oldest first."""
    legend: Sequence[tuple[str, str]]
    link: str | None
    prompt: str | None


def rows(screen: Screen, columns: int, height: int, palette: Palette) -> list[str]:
    """No row is wider than the terminal. A low one loses the blank rows first, then the legend's end."""
    width = max(8, columns - 2)

    def text(line: str, style: str = "") -> list[str]:
        styled = style and palette != "none"
        return [f"\x1b[{style}m{row}\x1b[0m" if styled else row for row in textwrap.wrap(line, width)]

    top = [*text(f"{screen.title} · {screen.phase}", _BOLD), "", *_strip(screen.frame, width, palette)]
    standing = text(screen.standing, _BOLD)
    top += [*standing, *[""] * (2 - len(standing)), ""]
    bottom = ["", *text(screen.link or ""), *_legend(screen.legend, width)]
    bottom += [row for line in screen.troubles for row in text(f"! {line}", _WARNING)[:3]]
    prompt = [] if screen.prompt is None else [f"{screen.prompt}_"[-width:]]
    if len(top) + _FEWEST_NEWS_ROWS + len(bottom) + 1 > height:
        top, bottom = [row for row in top if row], bottom[1:]
    room = max(_FEWEST_NEWS_ROWS, height - len(top) - len(bottom) - 1)
    news = [row for line in screen.news[-room:-1] for row in text(line, _DIM)]
    news = (news + [row for line in screen.news[-1:] for row in text(line)])[-room:]
    page = [*top, *[""] * (room - len(news)), *news, *bottom][: max(0, height - len(prompt))]
    return [f" {row}" if row else "" for row in page + prompt]


def _strip(frame: Frame, width: int, palette: Palette) -> list[str]:
    """Each stretch of LEDs, and under it the marks that name them without colour."""
    count = len(frame.rgb) // 3
    cell = 2 if 2 * count <= width else 1
    lines = []
    for first in range(0, count, width // cell):
        leds = range(first, min(count, first + width // cell))
        lights = "".join(_led(frame.rgb[3 * led : 3 * led + 3], cell, palette) for led in leds)
        lines.append(lights if palette == "none" else f"\x1b[40m{lights}\x1b[0m")
        lines.append("".join(frame.marks.get(led, " ").ljust(cell) for led in leds))
    return lines


def _led(rgb: bytes, cell: int, palette: Palette) -> str:
    if palette == "none":
        return _SHADES[(max(rgb) + 63) // 64] * cell
    if not any(rgb):
        return "\x1b[90m" + _SHADES[0].ljust(cell)
    if palette == "true":
        return "\x1b[38;2;{};{};{}m".format(*rgb) + "█" * cell
    # The cube's levels are 0, 95, 135 and so on. Whatever is lit must not round to black.
    red, green, blue = (max(value == max(rgb) or value > 47, (value - 35) // 40) for value in rgb)
    return f"\x1b[38;5;{16 + 36 * red + 6 * green + blue}m" + "█" * cell


def _legend(legend: Sequence[tuple[str, str]], width: int) -> list[str]:
    key_width = max(len(keys) for keys, _ in legend)
    cells = [f"{keys:>{key_width}}  {label}" for keys, label in legend]
    cell_width = max(map(len, cells)) + 2
    depth = -(-len(cells) // max(1, width // cell_width))
    return [
        "".join(cell.ljust(cell_width) for cell in cells[row::depth]).rstrip()[:width] for row in range(depth)
    ]
