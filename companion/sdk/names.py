"""Which characters players' own text may have. Phones put invisible ones into ordinary names."""

import unicodedata

from companion.sdk.events import Refusal

# Other invisible ones are needed: joiners by Persian and emoji, marks by right-to-left names, tags by flags.
_UNFIT = "\u202a\u202b\u202c\u202d\u202e\u200b\ufeff"
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def is_harmless(character: str) -> bool:
    """It can't steer a terminal, end a line or reverse the text after it, and it survives in a file."""
    return character not in _UNFIT and unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp")


def is_visible(text: str) -> bool:
    """A character that is newer than Python's tables counts: it is most likely an emoji."""
    kinds = (unicodedata.category(character) for character in text if character not in _BLANK_LETTERS)
    return any(kind[0] in "LNPS" or kind in ("Cn", "Co") for kind in kinds)


def printable(text: str) -> str:
    """Players' text stays text: no control character of theirs reaches a terminal or a log."""
    return text if text.isprintable() else "".join(c if is_harmless(c) else "\ufffd" for c in text)


def require_legible(names: str) -> None:
    """For new games only: a stored game opens whatever its players were called."""
    for name in names.split(","):
        if unfit := [character for character in name if not is_harmless(character)]:
            raise Refusal("bad_character", name=name, code=f"U+{ord(unfit[0]):04X}")
        if not is_visible(name):
            raise Refusal("invisible_name", codes=tuple(f"U+{ord(character):04X}" for character in name))


def made_legible(names: str) -> str:
    """So that the script of such a stored game replays."""
    return ",".join(printable(name) if is_visible(name) else "?" for name in names.split(","))
