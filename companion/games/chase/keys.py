"""What the panel's keys mean: each seat slaps its own row, and the white keys answer."""

from companion.sdk import Contested, Event, Ignored, Reading, Refusal
from companion.sdk.keys import BLUE, WHITE, Press

from . import report
from .moves import End, Fault, Move
from .state import COLOURS, State

_ANSWER_KEYS = {"none": "white1", "fugitive": "white2", "pursuer": "white3", "both": "hold white1"}


def press(state: State, clock: Reading, press: Press) -> Move | Contested[Move] | Event:
    if state.ending:
        return _answer(state, press)
    if press.key == "white3" and not press.held:
        return Event("chase.standing", sentences=tuple(report.standing(state, clock)))
    if clock.phase == "ready":
        # Often the last answer, pressed by a second player: a buzzer would cut the verdict short.
        raise (Ignored if press.key in WHITE else Refusal)("chase.not_begun")
    if press.key == "white3":
        return End("markers")
    if press.key in WHITE:
        raise Refusal("chase.not_ended")
    seat = 1 if press.key in BLUE else 2
    return Contested(End("hideout" if seat == state.fugitive else "capture"))


def _answer(state: State, press: Press) -> Fault | Event:
    if press.key == "start":
        return Event("chase.standing", sentences=tuple(report.check(state, in_full=True)))
    if press.key not in WHITE:
        return Event("chase.late_slap")
    key = "hold white1" if press.held and press.key == "white1" else press.key
    return next(Fault(fault) for fault, its_key in _ANSWER_KEYS.items() if its_key == key)


def legend(state: State) -> dict[str, Event]:
    if state.winner:
        labels = {}
    elif state.ending:
        labels = {_ANSWER_KEYS[fault]: fault for fault in state.answers} | {"start": "explain"}
    else:
        labels = {COLOURS[state.fugitive]: "hideout", COLOURS[state.pursuer]: "capture"}
        labels |= {"white3": "standing", "hold white3": "markers"}
    return {key: Event(f"chase.label.{label}") for key, label in labels.items()}
