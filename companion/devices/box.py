"""What a check is given: the machine, and what the owner's config asks of it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from companion.config.settings import Settings
from companion.host.boot import BootConfig
from companion.host.claims import Claim, claims
from companion.host.system import System


@dataclass
class Box:
    system: System
    settings: Settings
    config_file: Path | None
    state_dir: Path

    @cached_property
    def boot(self) -> BootConfig:
        return BootConfig(self.system)

    @cached_property
    def claims(self) -> list[Claim]:
        return claims(self.boot)

    @property
    def keys_driver(self) -> str | None:
        """None if no key is read from a Pi's pins."""
        buttons = self.settings.buttons
        return self._on_a_pi(buttons.driver, "lgpio") if buttons.pins else None

    @property
    def strip_driver(self) -> str | None:
        return self._on_a_pi(self.settings.strip.driver, "neopixel_spi")

    def _on_a_pi(self, driver: str, usual: str) -> str | None:
        if driver in ("pico", "off") or not self.system.model:
            return None
        return usual if driver == "auto" else driver
