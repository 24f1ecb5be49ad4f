"""A match as players are told it, and as JSON."""

from companion.sdk import SECOND, Event, Json, Reading, Viewer

from .moves import Move
from .state import COLOURS, SEATS, State


def view(state: State, clock: Reading, viewer: Viewer) -> Json:
    """Nothing is secret, so every viewer sees the same."""
    return {
        "round": state.round,
        "fugitive": state.fugitive,
        "winner": state.winner,
        "wins": [wins._asdict() for wins in state.wins],
        "ending": state.ending,
        "round_time": clock.lap / SECOND,
        "names": list(state.names) or None,
        "result": COLOURS[state.winner] if state.winner else None,
    }


def standing(state: State, clock: Reading) -> list[Event]:
    if state.winner:
        return [match_won(state, state.winner), *score(state)]
    if state.ending:
        return [*roles(state), round_time(clock.lap), *check(state, in_full=False)]
    now = Event("chase.get_ready") if clock.phase == "ready" else round_time(clock.lap)
    return [*roles(state), *score(state), now]


def check(state: State, *, in_full: bool) -> list[Event]:
    if state.ending == "markers":
        steps = ["only_route", *(["route"] if in_full else []), "route_question"]
    else:
        steps = ["walk", *(["route", "markers"] if in_full else []), "question"]
    return [Event(f"chase.check.{step}") for step in steps]


def who(state: State, seat: int) -> Event:
    """A name can be read but not said, so the voice goes by the colour."""
    if state.names:
        return Event(f"chase.named.{COLOURS[seat]}", name=state.names[seat - 1])
    return Event(f"chase.seat.{COLOURS[seat]}")


def roles(state: State) -> list[Event]:
    return [Event("chase.round", number=state.round), Event("chase.flees", who=who(state, state.fugitive))]


def score(state: State) -> list[Event]:
    return [
        Event(f"chase.holds.perfect{wins.perfect}_small{wins.small}", who=who(state, seat))
        for seat, wins in zip(SEATS, state.wins, strict=True)
        if any(wins)
    ]


def match_won(state: State, seat: int) -> Event:
    return Event("chase.match_won", who=who(state, seat))


def round_time(lap: int) -> Event:
    minutes, seconds = divmod(lap // SECOND, 60)
    if minutes >= 60:
        return Event("chase.over_an_hour")
    parts = [Event("chase.minutes", count=minutes)] if minutes else []
    if seconds or not minutes:
        parts.append(Event("chase.seconds", count=seconds))
    return Event("chase.time", time=tuple(parts))


def describe(state: State, move: Move) -> Event:
    return Event(f"chase.move.{str(move).replace(' ', '_')}")


def set_up(state: State) -> list[Event]:
    return [
        Event("chase.help.pursuer", who=who(state, state.pursuer)),
        Event("chase.help.fugitive", who=who(state, state.fugitive)),
        Event("chase.help.keys"),
    ]
