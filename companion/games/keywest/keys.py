"""What the panel's keys mean in Key West. Bids and actions need a screen, so few keys do."""

from companion.sdk import Event, Reading, Refusal
from companion.sdk.keys import Press

from . import report
from .moves import Move, Word
from .state import State


def press(state: State, clock: Reading, press: Press) -> Move | Event:
    if press.key == "start":
        return Word("finish" if state.phase == "final" else "score")
    if press.key == "white3":
        return Event("keywest.standing", sentences=tuple(report.standing(state, clock)))
    raise Refusal("keywest.use_a_phone")


def legend(state: State) -> dict[str, Event]:
    """`start` keeps its meaning all round, so that an early press is told what is still missing."""
    if state.phase == "over":
        return {}
    return {"white3": Event("keywest.label.standing"), "start": Event("keywest.label.score")}
