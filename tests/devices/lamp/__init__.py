"""A lamp that lights at each horn. It is switched by writing to a file."""

from msgspec.structs import replace

from companion.devices.device import Device, FileName, Locate
from companion.sdk import Section


class LampSettings(Section, frozen=True):
    file: FileName | None = None


class LampDevice(Device[LampSettings]):
    name = section = "lamp"
    settings_type = LampSettings

    def wanted(self, on_a_pi: bool) -> bool:
        return self.settings.file is not None

    def checked(self, locate: Locate) -> LampSettings:
        return replace(self.settings, file=self.settings.file and str(locate(self.settings.file)))
