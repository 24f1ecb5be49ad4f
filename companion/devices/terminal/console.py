"""The daemon in a terminal: the keyboard is the panel, and the screen is the strip."""

import os
from collections import deque
from collections.abc import Callable, Sequence

from companion.devices.terminal import screen
from companion.devices.terminal.keyboard import CAPS, QUIT, Keyboard
from companion.engine.port import TablePort
from companion.engine.snapshot import Snapshot
from companion.host import tty
from companion.host.timers import MILLISECOND, Alarm, Callback
from companion.host.worker import Worker
from companion.i18n.translator import Translator
from companion.sdk.events import Event, Malformed
from companion.sdk.keys import KEYBOARD, RED
from companion.sdk.scene import Frame

REDRAW_EVERY = 50 * MILLISECOND
_IN_OWN_ROWS = ("trouble", "menu", "lesson.offer", "web_up")


class Console:
    def __init__(
        self, port: TablePort, translator: Translator, code: Callable[[], str], quit: Callback
    ) -> None:
        self._port = port
        self._translator = translator
        self._code = code
        self._home: str | None = None
        self._quit = quit
        self._say = translator.say
        self._keyboard = Keyboard()
        self._input = tty.Input()
        self._palette = _palette()
        self._frame = Frame(b"", {})
        self._news: deque[str] = deque(maxlen=50)
        self._redraw = Alarm(port.timers, self._draw)
        self._drawn_at = 0
        self.worker = Worker(port.name, tty.FullScreen(), port.report)
        port.on_frames(self._take_frame)
        port.on_events(self._take_news)

    def read_keys(self) -> None:
        typed, table = self._input.read(), self._port.snapshot()
        shift_key = table.shift_key if "chord" in table.legend() else None
        for line in [QUIT] if typed is None else self._keyboard.commands(typed, shift_key):
            if line == QUIT:
                self._quit()
                return
            try:
                self._port.run(line)
            except Malformed as malformed:
                self._port.announce(Event("refused", why=malformed.why))
        self.refresh()

    def refresh(self) -> None:
        if self._redraw.when is None:
            self._redraw.set(self._drawn_at + REDRAW_EVERY)

    def _take_frame(self, frame: Frame) -> None:
        self._frame = frame
        self.refresh()

    def _take_news(self, events: Sequence[Event]) -> None:
        self._home = next((event.args["address"] for event in events if event.id == "web_up"), self._home)
        if lines := self._translator.lines(e for e in events if e.id not in _IN_OWN_ROWS):
            self._news.append(" ".join(lines))
        self.refresh()

    def _draw(self) -> None:
        table = self._port.snapshot()
        title, phase = map(self._say, table.heading())
        content = screen.Screen(
            title=title,
            phase=phase,
            frame=self._frame,
            standing=" ".join(self._translator.lines(table.standing())),
            troubles=self._translator.lines(table.troubles.values()),
            news=list(self._news),
            legend=self._legend(table),
            link=self._home and self._say(Event("web_link", link=f"{self._home}#{self._code()}")),
            prompt=self._prompt(table),
        )
        self.worker.submit(screen.rows(content, *tty.size(), self._palette))
        self._drawn_at = self._port.timers.now()
        if table.running:
            self.refresh()

    def _legend(self, table: Snapshot) -> list[tuple[str, str]]:
        meanings = table.legend()
        labels = [(cap, meanings[key]) for key, cap in CAPS.items() if key in meanings]
        labels += [(KEYBOARD.command, Event("label.command")), ("q", Event("label.quit"))]
        space = self._say(Event("label.space"))
        return [(space if cap == " " else cap, self._say(label)) for cap, label in labels]

    def _prompt(self, table: Snapshot) -> str | None:
        line, chord = self._keyboard.line, self._keyboard.chord
        if chord is not None:
            begun = " ".join(["chord", *("red" if key in RED else key for key in chord[1:])])
            legend = table.legend()
            label = legend.get(begun, legend.get("chord"))
            return f"{self._say(label) if label else ''} > " + "".join(f"{k[-1]} " for k in chord if k in RED)
        return None if line is None else f": {line}"


def _palette() -> screen.Palette:
    if os.environ.get("NO_COLOR"):
        return "none"
    return "true" if os.environ.get("COLORTERM") in ("truecolor", "24bit") else "256"
