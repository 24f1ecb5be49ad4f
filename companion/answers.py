"""The answer to a command from the socket or a phone, given once its result is on the disk."""

import asyncio

from companion.table.events import Event
from companion.table.game import Json
from companion.table.store import Store
from companion.table.table import Outcome
from companion.table.wording import Wording

DISK_PATIENCE_SECONDS = 5.0


async def answer(outcome: Outcome, store: Store, wording: Wording) -> Json:
    outcome = await finished(outcome)
    problem = await stored(store)
    if outcome.refusal:
        return failure("refused", outcome.refusal, wording) | {"said": wording.lines(outcome.events)}
    warning = {"warning": wording.say(Event("not_stored", problem=problem))} if problem else {}
    return {"ok": True, "said": wording.lines(outcome.events), **warning}


async def finished(outcome: Outcome) -> Outcome:
    if outcome.later is None:
        return outcome
    done, _ = await asyncio.wait([asyncio.wrap_future(outcome.later)], timeout=DISK_PATIENCE_SECONDS)
    return done.pop().result() if done else Outcome([], Event("cannot_read", problem=Event("disk_slow")))


def failure(kind: str, why: Event, wording: Wording) -> Json:
    return {"ok": False, "kind": kind, "error": wording.say(why)}


async def stored(store: Store) -> str | Event | None:
    """None once everything is on the disk, or else why it isn't."""
    verdict: asyncio.Queue[str | None] = asyncio.Queue()
    store.when_stored(verdict.put_nowait)
    try:
        async with asyncio.timeout(DISK_PATIENCE_SECONDS):
            return await verdict.get()
    except TimeoutError:
        return Event("disk_slow")
