"""All that a page needs to draw the table, in one piece, so that any one of them puts it right."""

from collections.abc import Collection

from companion.engine.session import Session
from companion.host.timers import MILLISECOND, SECOND
from companion.i18n.translator import Translator
from companion.runtime.daemon import Daemon
from companion.sdk.game import Json, Viewer


def snapshot(daemon: Daemon, translator: Translator, viewer: Viewer, seats_taken: Collection[int]) -> Json:
    table, now = daemon.table, daemon.table.timers.now()
    title, phase = map(translator.say, daemon.heading())
    return {
        **pulse(daemon, translator),
        "revision": table.revision,
        "state": table.session.view(now, viewer) if table.session else {"game": None},
        "game": _game(table.session, now, translator, viewer) if table.session else None,
        "seat": viewer if isinstance(viewer, int) else None,
        "seats_taken": sorted(seats_taken),
        "at_menu": table.at_menu,
        "counting_in": table.counting_in,
        "menu": {"game": daemon.menu.game.name, "entry": daemon.menu.entry, "volume": daemon.menu.volume},
        "title": title,
        "phase": phase,
        "legend": {key: translator.say(label) for key, label in daemon.controls.legend().items()},
        "troubles": translator.lines(daemon.troubles.values()),
    }


def pulse(daemon: Daemon, translator: Translator) -> Json:
    """What changes with time alone. The box's own time is in milliseconds, the game clock in seconds."""
    table, now = daemon.table, daemon.table.timers.now()
    elapsed = table.session.clock.elapsed(now) / SECOND if table.session else 0
    standing = translator.lines(daemon.standing())
    return {"now": now // MILLISECOND, "elapsed": elapsed, "running": table.running, "standing": standing}


def _game(session: Session, now: int, translator: Translator, viewer: Viewer) -> Json:
    undo, redo = session.log.to_undo(), session.log.to_redo()
    return {
        "id": session.id,
        "options": session.options,
        "details": session.game.details(session.state, session.reading(now), viewer),
        "next_horn": session.next_horn and session.next_horn / SECOND,
        "undo": undo and translator.say(undo),
        "redo": redo and translator.say(redo),
        "shift_key": session.game.shift_key,
        "set_up": translator.lines(session.game.set_up_help(session.state)),
    }
