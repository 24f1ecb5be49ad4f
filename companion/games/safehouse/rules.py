"""The rules of Safehouse, after Roland Winner's short rules for H@LL9000."""

from dataclasses import replace

from companion.sdk import (
    OVER,
    SECOND,
    Event,
    GameTime,
    Horn,
    Ignored,
    Json,
    Live,
    Refusal,
    Stopped,
    Timing,
    require_range,
)

from . import report, suspense
from .book import COLUMNS, ROWS, read_book
from .moves import Answer, Card, Chip, Clue, Correction, Count, Move, Steps
from .state import Result, State

MAX_OPEN = 99

Turn = tuple[State, list[Event]]


def setup(options: Json, data: Json) -> State:
    book = read_book(data)
    if options["timer"] == options["track"] == "off":
        raise Refusal("safehouse.nothing_to_do")
    return State(
        book=book,
        level=options["level"],
        players=options["players"],
        interval=options["interval"] * SECOND,
        runs=options["runs"],
        timed=options["timer"] == "on",
        tracked=options["track"] == "on",
        witness=book.hotel.start,
        pursuer=book.hotel.lowest,
    )


def timing(state: State) -> Timing:
    if state.result:
        return OVER
    if state.asking:
        return Stopped("asking")
    if not state.timed:
        return Live()
    return Live(state.next_horn)


def apply(state: State, move: Move | Horn, clock: GameTime) -> Turn:
    if isinstance(move, Horn):
        return _hourglass_runs_out(state)
    if not state.tracked:
        raise Refusal("safehouse.timer_only")
    if state.asking != isinstance(move, Answer):
        raise Refusal("safehouse.answer_first" if state.asking else "safehouse.nobody_asked")
    match move:
        case Steps("witness", steps):
            require_range("witness", steps, 1, 5)
            return _witness_flees(replace(state, open=max(0, state.open - 1)), steps, [])
        case Steps(_, steps):
            require_range("pursuer", steps, 1, 9)
            return _pursuer_follows(state, steps, [])
        case Count(extra):
            require_range("count", extra, 0, 1)
            return _pursuer_follows(state, state.open + extra, [Event("safehouse.counted", count=state.open)])
        case Card("task"):
            return _complete_task(state)
        case Card("lay"):
            require_range("open", state.open + 1, 0, MAX_OPEN)
            return replace(state, open=state.open + 1), [Event("safehouse.laid", count=state.open + 1)]
        case Card():
            state = replace(state, open=max(0, state.open - 1))
            return _pursuer_follows(state, 1, [Event("safehouse.dropped", count=state.open)])
        case Chip():
            return _turn_chips(state, (move,))
        case Clue():
            return _add_clue(state, move)
        case Correction():
            return _correct(state, move)
        case Answer(solved):
            return _end(state, "won" if solved else "unsolved", [])


def _hourglass_runs_out(state: State) -> Turn:
    state = replace(state, horns=state.horns + 1)
    if state.horns == state.runs:
        return _end(state, "time", [Event("safehouse.last_horn")])
    events = [Event("safehouse.horn", count=state.runs - state.horns)]
    return _pursuer_follows(state, 1, events) if state.tracked else (state, events)


def _witness_flees(state: State, steps: int, events: list[Event]) -> Turn:
    state = replace(state, witness=min(state.witness + steps, state.page.end))
    if state.witness == state.page.end:
        return _reach_safehouse(state, events) if state.on_last_page else _turn_page(state, events)
    events.append(Event("safehouse.witness_moved", count=steps, field=report.field(state, state.witness)))
    if state.witness in state.page.symbols:
        return _pursuer_follows(state, 1, [*events, Event("safehouse.symbol")])
    return state, events


