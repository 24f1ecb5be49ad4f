from pathlib import Path
from string import Formatter

import pytest

from companion.config import loader
from companion.i18n.language import LANGUAGES, locale_language
from companion.i18n.loader import load, read

ROOT = Path(__file__).parents[2]
FOLDERS = sorted(
    str(path.relative_to(ROOT)) for top in ("companion", "hardware") for path in (ROOT / top).rglob("texts")
)


def placeholders(folder, language):
    texts = read(ROOT / folder, language)
    return {id: {name for _, name, _, _ in Formatter().parse(text) if name} for id, text in texts.items()}


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("folder", FOLDERS)
def test_all_that_we_ship_is_translated_with_the_same_placeholders(folder, language):
    assert placeholders(folder, language) == placeholders(folder, "en")


def test_what_is_not_translated_is_in_english(tmp_path):
    (tmp_path / "en.toml").write_text('cards = "cards"\ncards_one = "a card"\nlabel.go = "go"')
    assert load(tmp_path, "de") == {"cards": "cards", "cards_one": "a card", "label.go": "go"}
    (tmp_path / "de.toml").write_text('cards = "Karten"')
    assert load(tmp_path, "de") == {"cards": "Karten", "label.go": "go"}


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({}, "en"),
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "de_CH"}, "de"),
        ({"LANG": "fr_FR.UTF-8", "LANGUAGE": "fr:de:en"}, "de"),
    ],
)
def test_the_locale_chooses_the_language(mocker, environment, language):
    mocker.patch.dict("os.environ", environment, clear=True)
    assert locale_language() == language


def test_the_config_outranks_the_locale(monkeypatch, tmp_path):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    (tmp_path / "config.toml").write_text('language = "en"')
    assert (loader.load().language, loader.load(tmp_path / "config.toml").language) == ("de", "en")


def test_a_game_is_narrated_in_the_games_own_german(companion, monkeypatch, tmp_path):
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    (tmp_path / "spiel.txt").write_text("new safehouse\nstart\nwitness 3\nwait 120")
    output = companion("replay", tmp_path / "spiel.txt")[1]
    assert all(term in output for term in ("Zeuge +3", "Verfolger +1", "Kapitel 1", "Sanduhr"))


def test_the_terminal_speaks_german(terminals):
    terminal = terminals(LC_ALL="de_DE.UTF-8", PYTHONUTF8="1")
    terminal.wait_for("Safehouse: Stufe 1. Mit Start geht es los.")
    terminal.wait_for("Leertaste spielen")


def test_help_follows_the_config(companion, tmp_path):
    (tmp_path / "config.toml").write_text('language = "de"')
    assert "Befehle:" in companion("send", "--help", "--config", tmp_path / "config.toml")[1]
