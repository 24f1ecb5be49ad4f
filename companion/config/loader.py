"""Checks the config as a whole, against the games and itself, before anything starts."""

import os
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from companion.config.file import ConfigFile, blaming
from companion.config.settings import MAX_PICO_LEDS, PICO_PINS, SPI_PINS, GameSettings, Settings
from companion.devices.strip.levels import Levels
from companion.errors import BadSetting, CompanionError
from companion.games import GAMES
from companion.host.files import read_toml
from companion.presentation.layout import Layout, lay_out
from companion.sdk import AnyGame, Json
from companion.sdk.keys import KEYS
from companion.sdk.schema import check_names, merged

_NEOPIXEL_PINS = (10, 12, 18, 21)


class Config(NamedTuple):
    settings: Settings
    state_dir: Path
    language: str
    layout: Layout
    data: dict[str, Json]
    """Each game's board data, with the owner's changes."""


def load(file: Path | None = None, state_dir: Path | None = None) -> Config:
    source = ConfigFile(file)
    settings = source.settings
    with blaming(source.path):
        _check_menu(settings)
        _check_pins(settings)
        _check_pico(settings)
        if settings.strip.bit0 == settings.strip.bit1:
            raise BadSetting("strip.bit1", "it is the same as bit0. Try bit0 = 0xC0 and bit1 = 0xF8.")
        check_names(settings.games, GAMES, "games")
        layout = lay_out(
            settings.strip, dict.fromkeys(zone for game in GAMES.values() for zone in game.lights.zones)
        )
        if settings.sound.folder:
            folder = source.beside(settings.sound.folder)
            if not os.path.isdir(folder):
                raise BadSetting(
                    "sound.folder", f"there is no folder {folder}. Make it, or correct the path."
                )
            settings = replace(settings, sound=replace(settings.sound, folder=str(folder)))
    if settings.pico.port:
        settings = replace(settings, pico=replace(settings.pico, port=str(source.beside(settings.pico.port))))
    games = {name: _with_soundtrack_path(game, source) for name, game in settings.games.items()}
    settings = replace(settings, games=games)
    data = {name: _board_data(game, source) for name, game in GAMES.items()}
    return Config(settings, (state_dir or source.state_dir).absolute(), source.language, layout, data)


def _with_soundtrack_path(game: GameSettings, source: ConfigFile) -> GameSettings:
    """The speaker names a file that is missing. It may be on a stick, and a game can do without."""
    if not (file := game.soundtrack.file):
        return game
    return replace(game, soundtrack=replace(game.soundtrack, file=str(source.beside(file))))


def _check_menu(settings: Settings) -> None:
    name, entry = settings.menu.game or next(iter(GAMES)), settings.menu.entry
    if name not in GAMES:
        raise BadSetting("menu.game", f"there is no game {name!r}. Write one of {', '.join(GAMES)}.")
    if entry is not None and entry not in GAMES[name].menu:
        entries = ", ".join(GAMES[name].menu)
        raise BadSetting("menu.entry", f"{name} has no entry {entry!r}. Write one of {entries}.")


def _check_pins(settings: Settings) -> None:
    buttons, strip = settings.buttons, settings.strip
    check_names(buttons.pins, KEYS, "buttons.pins")
    users: dict[int, str] = {}
    if strip.driver == "neopixel":
        if strip.pin not in _NEOPIXEL_PINS:
            raise BadSetting("strip.pin", f"neopixel can't use GPIO{strip.pin}. Write 10, 12, 18 or 21.")
        users[strip.pin] = "strip.pin"
    elif strip.driver not in ("pico", "off"):
        users = dict.fromkeys(SPI_PINS, "the strip's SPI bus (GPIO7 to 11)")
    for key, pin in buttons.pins.items() if buttons.driver != "off" else ():
        if pin in users:
            raise BadSetting(
                f"buttons.pins.{key}",
                f"GPIO{pin} is used twice, also by {users[pin]}. Give each its own pin.",
            )
        users[pin] = key


def _check_pico(settings: Settings) -> None:
    pico, strip = settings.pico, settings.strip
    check_names(pico.pins, KEYS, "pico.pins")
    if bool(pico.rows) != bool(pico.columns):
        raise BadSetting(
            f"pico.{'columns' if pico.rows else 'rows'}", "missing. A grid has rows and columns."
        )
    uses = [(f"pico.pins.{key}", pin) for key, pin in pico.pins.items()]
    uses += [("pico.rows", pin) for pin in pico.rows or ()]
    uses += [("pico.columns", pin) for pin in pico.columns or ()]
    if strip.driver == "pico":
        uses.append(("pico.strip_pin", pico.strip_pin))
        if not pico.enabled:
            raise BadSetting("strip.driver", "the Pico is switched off. Write enabled = true under [pico].")
        if strip.count > MAX_PICO_LEDS:
            raise BadSetting("strip.count", f"a Pico drives at most {MAX_PICO_LEDS} LEDs. Lower it.")
        try:
            Levels(strip)  # found later, this would take the Pico's keys down with its LEDs
        except CompanionError as error:
            raise BadSetting("strip.max_milliamps", str(error)) from None
    users: dict[int, str] = {}
    for key, pin in uses:
        if pin not in PICO_PINS:
            raise BadSetting(key, f"GP{pin} is not on the board's edge. Write 0 to 22, or 26 to 28.")
        if pin in users:
            raise BadSetting(key, f"GP{pin} is used twice, also by {users[pin]}. Give each its own pin.")
        users[pin] = key


def _board_data(game: AnyGame, source: ConfigFile) -> Json:
    data = game.data
    owners = source.settings.games.get(game.name)
    file = source.beside(owners.data) if owners and owners.data else None
    if file and not os.path.exists(file):
        key = f"games.{game.name}.data"
        raise CompanionError(f"{source.path}: {key}: there is no file {file}. Correct the path.")
    if file:
        data = merged(data, read_toml(file))
        with blaming(file):
            game.setup(game.defaults, data)
    return data
