"""What a check is given: the machine, and what the owner's config asks of it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from companion.devices.device import Device
from companion.host.boot import BootConfig
from companion.host.claims import Claim, claims
from companion.host.system import System


@dataclass
class Box:
    system: System
    devices: list[Device[Any]]
    config_file: Path | None
    state_dir: Path

    @cached_property
    def boot(self) -> BootConfig:
        return BootConfig(self.system)

    @cached_property
    def claims(self) -> list[Claim]:
        return claims(self.boot)

    @cached_property
    def in_use(self) -> list[Device[Any]]:
        return [device for device in self.devices if device.wanted(on_a_pi=bool(self.system.model))]
