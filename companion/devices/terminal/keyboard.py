"""A computer's keyboard as the panel: what is typed becomes commands."""

import re

from companion.engine.commands import MAX_LINE
from companion.sdk.keys import BLUE, KEYBOARD, RED, WHITE
from companion.sdk.names import is_harmless

QUIT = "quit"

_ESCAPE = "\x1b"
_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)")


def _caps() -> dict[str, str]:
    presses = {key: cap for cap, key in KEYBOARD.presses.items()}
    caps = {"blue": " ".join(presses[key] for key in BLUE), "red": " ".join(presses[key] for key in RED)}
    holds = {key: f"Shift+{cap}" if cap.isupper() else cap for cap, key in KEYBOARD.holds.items()}
    for key, cap in presses.items():
        caps[key] = cap
        if key in holds:
            caps[f"hold {key}"] = holds[key]
    caps["chord undo"] = "b"
    caps["chord"] = KEYBOARD.chord
    caps |= {f"chord red {key}": f"{KEYBOARD.chord} 1-5 {presses[key]}" for key in WHITE}
    return caps | {f"chord {key}": f"{KEYBOARD.chord} {presses[key]}" for key in WHITE}


CAPS = _caps()
"""What to press for each entry of a legend, in the panel's order."""


class Keyboard:
    def __init__(self) -> None:
        self.line: str | None = None
        """The command being typed, after a colon."""
        self.chord: list[str] | None = None
        """The chord's keys so far, after a `c`."""

    def commands(self, typed: str, shift_key: str | None) -> list[str]:
        # Arrow and function keys arrive as letters and digits, which must not be taken for cards.
        characters = _ESCAPE_SEQUENCE.sub("", typed)
        return [command for character in characters if (command := self._take(character, shift_key))]

    def _take(self, character: str, shift_key: str | None) -> str | None:
        if self.line is not None:
            return self._edit(self.line, character)
        if self.chord is not None:
            return self._extend(self.chord, character)
        if character in KEYBOARD.holds:
            return f"hold {KEYBOARD.holds[character]}"
        character = character.lower()
        if character == KEYBOARD.command:
            self.line = ""
        elif character == KEYBOARD.chord and shift_key:
            self.chord = [shift_key]
        elif character in KEYBOARD.commands:
            return KEYBOARD.commands[character]
        elif character in KEYBOARD.presses:
            return f"key {KEYBOARD.presses[character]}"
        return QUIT if character in "q\x04" else None

    def _edit(self, line: str, character: str) -> str | None:
        if character in ("\r", "\n", _ESCAPE):
            self.line = None
            return None if character == _ESCAPE else line
        if character in "\x7f\b":
            self.line = line[:-1]
        elif is_harmless(character) and len(line) < MAX_LINE:
            self.line = line + character
        return None

    def _extend(self, chord: list[str], character: str) -> str | None:
        """A red key, perhaps a white one, then a blue one; or a white key, then a blue or a red one.

        Digits do for the first red key too. Anything else gives up.
        """
        key, (shift_key, *keys) = KEYBOARD.presses.get(character.lower(), ""), chord
        began_white = bool(keys) and keys[0] in WHITE
        self.chord = None
        if (key in BLUE and keys) or (key in RED and began_white):
            return f"key {'+'.join([*chord, key])}"
        if key in BLUE + RED:
            self.chord = [shift_key, f"red{key[-1]}"]
        elif key in WHITE and key != shift_key:
            self.chord = [shift_key, *(earlier for earlier in keys if earlier in RED), key]
        return None
