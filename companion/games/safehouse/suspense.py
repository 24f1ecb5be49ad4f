"""How near the end is: the warnings, the calls of the time, and the tension."""

from companion.sdk import SECOND, Call, Event, Reading

from .state import State

WARNING = 10 * SECOND
MINUTES_CALLED = (20, 10, 5, 2, 1)
DANGEROUS_GAP = 3
SAFE_GAP = 10


def warning_time(state: State) -> int:
    return min(WARNING, state.interval // 2)


def calls(state: State) -> list[Call]:
    if not state.timed:
        return []
    end = state.runs * state.interval
    return [
        Call(state.next_horn - warning_time(state), Event("horn_soon")),
        *(Call(end - left * 60 * SECOND, Event("safehouse.minutes", count=left)) for left in MINUTES_CALLED),
    ]


def danger(state: State) -> list[Event]:
    id = "safehouse.danger_at_end" if state.on_last_page else "safehouse.danger"
    return [Event(id, count=state.gap)] if state.gap <= DANGEROUS_GAP else []


def tension(state: State, clock: Reading) -> float:
    """Either threat alone can take it to the top. Time weighs little until its last third."""
    chase = max(0, SAFE_GAP - state.gap) / (SAFE_GAP - 1) if state.tracked else 0
    time = min(1, clock.elapsed / (state.runs * state.interval)) ** 3 if state.timed else 0
    return 1 - (1 - chase) * (1 - time)
