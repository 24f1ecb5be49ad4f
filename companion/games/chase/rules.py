"""Who wins a round, and who the match. After Roland Winner's short rules for H@LL9000."""

from dataclasses import replace

from companion.sdk import OVER, SECOND, Event, GameTime, Horn, Json, Live, Refusal, Stopped, Timing

from . import report
from .moves import End, Fault, Move
from .pace import read_pace
from .state import State


def setup(options: Json, data: Json) -> State:
    names = tuple(options["names"].split(",")) if options["names"] else ()
    return State(options["first"], names, read_pace(data).peak_seconds * SECOND)


def timing(state: State) -> Timing:
    if state.winner:
        return OVER
    return Stopped("checking") if state.ending else Live()


def apply(state: State, move: Move | Horn, clock: GameTime) -> tuple[State, list[Event]]:
    match move:
        case End(how):
            return _end(state, how, clock.lap)
        case Fault(whose):
            return _judge(state, whose)
    raise Refusal("no_horn_due")


def round_winner(state: State, fault: str) -> int | None:
    """The first mistake loses, however the round ended."""
    if fault == "both":
        return None
    if fault == "none":
        return state.pursuer if state.ending == "capture" else state.fugitive
    return state.pursuer if fault == "fugitive" else state.fugitive


def _end(state: State, how: str, took: int) -> tuple[State, list[Event]]:
    if state.ending:
        raise Refusal("chase.ended_already")
    seat = state.fugitive if how == "hideout" else state.pursuer
    state = replace(state, ending=how, took=took)
    ended = Event(f"chase.ended.{how}", who=report.who(state, seat))
    # What counts as a mistake is explained once a match. After that, players ask for it.
    return state, [ended, report.round_time(took), *report.check(state, in_full=state.round == 1)]


def _judge(state: State, fault: str) -> tuple[State, list[Event]]:
    if not state.ending:
        raise Refusal("chase.not_ended")
    if fault not in state.answers:
        raise Refusal("chase.route_only")
    reason = Event(f"chase.reason.{state.ending if fault == 'none' else fault}")
    seat = round_winner(state, fault)
    state, verdict = _award(state, seat) if seat else (state, Event("chase.draw"))
    if state.winner:
        return state, [reason, verdict, report.match_won(state, state.winner), *report.score(state)]
    state = replace(state, round=state.round + 1, fugitive=state.pursuer, ending=None)
    swap = [Event("chase.swap"), *report.roles(state), Event("chase.get_ready")]
    return state, [reason, verdict, *report.score(state), *swap]


def _award(state: State, seat: int) -> tuple[State, Event]:
    wins, kind = list(state.wins), "perfect" if seat == state.fugitive else "small"
    held = wins[seat - 1]
    wins[seat - 1] = held._replace(**{kind: getattr(held, kind) + 1})
    return replace(state, wins=tuple(wins)), Event(f"chase.victory.{kind}", who=report.who(state, seat))
