"""What the panel's keys mean in Safehouse: the number on the card is the key."""

from companion.sdk import Event, Reading, Refusal
from companion.sdk.keys import BLUE, GRID, RED, Press, number_on, row_and_column

from . import report
from .moves import Answer, Card, Chip, Count, Move, Steps
from .state import State

SHIFT_KEY = "white3"
GUARDED = BLUE

_ANSWERS = {"blue1": Answer(solved=True), "red1": Answer(solved=False)}


def press(state: State, clock: Reading, press: Press) -> Move | Event:
    if press.key == SHIFT_KEY:
        return Event("safehouse.standing", sentences=tuple(report.standing(state, clock)))
    if not state.tracked:
        raise Refusal("safehouse.timer_only")
    if state.asking:
        if press.key not in _ANSWERS or press.chord:
            raise Refusal("safehouse.answer_first")
        return _ANSWERS[press.key]
    if press.key in GRID:
        return Chip(*row_and_column(press.key))
    if press.chord:
        return _chip(state, press)
    if press.key == "white1":
        return Card("drop" if press.held else "lay")
    if press.key == "white2":
        return Card("task") if press.held else Count()
    return Steps("witness" if press.key in BLUE else "pursuer", number_on(press.key))


def _chip(state: State, press: Press) -> Chip | Event:
    if not state.has_case:
        raise Refusal("safehouse.no_case")
    rows = [number_on(key) for key in press.chord if key in RED]
    if not rows:
        raise Refusal("safehouse.row_first")
    if press.key in RED:
        return Event("safehouse.row_chosen", row=report.row(rows[-1]))
    return Chip(rows[-1], number_on(press.key))


def legend(state: State) -> dict[str, Event]:
    labels = {SHIFT_KEY: "standing"}
    if state.result:
        labels = {}
    elif state.asking:
        labels = {"blue1": "yes", "red1": "no"}
    elif state.tracked:
        labels |= {"blue": "witness", "red": "pursuer", "white1": "lay", "hold white1": "drop"}
        labels |= {"white2": "count", "hold white2": "task"}
        if state.has_case:
            labels["chord"] = "chip"
    return {key: Event(f"safehouse.label.{label}") for key, label in labels.items()}
