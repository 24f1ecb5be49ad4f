"""All that a page needs to draw the table, in one piece, so that any one of them puts it right."""

from collections.abc import Collection

from companion.daemon import Daemon
from companion.table.game import Json, Viewer
from companion.table.play import Play
from companion.table.timers import MILLISECOND, SECOND
from companion.table.wording import Wording


def snapshot(daemon: Daemon, wording: Wording, viewer: Viewer, seats_taken: Collection[int]) -> Json:
    table, now = daemon.table, daemon.table.timers.now()
    title, phase = map(wording.say, daemon.heading())
    return {
        **pulse(daemon),
        "revision": table.revision,
        "state": table.play.view(now, viewer) if table.play else {"game": None},
        "game": _game(table.play, now, wording, viewer) if table.play else None,
        "seat": viewer if isinstance(viewer, int) else None,
        "seats_taken": sorted(seats_taken),
        "at_menu": table.at_menu,
        "counting_in": table.counting_in,
        "menu": {"game": daemon.menu.game.name, "entry": daemon.menu.entry, "volume": daemon.menu.volume},
        "title": title,
        "phase": phase,
        "standing": wording.lines(daemon.standing()),
        "legend": {key: wording.say(label) for key, label in daemon.controls.legend().items()},
        "troubles": wording.lines(daemon.troubles.values()),
    }


def pulse(daemon: Daemon) -> Json:
    """The box's own time in milliseconds, and the game clock in seconds."""
    table, now = daemon.table, daemon.table.timers.now()
    elapsed = table.play.clock.elapsed(now) / SECOND if table.play else 0
    return {"now": now // MILLISECOND, "elapsed": elapsed, "running": table.running}


def _game(play: Play, now: int, wording: Wording, viewer: Viewer) -> Json:
    undo, redo = play.history.to_undo(), play.history.to_redo()
    return {
        "id": play.id,
        "options": play.options,
        "details": play.game.details(play.state, play.reading(now), viewer),
        "next_horn": play.next_horn and play.next_horn / SECOND,
        "undo": undo and wording.say(undo),
        "redo": redo and wording.say(redo),
        "shift_key": play.game.shift_key,
        "set_up": wording.lines(play.game.set_up_help(play.state)),
    }