def _pursuer_follows(state: State, steps: int, events: list[Event]) -> Turn:
    if steps == 0:
        return state, events
    state = replace(state, pursuer=min(state.pursuer + steps, state.pursuers_goal))
    if state.gap == 0:
        return _end(state, "caught", events)
    field = report.field(state, state.pursuer)
    moved = Event("safehouse.pursuer_moved", count=steps, field=field, gap=report.gap(state))
    return state, [*events, moved, *suspense.danger(state)]


def _turn_page(state: State, events: list[Event]) -> Turn:
    new_page = state.book.pages[state.chapter]
    state = replace(state, chapter=state.chapter + 1, pursuer=max(state.pursuer, new_page.lowest))
    events += [
        Event("safehouse.page_turned", chapter=report.chapter(state)),
        report.positions(state),
        Event("safehouse.page_chores"),
    ]
    if state.on_last_page:
        events.append(Event("safehouse.paths_part", end=state.page.end))
        if state.has_case and not state.case_solved:
            events.append(Event("safehouse.solve_first"))
    return state, events


def _reach_safehouse(state: State, events: list[Event]) -> Turn:
    if not state.has_case or state.case_solved:
        return _end(state, "won", events)
    # The group may have kept its chips on the board, so only they know.
    return replace(state, asking=True), [*events, Event("safehouse.question")]


def _complete_task(state: State) -> Turn:
    if state.chapter in state.tasks_done:
        raise Refusal("safehouse.task_done_already")
    state = replace(state, tasks_done=state.tasks_done | {state.chapter})
    return _witness_flees(state, state.page.task, [Event("safehouse.task_done")])


def _turn_chips(state: State, chips: tuple[Chip, ...]) -> Turn:
    if not state.has_case:
        raise Refusal("safehouse.no_case")
    was_solved, events = state.case_solved, []
    for chip in chips:
        require_range("row", chip.row, 1, len(ROWS))
        require_range("column", chip.column, 1, COLUMNS)
        dark_chips = _dark_after(state.dark_chips, chip)
        if dark_chips == state.dark_chips:
            raise Ignored("safehouse.chip_unchanged")
        state = replace(state, dark_chips=dark_chips)
        events.append(report.chip(state, chip))
    if state.case_solved and not was_solved:
        events.append(report.solution(state))
    elif was_solved and not state.case_solved:
        events.append(Event("safehouse.case_open_again"))
    return state, events


def _dark_after(dark: frozenset[tuple[int, int]], chip: Chip) -> frozenset[tuple[int, int]]:
    place = {(chip.row, chip.column)}
    match chip.side:
        case "dark":
            return dark | place
        case "white":
            return dark - place
        case "only":
            return (dark | {(chip.row, column) for column in range(1, COLUMNS + 1)}) - place
    return dark ^ place


def _add_clue(state: State, clue: Clue) -> Turn:
    state, events = _turn_chips(state, clue.chips)
    require_range("clue", clue.value, 1, 15)
    higher = state.top_clue is not None and clue.value > state.top_clue
    events.insert(0, Event("safehouse.higher_clue" if higher else "safehouse.clue", value=clue.value))
    return _pursuer_follows(replace(state, top_clue=clue.value), 1 if higher else 0, events)


def _correct(state: State, correction: Correction) -> Turn:
    state = replace(state, **{name: value for name, value in vars(correction).items() if value is not None})
    require_range("witness", state.witness, state.book.hotel.start, state.book.safehouse.end - 1)
    require_range("open", state.open, 0, MAX_OPEN)
    state = replace(state, chapter=state.book.chapter_of(state.witness))
    low, high = state.page.lowest, state.pursuers_goal - 1
    if not low <= state.pursuer <= high:
        witness, first, last = (report.field(state, field) for field in (state.witness, low, high))
        raise Refusal("safehouse.pursuer_misplaced", witness=witness, first=first, last=last)
    return state, [Event("safehouse.corrected", chapter=report.chapter(state)), report.positions(state)]


def _end(state: State, result: Result, events: list[Event]) -> Turn:
    state = replace(state, result=result, asking=False)
    return state, [*events, report.ending(state)]
