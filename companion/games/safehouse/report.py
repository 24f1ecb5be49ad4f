"""A state as players are told it, and as JSON."""

from collections.abc import Sequence

from companion.sdk import SECOND, Event, Json, Reading, Viewer, clock_face

from .book import CHAPTERS, COLUMNS, ROWS
from .moves import Answer, Card, Chip, Clue, Correction, Count, Move, Steps
from .state import State


def view(state: State, clock: Reading, viewer: Viewer) -> Json:
    """The game is co-operative, so every viewer sees the same."""
    chips = [
        "".join("w" if c in white else "b" for c in range(1, COLUMNS + 1)) for white in state.white_chips
    ]
    passed = min(state.runs, clock.elapsed // state.interval)
    return {
        "result": state.result,
        "level": state.level,
        "chapter": state.chapter,
        "witness": state.witness,
        "pursuer": state.pursuer,
        "open": state.open,
        "chips": chips if state.has_case else None,
        "runs_left": state.runs - state.horns,
        "remaining": state.remaining(clock.elapsed) / SECOND if state.timed else None,
        "clue": state.top_clue,
        "due": passed - state.horns if state.timed and not state.result else 0,
    }


def standing(state: State, clock: Reading) -> list[Event]:
    events = []
    if state.tracked:
        events += [Event("safehouse.in_chapter", chapter=chapter(state)), positions(state)]
        if state.open:
            events.append(Event("safehouse.open_cards", count=state.open))
        if state.has_case:
            events += _investigation(state)
    if state.timed:
        events.append(time_left(state.remaining(clock.elapsed)))
    if state.result:
        events.append(Event("safehouse.ended", ending=ending(state)))
    elif state.asking:
        events.append(Event("safehouse.question"))
    return events


def _investigation(state: State) -> list[Event]:
    open_rows = [
        Event("safehouse.open_row", row=row(number), white=tuple(white) or "–")
        for number, white in enumerate(state.white_chips, 1)
        if len(white) != 1
    ]
    if not state.dark_chips:
        rows = Event("safehouse.all_rows_open")
    elif open_rows:
        rows = Event("safehouse.rows_open", rows=_listed(open_rows))
    else:
        rows = Event("safehouse.no_row_open")
    return [rows, Event("safehouse.top_clue", value=state.top_clue)] if state.top_clue else [rows]


def time_left(remaining: int) -> Event:
    """`time` is for reading, and `roughly` for saying."""
    seconds = -(-remaining // SECOND)  # rounded up, as on any countdown: 0:00 is the end itself
    minutes = Event("safehouse.minutes", count=(seconds + 30) // 60)
    roughly = minutes if seconds >= 60 else Event("safehouse.under_a_minute")
    return Event("safehouse.time_left", time=clock_face(seconds * SECOND), roughly=roughly)


def describe(state: State, move: Move) -> Event:
    match move:
        case Steps(figure, steps):
            return Event(f"safehouse.move.{figure}", count=steps)
        case Card(word):
            return Event(f"safehouse.move.{word}")
        case Count(extra):
            return Event("safehouse.move.count_plus" if extra else "safehouse.move.count")
        case Chip(row, column, side):
            return Event(f"safehouse.move.{f'chip_{side}' if side else 'chip'}", row=row, column=column)
        case Clue(value):
            return Event("safehouse.move.clue", value=value)
        case Correction():
            return Event("safehouse.move.set", values=_listed(_corrected(state, move)))
        case Answer(solved):
            return Event("safehouse.move.solved" if solved else "safehouse.move.unsolved")


def _corrected(state: State, correction: Correction) -> list[Event]:
    values = [
        Event(f"safehouse.move.set_{figure}", field=field(state, number))
        for figure, number in (("witness", correction.witness), ("pursuer", correction.pursuer))
        if number is not None
    ]
    if correction.open is not None:
        values.append(Event("safehouse.move.set_open", count=correction.open))
    return values


def _listed(parts: Sequence[Event]) -> Event:
    first, *rest = parts
    return Event("safehouse.list", first=first, rest=_listed(rest)) if rest else first


def field(state: State, number: int) -> Event:
    """The players' one scale: the book's numbers, counted on where it prints none, and with no minus sign."""
    if number < 0:
        return Event("safehouse.field.before_zero", count=-number)
    if number == state.book.safehouse.end:
        return Event("safehouse.field.safehouse")
    return Event("safehouse.field.numbered", number=number)


def gap(state: State) -> Event:
    return Event("safehouse.gap_to_end" if state.on_last_page else "safehouse.gap", count=state.gap)


def chapter(state: State) -> Event:
    return Event(f"safehouse.chapter.{CHAPTERS[state.chapter - 1]}")


def positions(state: State) -> Event:
    return Event(
        "safehouse.positions", witness=field(state, state.witness), pursuer=field(state, state.pursuer)
    )


def row(number: int) -> Event:
    return Event(f"safehouse.row.{ROWS[number - 1]}")


def chip(state: State, turned: Chip) -> Event:
    white = state.white_chips[turned.row - 1]
    side = turned.side or ("white" if turned.column in white else "dark")
    return Event(
        f"safehouse.chip_{side}",
        row=row(turned.row),
        clue=state.book.clue_name(turned.row, turned.column),
        count=len(white),
    )


def solution(state: State) -> Event:
    names = (state.book.clue_name(number, white[0]) for number, white in enumerate(state.white_chips, 1))
    culprit, victim, motive, weapon, evidence = names
    return Event(
        "safehouse.case_solved",
        culprit=culprit,
        victim=victim,
        motive=motive,
        weapon=weapon,
        evidence=evidence,
    )


def ending(state: State) -> Event:
    beaten = state.result == "caught" and state.on_last_page
    return Event("safehouse.beaten" if beaten else f"safehouse.{state.result}")
