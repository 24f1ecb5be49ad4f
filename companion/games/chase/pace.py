"""The chase grows more urgent as a round goes on."""

from typing import Annotated

from companion.sdk import Json, Reading, Section, checked, whole

from .state import State

_AT_THE_START = 0.35


class Pace(Section, frozen=True):
    peak_seconds: Annotated[int, whole(1, 3600)]


def read_pace(data: Json) -> Pace:
    return checked(data, Pace)


def tension(state: State, clock: Reading) -> float:
    return _AT_THE_START + (1 - _AT_THE_START) * min(1, clock.lap / state.peak)
