"""The languages to print in, and their words."""

from pathlib import Path

from companion.games import GAMES
from companion.host.files import read_toml
from companion.i18n import translator
from companion.sdk.events import Event

LANGUAGES = sorted(file.stem for file in Path(translator.__file__).with_name("texts").glob("*.toml"))


class Words(translator.Translator):
    """The table's and the games' texts, and the printables' own as `print.ID`."""

    def __init__(self, language: str) -> None:
        super().__init__(GAMES, language)
        own = read_toml(Path(__file__).with_name("words.toml"))
        self.texts |= {f"print.{id}": text for id, text in (own["en"] | own.get(language, {})).items()}

    def of(self, id: str, **args: int | str) -> str:
        return self.say(Event(id, audience=None, **args))
