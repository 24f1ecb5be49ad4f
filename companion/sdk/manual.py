"""A game's help for phones. Its words are in `manual/texts/`, with ids that begin `NAME.manual.`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

from companion.sdk.events import Event
from companion.sdk.values import State


class Passage(NamedTuple):
    title: Event
    lines: Sequence[Event]


class StripLabel(NamedTuple):
    """It is left out where the owner's strip has no such LEDs."""

    text: Event
    zone: str | None = None
    marks: str = ""
    """Only the LEDs that the scene marks with one of these characters."""


@dataclass(frozen=True)
class Manual(Generic[State]):
    """The pictures are drawn by playing: the strip from the game's scene, and the keys from its legend."""

    passages: Callable[[State], Sequence[Passage]]
    """For a game that begins in this state."""
    strip: Callable[[State], Sequence[StripLabel]] = lambda state: ()
    example: Sequence[str] = ()
    """Moves that give the strip something to show."""
    other_keys: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Further pictures of the keys: the id of a title, and the moves that lead there from the example."""
