"""What the panel's keys mean in Safehouse: the number on the card is the key."""

from companion.sdk import Event, Reading, Refusal
from companion.sdk.keys import BLUE, GRID, WHITE, Press, number_on, row_and_column

from . import chords, report
from .moves import Answer, Card, Chip, Count, Move, Steps
from .state import State

SHIFT_KEY = "white3"
GUARDED = BLUE

_ANSWERS = {"blue1": Answer(solved=True), "red1": Answer(solved=False)}


def press(state: State, clock: Reading, press: Press) -> Move | Event:
    if press.key == SHIFT_KEY and press.chord and state.tracked and not state.asking:
        return _chord_of_one_key(state, press)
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
    return _in_chord(state, press) if press.chord else _alone(press)


def _alone(press: Press) -> Move:
    if press.key == "white1":
        return Card("drop" if press.held else "lay")
    if press.key == "white2":
        return Card("task") if press.held else Count()
    return Steps("witness" if press.key in BLUE else "pursuer", number_on(press.key))


def _in_chord(state: State, press: Press) -> Move | Event:
    if state.has_case:
        return chords.meaning(press.chord)
    if len(press.chord) > 1:
        raise Refusal("safehouse.no_case")
    return Event("safehouse.key_waits")


def _chord_of_one_key(state: State, release: Press) -> Move | Event:
    """It was another player's key that overlapped, unless it may be a chord that was given up."""
    (key,) = release.chord
    if not state.has_case or (key in WHITE and not release.held):
        return _alone(Press(key))
    return Event("safehouse.nothing_entered")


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
            labels |= {"chord": "chip", "chord red white2": "last_chip"}
            labels |= {"chord white1": "clue", "chord white2": "high_clue"}
    return {key: Event(f"safehouse.label.{label}") for key, label in labels.items()}
