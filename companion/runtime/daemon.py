"""The one place where the table, the show and the devices are wired together."""

import time
from collections.abc import Sequence
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

from companion.config.loader import Config
from companion.devices.buttons import driver as buttons
from companion.devices.speaker import Speaker
from companion.devices.strip import driver as strip
from companion.engine.controls import Controls
from companion.engine.menu import Menu
from companion.engine.port import TablePort
from companion.engine.table import Table
from companion.games import GAMES
from companion.host import pi
from companion.host.timers import SECOND, Alarm, Timers
from companion.host.worker import Worker
from companion.i18n.translator import Translator
from companion.presentation.animator import Animator
from companion.presentation.director import Director
from companion.presentation.sound_folders import sound_folders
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
            config.state_dir / sqlite.FILE_NAME,
            timers,
            lambda problem: self.table.report("store", problem),
            self._moved_aside,
        )
        self.workers: list[Worker[Any]] = [self.store.worker]
        self.table = Table(GAMES, config.data, timers, self.store)
        settings = config.settings
        self.menu = Menu(self.table, settings.menu.game, settings.menu.entry, settings.sound.volume)
        Animator(self.table, self.menu, config.layout)
        Director(self.table, self.menu, settings.sound, config.language)
        self.controls = Controls(self.table, self.menu, self._power_off if pi.model() else None)
        self._save_clock = Alarm(timers, self._save)
        self.table.events.subscribe(self._keep_saving)
        self.speaker: Speaker | None = None
        self._links: list[Link] = []
        self._ports: list[TablePort] = []
        self._add_devices()

    def start(self) -> None:
        self.table.announce(Event("ready", folder=str(self._config.state_dir)))
        self.table.act(self.table.boot)
        if self.table.at_menu:
            self.table.announce(self.menu.choice())
        for thread in self._threads():
            thread.start()

    def stop(self) -> bool:
        """Pause and save the game, and let go of the devices. False if one of them hangs."""
        for port in self._ports:
            if port.name != "console":
                port.close()
        if self.table.running:
            self.table.act(self.table.pause)
        for thread in self._threads():
            thread.stop()
        deadline = time.monotonic() + STOP_WITHIN_SECONDS
        hanging = [
            thread for thread in self._threads() if not thread.join(max(0, deadline - time.monotonic()))
        ]
        return not hanging

    def port(self, name: str) -> TablePort:
        self._ports.append(TablePort(name, self.controls))
        return self._ports[-1]

    def _add_devices(self) -> None:
        settings = self._config.settings
        if settings.pico.enabled:
            self._add_pico()
        if strip.wanted(settings.strip):
            port = self.port("strip")
            self.workers.append(Worker("strip", strip.Strip(settings.strip), port.report))
            port.on_frames(self.workers[-1].submit)
        if settings.sound.enabled:
            tracks = {name: game.soundtrack for name, game in settings.games.items() if game.soundtrack.file}
            port = self.port("speaker")
            self.speaker = Speaker(
                settings.sound,
                sound_folders(port.games),
                port.notice,
                timers=self._timers,
                report=port.report,
                language=self._config.language,
                soundtracks=tracks,
            )
            self.workers.append(self.speaker.worker)
            port.on_sounds(self.speaker.submit)
        if buttons.wanted(settings.buttons):  # last: lgpio starts threads, and the others set variables
            port, folder = self.port("buttons"), self._config.state_dir
            keys = buttons.Buttons(
                settings.buttons, self._timers, port.key_down, port.key_up, folder, port.keys_found
            )
            self.workers.append(Worker("buttons", keys, port.report))

    def _add_pico(self) -> None:
        from companion.devices.pico.link import Link  # a box without one never loads pyserial
        from companion.devices.pico.panel import PicoPanel

        settings = self._config.settings
        port = self.port("pico")
        link = Link(settings.pico, settings.strip, PicoPanel(port, bool(settings.pico.pins)), port.report)
        self._links.append(link)
        if settings.strip.driver == "pico":
            port.on_frames(link.show)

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

    def _moved_aside(self, path: Path) -> None:
        self.table.announce(Event("moved_aside", path=str(path)))

    def _power_off(self) -> None:
        thread = Thread(target=pi.power_off, args=(self.port("power").notice,), daemon=True)
        self._timers.call_at(self.table.now + SECOND, thread.start)  # after the goodbye has been heard
