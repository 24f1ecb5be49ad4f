from pathlib import Path

from companion.engine.port import TablePort
from companion.engine.sounds import HORN, Backdrop, Cue
from companion.host.worker import Worker

from . import LampDevice


def build(port: TablePort, lamp: LampDevice) -> Worker[str]:
    def flash_at_a_horn(sound: Cue | Backdrop) -> None:
        if isinstance(sound, Cue) and HORN in sound.names:
            worker.submit("horn")

    worker = Worker(port.name, Lamp(lamp), port.report, backlog=4)
    port.on_sounds(flash_at_a_horn)
    return worker


class Lamp:
    """The worker calls these on a thread of its own, so they may block and raise."""

    def __init__(self, lamp: LampDevice) -> None:
        self._file = Path(str(lamp.settings.file))

    def open(self) -> None:
        self.handle("off")

    def handle(self, state: str) -> None:
        self._file.write_text(state)

    def close(self) -> None:
        self.handle("off")
