"""Finds the config file and reads its settings."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from companion.config.settings import Settings
from companion.errors import BadSetting, CompanionError
from companion.host.files import read_toml
from companion.i18n.language import locale_language
from companion.sdk.schema import checked

APP = "table-companion"
SYSTEM_CONFIG = Path("/etc", APP, "config.toml")


class ConfigFile:
    """The file that was named, else the user's, else the system's, else none."""

    def __init__(self, named: Path | None) -> None:
        usual = (platformdirs.user_config_path(APP) / "config.toml", SYSTEM_CONFIG)
        self.path = named or next((path for path in usual if os.path.exists(path)), None)
        with blaming(self.path):
            self.settings = checked(read_toml(self.path), Settings) if self.path else Settings()

    @property
    def state_dir(self) -> Path:
        named = self.settings.state_dir
        return self.beside(named) if named else platformdirs.user_state_path(APP)

    @property
    def language(self) -> str:
        return self.settings.language or locale_language()

    def beside(self, name: str) -> Path:
        """A path in the file is relative to the file, wherever the companion was started."""
        assert self.path
        return self.path.absolute().parent / os.path.expanduser(name)


@contextmanager
def blaming(file: Path | None) -> Iterator[None]:
    try:
        yield
    except BadSetting as problem:
        raise CompanionError(f"{file}: {problem}") from None
