"""The command line's own texts. They are apart from the table's so that `send` needn't load the games."""

import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.i18n.language import locale_language


def texts_in(language: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).with_name("texts") / f"{language}.toml").read_text(encoding="utf-8"))


def language(config: Path | None) -> str:
    """For output that a broken config must not prevent."""
    from companion.config.file import ConfigFile

    with suppress(CompanionError):
        return ConfigFile(config).language
    return locale_language()
