"""What the steps of the selftest share: the box, the builder, and what has been found."""

from dataclasses import dataclass, field
from pathlib import Path

from companion.config.writer import Changes
from companion.devices.box import Box
from companion.devices.dialogue import Dialogue
from companion.devices.findings import Finding, ok, problem

LEARN = "`companion selftest --learn`"


@dataclass
class Bench:
    box: Box
    builder: Dialogue
    learning: bool
    sound_folders: list[Path]
    findings: list[Finding] = field(default_factory=list)
    changes: Changes = field(default_factory=dict)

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
