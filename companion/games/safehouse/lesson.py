"""The guided first game: the Hotel Room from start to page turn, with one of each thing that happens."""

from companion.sdk import SECOND, Event, Exercise, Lesson
from companion.sdk.lesson import LEAVE_KEY

from .suspense import WARNING


def _exercise(name: str, key: str | None, command: str | None, done_by: str | None) -> Exercise:
    remark, task = (Event(f"safehouse.lesson.{name}.{part}") for part in ("remark", "task"))
    return Exercise(remark, task, key, command, done_by)


LESSON = Lesson(
    [
        _exercise("begin", "start", "start", "started"),
        _exercise("chapter_card", "blue3", "witness 3", "safehouse.witness_moved"),
        _exercise("pursuer_card", "red2", "pursuer 2", "safehouse.pursuer_moved"),
        _exercise("undo", "undo", "undo", "undone"),
        _exercise("right_card", "red1", "pursuer 1", "safehouse.pursuer_moved"),
        _exercise("symbol", "blue1", "witness 1", "safehouse.symbol"),
        _exercise("printed_task", "hold white2", "task", "safehouse.task_done"),
        _exercise("pause", "start", "pause", "paused"),
        _exercise("resume", "start", "start", "resumed")._replace(horn_in=WARNING + 5 * SECOND),
        _exercise("horn", None, None, "safehouse.horn"),
        _exercise("page", "blue4", "witness 4", "safehouse.page_turned"),
        _exercise("end", LEAVE_KEY, None, None),
    ]
)
