"""Help for phones, for this level and this many players."""

from companion.sdk import SECOND, Event, Manual, Passage, StripLabel, clock_face
from companion.sdk.scene import WHOLE_STRIP

from .. import help
from ..book import CHAPTERS
from ..state import State
from ..suspense import warning_time


def _text(id: str, **args: object) -> Event:
    return Event(f"safehouse.manual.{id}", audience=None, **args)


def _rule(id: str) -> Event:
    return Event(f"safehouse.rules.{id}")


def _minutes(duration: int) -> str:
    return clock_face(duration).removesuffix(":00")


def _passage(name: str, *lines: str | Event) -> Passage:
    """A line is an event, or the id of one of this passage's texts."""
    events = [_text(f"{name}.{line}") if isinstance(line, str) else line for line in lines]
    return Passage(_text(f"{name}.title"), events)


def _passages(state: State) -> list[Passage]:
    case = ["case"] if state.has_case else []
    length = _text("goal.time", time=_minutes(state.runs * state.interval)) if state.timed else "untimed"
    numbers = _text("symbols.numbers", last=state.book.safehouse.end)
    board = "by_box" if state.tracked else "by_hand"
    return [
        _passage("goal", "flee", *case, length),
        _passage("set_up", "book", *help.set_up(state), board, "start"),
        _passage(
            "turn",
            *(_rule("turn"), "lay", _rule("order"), "complete", _rule("task"), "give_up"),
            *(_rule("pursuer"), "counting", _rule("silence")),
        ),
        _horn(state),
        _passage("symbols", "symbol", *_symbols_by_page(state), numbers, "page", "chores", "last_page"),
        _investigation(state),
        _buttons(state),
        _passage(
            "end",
            "won_with_case" if state.has_case else "won",
            *(["asked"] if state.has_case and state.tracked else []),
            "caught",
            *(["time"] if state.timed else []),
        ),
    ]


def _horn(state: State) -> Passage:
    if not state.timed:
        return _passage("horn", "untimed")
    return _passage(
        "horn",
        _text("horn.runs", count=state.runs, time=_minutes(state.interval)),
        _text("horn.warning", count=warning_time(state) // SECOND),
        *(("by_box", "due") if state.tracked else ("by_hand",)),
    )


def _symbols_by_page(state: State) -> list[Event]:
    """From the book in use, which the owner may have corrected."""
    return [
        _text(
            "symbols.on_page",
            chapter=Event(f"safehouse.page.chapter.{name}"),
            fields=", ".join(map(str, page.symbols)) or "–",
            task=page.task,
        )
        for name, page in zip(CHAPTERS, state.book.pages, strict=True)
    ]


def _investigation(state: State) -> Passage:
    if not state.has_case:
        return _passage("case", "none")
    return _passage("case", "chips", "clue", "higher", "solved", *(["on_board"] if state.tracked else []))


def _buttons(state: State) -> Passage:
    if not state.tracked:
        return _passage("buttons", "timer_only", "standing", "pause")
    case = ("clue", "chip", "row", "standing_with_case") if state.has_case else ("standing",)
    return _passage("buttons", "witness", "pursuer", "task", "open", "count", *case, "pause", "hold")


def _strip(state: State) -> list[StripLabel]:
    if not state.tracked:
        return [StripLabel(_text("strip.clock"), WHOLE_STRIP)]
    marks = {"witness": "W", "pursuer": "P", "symbol": "*", "end": "|"}
    zones = [zone for zone, in_use in (("clock", state.timed), ("case", state.has_case)) if in_use]
    return [
        *(StripLabel(_text(f"strip.{name}"), "track", mark) for name, mark in marks.items()),
        *(StripLabel(_text(f"strip.{zone}"), zone) for zone in zones),
    ]


MANUAL = Manual(_passages, _strip, example=["witness 2", "pursuer 5"])
