"""The kinds of option that `new GAME name=value` takes."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from companion.sdk.events import Malformed, Refusal, require_range
from companion.sdk.names import made_legible
from companion.sdk.tokens import named_values, one_of, whole_number

MAX_NAME = 24


class Option(Protocol):
    @property
    def default(self) -> Any: ...

    def read(self, word: str) -> Any:
        """A value that JSON can store, and whose `str` reads back."""

    def check(self, name: str, value: Any) -> None: ...


class Number(NamedTuple):
    default: int | None
    low: int
    high: int

    def read(self, word: str) -> int:
        return whole_number(word)

    def check(self, name: str, value: int | None) -> None:
        if value is not None:
            require_range(name, value, self.low, self.high)


class Choice(NamedTuple):
    default: str
    words: tuple[str, ...] = ("on", "off")

    def read(self, word: str) -> str:
        return one_of(word, self.words)

    def check(self, name: str, value: str) -> None:
        """Whatever reads is allowed."""


class Names(NamedTuple):
    """Players' names, divided by commas. They are kept as one text, so that they read back."""

    fewest: int
    most: int
    default: None = None

    def read(self, word: str) -> str:
        return ",".join(name.strip() for name in unicodedata.normalize("NFC", word).split(","))

    def check(self, name: str, value: str | None) -> None:
        if value is not None:
            names = value.split(",")
            require_range(name, len(names), self.fewest, self.most)
            if unfit := [one for one in names if not 0 < len(one) <= MAX_NAME]:
                raise Refusal("bad_name", name=unfit[0], limit=MAX_NAME)


def read_options(words: Sequence[str], options: Mapping[str, Option]) -> dict[str, Any]:
    for before, word in pairwise(words):
        after_names = isinstance(options.get(before.partition("=")[0].lower()), Names)
        if after_names and "=" not in word and word.lower() not in options:
            raise Malformed("needs_quotes", word=word)
    return {name: options[name].read(word) for name, word in named_values(words, options).items()}


def write_options(options: Mapping[str, Any]) -> list[str]:
    """As `new` takes them. One that was left out is None."""
    values = {name: made_legible(str(value)) for name, value in options.items() if value is not None}
    return [
        f"{name}={text}" if re.fullmatch(r"[\w,-]+", text) else f'{name}="{text}"'
        for name, text in values.items()
    ]
