"""What the table has to say: an id and arguments, worded later in the players' language."""

from typing import Any


class Event:
    """Arguments are numbers, players' text, other events, or tuples of those.

    `audience` is the one seat that may know of it, or None for the whole table.
    """

    __slots__ = ("args", "audience", "id")

    def __init__(self, id: str, /, *, audience: int | None = None, **args: Any) -> None:
        self.id = id
        self.args = args
        self.audience = audience

    def __repr__(self) -> str:
        return f"Event({self.id!r}, {self.args!r})"


class Rejection(Exception):
    def __init__(self, id: str, /, **args: Any) -> None:
        super().__init__(id, args)
        self.why = Event(id, **args)


class Refusal(Rejection):
    """A well-formed command that the rules don't allow now."""


class Ignored(Refusal):
    """A press too many, which is nobody's mistake: it gets no buzzer."""


class Malformed(Rejection):
    """Not a command at all: an unknown word, or no number where one belongs."""


def require_range(what: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Refusal("out_of_range", what=what, value=value, low=low, high=high)
