"""A guided game, as its game describes it. The engine's tutor leads players through it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.sdk.events import Event
from companion.sdk.values import Json

LEAVE_KEY = "white1"
"""Ends the lesson at any time, so no exercise can teach it."""


class Exercise(NamedTuple):
    remark: Event
    """Said once, before the task: mostly what the last press did."""
    task: Event
    """What to press and why. Said again after a wrong key, so it must stand alone."""
    key: str | None
    """As in a legend: `blue3`, or `hold white2`. None if players only listen."""
    command: str | None = None
    """What a phone's button sends for the same thing."""
    done_by: str | None = None
    """The id of the event that completes it. The last exercise has none: it asks for LEAVE_KEY."""
    horn_in: int | None = None
    """Winds the paused clock on until the horn is this near. No horn sounds in a lesson without it."""


@dataclass(frozen=True)
class Lesson:
    exercises: Sequence[Exercise]
    options: Json = field(default_factory=dict)
    """Horns must be at least a minute apart. The board data is always the shipped one."""
