"""Checks of the sound: that there is a card, that it is the one meant, and that pygame can reach it."""

from collections.abc import Iterator

from companion.devices.box import Box
from companion.devices.findings import Finding, note, ok, problem
from companion.devices.speaker import SpeakerDevice, sdl_driver
from companion.host.libraries import pip
from companion.host.sound_cards import Kind, sound_cards
from companion.host.system import System

_PLUG_IN = "Plug in a USB speaker, or set enabled = false under [sound] to play without."


def examine(box: Box, speaker: SpeakerDevice) -> Iterator[Finding]:
    if speaker in box.in_use:
        yield _card(box.system, speaker.settings.card)
        yield _library(box.system)


def _card(system: System, named: str | None) -> Finding:
    if (driver := sdl_driver()) != "alsa":
        return note(f"Sound: SDL_AUDIODRIVER is {driver}, so no card was looked for.")
    found = sound_cards(system)
    speakers = [id for id, kind in found.items() if kind != Kind.HDMI]
    choose = "Under [sound], set " + " or ".join(f'card = "{id}"' for id in speakers or found) + "."
    if named in found:
        return ok(f"Sound: the card {named} is there.")
    if named:
        cure = f"Plug it in, or name another. {choose}" if speakers else _PLUG_IN
        return problem(f"Sound: there is no card {named}.", cure)
    if not system.model:
        return note("Sound: it goes to the system's own output.", "`companion selftest` sounds the horn.")
    if not found:
        return problem("Sound: there is no sound card.", _PLUG_IN)
    if not speakers:
        return problem(
            "Sound: the only output is HDMI.", f"{_PLUG_IN} Is a monitor's speaker meant? {choose}"
        )
    if len(found) == 1:
        return ok(f"Sound: the card {speakers[0]} is there.")
    # A desktop picks an output for its user. A service gets whichever card came up first.
    return (problem if system.service else note)(
        f"Sound: the config names none of the cards {', '.join(found)}, and their order can change.",
        f"{choose} `companion selftest --learn` finds it by ear.",
    )


def _library(system: System) -> Finding:
    if failure := system.failure_of("import pygame.mixer"):
        cure = f"Run {pip('install', '--force-reinstall', 'pygame-ce')}."
        return problem(f"Sound: pygame does not load ({failure}).", cure)
    if system.model and system.failure_of("import ctypes; ctypes.CDLL('libasound.so.2')"):
        return problem("Sound: ALSA is not installed.", "Run `sudo apt install alsa-utils`.")
    return ok("Sound: pygame loads.")
