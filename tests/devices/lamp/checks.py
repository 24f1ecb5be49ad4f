import os
from collections.abc import Iterator

from companion.devices.box import Box
from companion.devices.findings import Finding, ok, problem

from . import LampDevice


def examine(box: Box, lamp: LampDevice) -> Iterator[Finding]:
    if file := lamp.settings.file:
        found = os.access(file, os.W_OK)
        yield ok("Lamp: it is there.") if found else problem(f"Lamp: can't write {file}.", "Plug it in.")
