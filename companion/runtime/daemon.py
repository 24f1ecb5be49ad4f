"""The one place where the table, the show and the devices are wired together."""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

from companion.config.loader import Config
from companion.devices.buttons import driver as buttons
from companion.devices.speaker import Speaker
from companion.devices.strip import driver as strip
from companion.engine.commands import parse
from companion.engine.controls import Controls
from companion.engine.menu import Menu
from companion.engine.table import Outcome, Table
from companion.games import GAMES
from companion.host import pi
from companion.host.timers import SECOND, Alarm, Callback, Timers
from companion.host.worker import Driver, Job, Worker
from companion.i18n.translator import Translator
from companion.presentation.animator import Animator
from companion.presentation.director import Director
from companion.sdk.events import Event
from companion.storage import sqlite
from companion.storage.store import SqliteStore

if TYPE_CHECKING:
    from companion.devices.pico.link import Link

SAVE_CLOCK_EVERY = SECOND
STOP_WITHIN_SECONDS = 0.7


class Daemon:
    """Everything but the process around it, so that tests can run it in virtual time."""

    def __init__(self, config: Config, timers: Timers) -> None:
        self._config = config
        self._timers = timers
        self.translator = Translator(GAMES, config.language)
        self.store = SqliteStore(
            config.state_dir / sqlite.FILE_NAME, timers, partial(self.report, "store"), self._moved_aside
        )
        self.workers: list[Worker[Any]] = [self.store.worker]
        self.table = Table(GAMES, config.data, timers, self.store)
        self.troubles = self.table.troubles
        settings = config.settings
        self.menu = Menu(self.table, settings.menu.game, settings.menu.entry, settings.sound.volume)
        Animator(self.table, self.menu, config.layout)
        Director(self.table, self.menu, settings.sound, config.language)
        self.controls = Controls(self.table, self.menu, self._power_off if pi.model() else None)
        self._save_clock = Alarm(timers, self._save)
        self.table.events.subscribe(self._keep_saving)
        self.speaker: Speaker | None = None
        self._buttons: buttons.Buttons | None = None
        self._links: list[Link] = []
        self._outputs: list[Callback] = []
        self._add_devices()

    def add_worker(self, device: str, driver: Driver[Job], backlog: int = 1) -> Worker[Job]:
        worker = Worker(device, driver, partial(self._report_from_thread, device), backlog)
        self.workers.append(worker)
        return worker

    def start(self) -> None:
        self.table.announce(Event("ready", folder=str(self._config.state_dir)))
        self.table.act(self.table.boot)
        if self.table.at_menu:
            self.table.announce(self.menu.choice())
        for thread in self._threads():
            thread.start()

    def stop(self) -> bool:
        """Pause and save the game, and let go of the devices. False if one of them hangs."""
        for unsubscribe in self._outputs:
            unsubscribe()
        if self.table.running:
            self.table.act(self.table.pause)
        for thread in self._threads():
            thread.stop()
        deadline = time.monotonic() + STOP_WITHIN_SECONDS
        hanging = [
            thread for thread in self._threads() if not thread.join(max(0, deadline - time.monotonic()))
        ]
        return not hanging

    def command(self, line: str, source: str) -> Outcome:
        """Raises Malformed."""
        command = parse(line, GAMES)
        return Outcome([]) if command is None else self.controls.run(command, source)

    def standing(self) -> list[Event]:
        session = self.table.in_play
        if session is None:
            return [self.menu.choice()]
        return session.game.standing(session.state, session.reading(self._timers.now()))

    def heading(self) -> tuple[Event, Event]:
        """What is on the table, and its phase."""
        session = self.table.in_play
        if session is None:
            return Event("title"), Event("phase.menu")
        name, phase = session.game.name, f"phase.{session.phase}"
        return Event(f"{name}.title"), Event(phase if phase in self.translator.texts else f"{name}.{phase}")

    def _add_devices(self) -> None:
        settings = self._config.settings
        if settings.pico.enabled:
            self._add_pico()
        if strip.wanted(settings.strip):
            self._outputs.append(
                self.table.frames.subscribe(self.add_worker("strip", strip.Strip(settings.strip)).submit)
            )
        if settings.sound.enabled:
            tracks = {name: game.soundtrack for name, game in settings.games.items() if game.soundtrack.file}
            self.speaker = Speaker(
                settings.sound,
                self._notice,
                timers=self._timers,
                report=partial(self._report_from_thread, "speaker"),
                language=self._config.language,
                soundtracks=tracks,
            )
            self.workers.append(self.speaker.worker)
            self._outputs.append(self.table.sounds.subscribe(self.speaker.submit))
        if buttons.wanted(settings.buttons):  # last: lgpio starts threads, and the others set variables
            down, up = partial(self.controls.key_down, "gpio"), partial(self.controls.key_up, "gpio")
            keys = buttons.Buttons(settings.buttons, self._timers, down, up, self._config.state_dir)
            self.add_worker("buttons", keys)
            self._buttons = keys

    def _add_pico(self) -> None:
        from companion.devices.pico.link import Link  # a box without one never loads pyserial
        from companion.devices.pico.panel import PicoPanel

        settings = self._config.settings
        panel = PicoPanel(self.controls, self._timers, partial(self.report, "pico", None), self._pico_lost)
        link = Link(settings.pico, settings.strip, panel, partial(self._report_from_thread, "pico"))
        self._links.append(link)
        if settings.strip.driver == "pico":
            self._outputs.append(self.table.frames.subscribe(link.show))

    def _pico_lost(self) -> None:
        table = self.table
        self.report("pico", "the connection is lost. Check the USB cable.")
        if self._config.settings.pico.pins and not (self._buttons and self._buttons.any_work):
            table.act(
                lambda: [Event("panel_lost"), *table.pause()] if table.running or table.counting_in else []
            )

    def _threads(self) -> "list[Worker[Any] | Link]":
        return [*self.workers, *self._links]

    def _keep_saving(self, events: Sequence[Event]) -> None:
        if not self.table.running:
            self._save_clock.set(None)
        elif self._save_clock.when is None:
            self._save_clock.set(self.table.now + SAVE_CLOCK_EVERY)

    def _save(self) -> None:
        self.table.act(self.table.save_clock)
        self._keep_saving(())

    def report(self, device: str, problem: str | None) -> None:
        self.table.report(device, problem)

    def _report_from_thread(self, device: str, problem: str | None) -> None:
        self._timers.hand_over(partial(self.report, device, problem))

    def _moved_aside(self, path: Path) -> None:
        self.table.announce(Event("moved_aside", path=str(path)))

    def _notice(self, problem: str) -> None:
        """May be called on any thread."""
        self._timers.hand_over(partial(self.table.announce, Event("notice", problem=problem)))

    def _power_off(self) -> None:
        thread = Thread(target=pi.power_off, args=(self._notice,), daemon=True)
        self._timers.call_at(self.table.now + SECOND, thread.start)  # after the goodbye has been heard
