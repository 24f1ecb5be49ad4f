"""What Safehouse's page needs beyond the public state: the book, a game's story, and the records."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import msgspec

from companion.sdk import SECOND, Json, Moment, Reading, Result, Viewer

from .book import ROWS
from .state import State

_CAUSES = {
    "horn": "horn",
    "pursuer": "cards",
    "count": "cards",
    "drop": "dropped",
    "clue": "clues",
    "witness": "symbols",
    "task": "symbols",
}
BEST_TIMES = 3


def details(state: State, clock: Reading, viewer: Viewer) -> Json:
    return {
        "book": msgspec.to_builtins(state.book),
        "gap": state.gap,
        "task_done": state.chapter in state.tasks_done,
        "next_horn": state.next_horn / SECOND if state.timed and not state.result else None,
    }


def review(timeline: Sequence[Moment[State]]) -> Json:
    last = timeline[-1].state
    points = [
        {"at": at / SECOND, "gap": state.gap, "chapter": state.chapter, "horn": move == "horn"}
        for at, move, state in timeline
    ]
    steps: Counter[str] = Counter()
    for before, (_, move, after) in pairwise(timeline):
        if (gained := after.pursuer - before.state.pursuer) > 0 and (cause := _CAUSES.get(move.split()[0])):
            steps["pages" if after.chapter > before.state.chapter else cause] += gained
    solution = {
        name: last.book.clue_name(row, white[0])
        for row, (name, white) in enumerate(zip(ROWS, last.white_chips, strict=True), 1)
        if len(white) == 1
    }
    return {
        "points": points if last.tracked else [],
        "closest": min((point for point in points if point["gap"]), key=lambda point: point["gap"]),
        "pursuer_steps": dict(steps.most_common()),
        "solution": solution if last.case_solved else None,
    }


def totals(results: Iterable[Result]) -> Json:
    """By level. Only games against the hourglass count: practice and the bare timer have no record to set."""
    levels: dict[int, list[Result]] = {}
    for result in results:
        if result.options["timer"] == result.options["track"] == "on":
            levels.setdefault(result.options["level"], []).append(result)
    return {"levels": [_record(level, levels[level]) for level in sorted(levels)]}


def _record(level: int, results: list[Result]) -> Json:
    wins = sorted((result.elapsed, result.id) for result in results if result.state["result"] == "won")
    best = [{"id": id, "elapsed": elapsed / SECOND} for elapsed, id in wins[:BEST_TIMES]]
    return {"level": level, "played": len(results), "won": len(wins), "best": best}
