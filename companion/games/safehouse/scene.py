"""Safehouse on the strip: the chase, the hourglass and the case."""

import math
from collections.abc import Mapping
from functools import lru_cache

from companion.sdk import SECOND, Reading
from companion.sdk.scene import (
    AMBER,
    BLACK,
    BLUE,
    GREEN,
    RED,
    VIOLET,
    WHITE,
    WHOLE_STRIP,
    Colour,
    Figure,
    Route,
    Scene,
    Zone,
    dimmed,
    slots,
    spread,
)

from .book import COLUMNS, ROWS, Book
from .state import State, still_white
from .suspense import WARNING, warning_time

ZONES = ("track", "clock", "case")

_SYMBOL = dimmed(VIOLET, 0.3)
_PAGE_END = dimmed(GREEN, 0.35)
_SAND = dimmed(AMBER, 0.7)
_RESTING_SAND = dimmed(WHITE, 0.3)

# A white chip and a dark one. A solved row is a faint bar with one bright key, so colour isn't needed.
_OPEN_ROW = dimmed(WHITE, 0.55), BLACK
_SOLVED_ROW = WHITE, dimmed(GREEN, 0.25)

# Each has a pattern of its own, so that colour isn't needed to tell them apart.
_BACKDROPS = {
    "won": (dimmed(GREEN, 0.6),),
    "lost": (dimmed(RED, 0.45), BLACK),
    "asking": (dimmed(WHITE, 0.5), BLACK, BLACK, BLACK),
}


def scene(state: State, clock: Reading, sizes: Mapping[str, int]) -> Scene:
    if not state.tracked:
        length = sizes[WHOLE_STRIP]
        return {
            WHOLE_STRIP: Zone(_backdrop("lost", length)) if state.result else _hourglass(state, clock, length)
        }
    zones = {}
    if "track" in sizes:
        zones["track"] = _track(state, clock, sizes["track"])
    if "clock" in sizes and state.timed:
        zones["clock"] = _hourglass(state, clock, sizes["clock"])
    if "case" in sizes and state.has_case:  # last, because by default it lies on the track
        zones["case"] = _case(state.dark_chips, sizes["case"])
    return zones


@lru_cache(maxsize=16)
def field_leds(book: Book, chapter: int, length: int) -> tuple[int, Route]:
    """The first field on the track, and the LEDs of each field from there.

    Every page ends on the track's last LED, so the goal is always in the same place.
    """
    if _fits_whole_book(book, length):
        return book.hotel.lowest, slots(book.safehouse.end - book.hotel.lowest + 1, length)
    page = book.pages[chapter - 1]
    longest = max(other.end - other.lowest for other in book.pages) + 1
    return page.lowest, slots(longest, length)[page.lowest - page.end - 1 :]


def _fits_whole_book(book: Book, length: int) -> bool:
    return length > book.safehouse.end - book.hotel.lowest


@lru_cache(maxsize=16)
def _page(book: Book, chapter: int, length: int) -> tuple[Zone, Route, Route]:
    """The empty page, and the witness's and the pursuer's routes on it."""
    first, route = field_leds(book, chapter, length)
    pixels, marks = [BLACK] * length, []
    for page in book.pages if _fits_whole_book(book, length) else [book.pages[chapter - 1]]:
        for field in (*page.symbols, page.end):
            colour, mark = (_PAGE_END, "|") if field == page.end else (_SYMBOL, "*")
            for led in route[field - first]:
                pixels[led] = colour
            marks.append((route[field - first][-1], mark))
    zone = Zone(tuple(pixels), marks=tuple(marks))
    if chapter < len(book.pages):
        return zone, route, route
    witness_lane = tuple(leds[len(leds) // 2 :] for leds in route)
    pursuer_lane = tuple(leds[: max(1, len(leds) // 2)] for leds in route)
    return zone, witness_lane, pursuer_lane


def _track(state: State, clock: Reading, length: int) -> Zone:
    first, _ = field_leds(state.book, state.chapter, length)
    page, witness_route, pursuer_route = _page(state.book, state.chapter, length)
    running = clock.phase == "running"
    pulse = 0.5 + 2 / max(1, state.gap) if running else 0
    figures = (
        Figure("W", BLUE, witness_route, state.witness - first),
        Figure(
            "P",
            RED if running or state.result else dimmed(RED, 0.7),
            pursuer_route,
            state.pursuer - first,
            pulse,
        ),
    )
    if state.result or state.asking:
        mood = "asking" if state.asking else "won" if state.result == "won" else "lost"
        return Zone(_backdrop(mood, length), figures)
    return Zone(page.pixels, figures, page.marks)


def _backdrop(mood: str, length: int) -> tuple[Colour, ...]:
    return (_BACKDROPS[mood] * length)[:length]


def _hourglass(state: State, clock: Reading, length: int) -> Zone:
    """Each run has the same number of LEDs, where there are enough to go round."""
    span = length // state.runs * state.runs or length
    remaining = state.remaining(clock.elapsed)
    if remaining == 0:
        return Zone([BLACK] * length)
    full, part = divmod(remaining * span - 1, state.runs * state.interval)
    sand = _SAND if clock.phase == "running" else _RESTING_SAND
    # Never quite dark: a run that is left must be countable.
    draining = dimmed(sand, 0.4 + 0.6 * part / (state.runs * state.interval))
    pixels = [sand] * full + [draining]
    to_horn = (remaining - 1) % state.interval
    if clock.phase == "running" and to_horn < warning_time(state):
        # The others step back, and the current run beats once a second, weaker each time.
        beat = 0.65 + 0.35 * math.cos(math.tau * to_horn / SECOND)
        current = min(len(pixels), max(1, span // state.runs))
        last_grains = dimmed(WHITE, beat * (0.55 + 0.45 * to_horn / WARNING))
        pixels = [dimmed(sand, 0.45)] * (len(pixels) - current) + [last_grains] * current
    return Zone(pixels + [BLACK] * (length - len(pixels)))


@lru_cache(maxsize=4)
def _case(dark_chips: frozenset[tuple[int, int]], length: int) -> Zone:
    """One LED for each chip where there is room, else one for each row, marked with its white chips."""
    cells: list[Colour] = []
    if length >= len(ROWS) * COLUMNS:
        for white in still_white(dark_chips):
            lit, rest = _SOLVED_ROW if len(white) == 1 else _OPEN_ROW
            cells += [lit if column in white else rest for column in range(1, COLUMNS + 1)]
        return spread(cells, length)
    counts = [len(white) for white in still_white(dark_chips)]
    cells = [GREEN if count == 1 else dimmed(WHITE, 0.35) if count else BLACK for count in counts]
    marks = ((leds[0], str(count)) for leds, count in zip(slots(len(ROWS), length), counts, strict=True))
    return spread(cells, length)._replace(marks=tuple(marks))
