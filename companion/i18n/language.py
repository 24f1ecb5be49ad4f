"""The players' language, where the config doesn't name one."""

import os

LANGUAGES = ("en", "de")


def locale_language() -> str:
    """As gettext chooses: LANGUAGE's wishes in order, then the locale, unless that is plain C."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "C")
    wishes = [] if locale.partition(".")[0] in ("C", "POSIX") else os.environ.get("LANGUAGE", "").split(":")
    return next((wish[:2] for wish in (*wishes, locale) if wish[:2] in LANGUAGES), LANGUAGES[0])
