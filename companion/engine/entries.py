"""A game's entries, for whoever lists them or picks one to correct. Sentences are events."""

from itertools import accumulate

from companion.engine.move_log import Correction, MoveLog
from companion.host.timers import SECOND
from companion.sdk import Json

STEPS_LISTED = 200


def listing(log: MoveLog, before: int | None = None) -> Json:
    """The latest steps, or those before an entry."""
    end = log.place_of(before) if before and before <= log.entries else len(log.steps)
    numbers = list(accumulate(int(not step.is_horn) for step in log.steps))
    moves = [
        {
            "at": step.at / SECOND,
            "horn": step.is_horn,
            "said": log.describe(place),
            "number": None if step.is_horn else numbers[place],
        }
        for place, step in list(enumerate(log.steps[:end]))[-STEPS_LISTED:]
    ]
    corrections = [log.describe_correction(one) for one in _where_they_are_now(log.corrections)]
    return {"moves": moves, "more": end > STEPS_LISTED, "corrections": corrections}


def entry(log: MoveLog, number: int) -> Json:
    """With what it may have been meant to be. Raises Refusal."""
    place = log.place_of(number)
    step, before = log.steps[place], log.positions[place]
    if log.sealed_for(step, before):
        return {"said": log.describe(place), "command": None, "choices": []}
    said, choices = log.describe(place), []
    for move in log.game.guide.alternatives(before.state, log.parse(step.text)):
        if (command := str(move)) != step.text:
            what = log.game.describe(before.state, move)
            # If the words leave out what differs, the command shows it.
            choices.append({"command": command, "said": command if repr(what) == repr(said) else what})
    return {"said": said, "command": step.text, "choices": choices}


def _where_they_are_now(corrections: list[Correction]) -> list[Correction]:
    """An entry that is inserted or removed moves those after it."""
    moved: list[Correction] = []
    for later in corrections:
        by = (later.was is None) - (later.now is None)
        after = later.place + (later.was is not None)
        moved = [one._replace(place=one.place + by) if one.place >= after else one for one in moved] + [later]
    return moved
