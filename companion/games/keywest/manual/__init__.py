"""Help for phones, for this many players."""

from companion.sdk import Event, Manual, Passage, StripLabel

from .. import help
from ..state import State


def _passage(name: str, *lines: str | Event) -> Passage:
    """A line is an event, or the id of one of this passage's texts."""
    events = [Event(f"keywest.manual.{name}.{line}") if isinstance(line, str) else line for line in lines]
    return Passage(Event(f"keywest.manual.{name}.title"), events)


def _rule(id: str) -> Event:
    return Event(f"keywest.rules.{id}")


def _passages(state: State) -> list[Passage]:
    count = len(state.players)
    return [
        _passage("goal", "points", "round"),
        _passage("set_up", Event("keywest.manual.set_up.seats", count=count), *help.set_up(state)),
        _passage("auction", _rule("auction"), f"cards{count}", "ties"),
        _passage("turn", "order", _rule("actions"), _rule("repeat"), "displace", "connected"),
        _passage("spaces", *(f"space{number}" for number in range(1, 9))),
        _passage("scoring", _rule("bosses"), "last_cards"),
        _passage("buttons", "bid", "cover", "act", "effects", "seat", "start", "standing"),
        _passage("end", _rule("final"), "tiles", "stars", "winner"),
    ]


def _strip(state: State) -> list[StripLabel]:
    return [
        StripLabel(Event("keywest.manual.strip.lanes"), "track"),
        StripLabel(Event("keywest.manual.strip.lamps"), "track", marks="12345*"),
        StripLabel(Event("keywest.manual.strip.rounds"), "clock"),
    ]


MANUAL = Manual(
    _passages, _strip, example=["adjust 1 points=+12", "adjust 2 points=+6", "adjust 3 points=+9", "bid 2 0"]
)
