"""Every check, in the order of the report. A check takes the Box, and is silent if it doesn't apply."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

from companion.config import loader
from companion.config.file import APP, ConfigFile
from companion.config.settings import ButtonSettings, Settings, SoundSettings, StripSettings
from companion.devices.box import Box
from companion.devices.buttons import checks as keys
from companion.devices.findings import Finding, note, ok, problem
from companion.devices.pico import checks as pico
from companion.devices.speaker import checks as sound
from companion.devices.strip import checks as strip
from companion.diagnostics import access, machine
from companion.errors import CompanionError
from companion.host.system import System

CHECKS: tuple[Callable[[Box], Iterable[Finding]], ...] = (
    machine.board,
    keys.pins,
    keys.library,
    strip.spi,
    strip.core_clock,
    strip.neopixel,
    strip.length,
    strip.library,
    pico.firmware,
    pico.surroundings,
    sound.card,
    sound.library,
    access.groups,
    machine.power,
    machine.disk,
    machine.service,
    machine.power_off,
)

_NO_DEVICES = Settings(
    buttons=ButtonSettings(driver="off"),
    strip=StripSettings(driver="off"),
    sound=SoundSettings(enabled=False),
)


def admit(system: System, file: Path | None, state_dir: Path | None) -> tuple[Box, Finding]:
    """The box to examine, and what there is to say of its config. A broken one asks for no device."""
    try:
        loaded, file = loader.load(file, state_dir), ConfigFile(file).path
    except CompanionError as error:
        with suppress(CompanionError):
            state_dir = state_dir or ConfigFile(file).state_dir
        box = Box(system, _NO_DEVICES, None, (state_dir or platformdirs.user_state_path(APP)).absolute())
        return box, problem(f"Config: {error}", "Keys, strip and sound are checked once that is mended.")
    found = ok(f"Config: {file}." if file else "Config: there is none, so the defaults apply.")
    return Box(system, loaded.settings, file, loaded.state_dir), found


def examine(box: Box) -> Iterator[Finding]:
    for check in CHECKS:
        try:
            yield from check(box)
        except OSError as error:  # a sick machine is no reason to leave out the other checks
            name = f"{check.__module__.rpartition('.')[2]} {check.__name__}".replace("_", " ")
            yield note(f"The {name} check could not be made: {error}.")
