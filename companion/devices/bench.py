"""What the steps of the selftest share: the box, the builder, and what has been found."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from companion.devices.box import Box
from companion.devices.dialogue import Dialogue
from companion.devices.findings import Finding, ok, problem
from companion.host.system import SERVICE

LEARN = "`companion selftest --learn`"
STOP_IT = (
    f"Stop it with `sudo systemctl stop {SERVICE}`, or with q where it runs in a terminal. "
    "Its game is kept. Then run the selftest again."
)

Changes = dict[tuple[str, str], Any]
"""The new value for a section's key. None removes it."""


@dataclass
class Bench:
    box: Box
    builder: Dialogue
    learning: bool
    sound_folders: list[Path]
    findings: list[Finding] = field(default_factory=list)
    changes: Changes = field(default_factory=dict)
    cleanup: ExitStack = field(default_factory=ExitStack)
    last_steps: list[Callable[[], None]] = field(default_factory=list)
    """Those that ask for keys. They come after every device's `run`."""

    def report(self, finding: Finding) -> None:
        self.findings.append(finding)
        self.builder.say(str(finding))

    def differs(self, text: str, changes: Changes) -> None:
        """The box is not as the config says: a problem, unless we are here to learn just that."""
        if self.learning:
            self.changes |= changes
            self.report(ok(text))
        else:
            self.report(problem(f"{text} The config says otherwise.", f"Run {LEARN}."))
