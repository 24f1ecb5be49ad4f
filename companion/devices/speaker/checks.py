"""Checks of the sound: that there is a card, that it is the one meant, and that pygame can reach it."""

import os
import re
from collections.abc import Iterator

from companion.devices.box import Box
from companion.devices.findings import Finding, note, ok, problem
from companion.host.libraries import pip
from companion.host.system import System

_PLUG_IN = "Plug in a USB speaker, or set enabled = false under [sound] to play without."


def cards(system: System) -> list[str]:
    """The ids of the cards that can play, with those for a monitor last."""
    listed = re.findall(r"^ *(\d+) \[(\S+) *\]", system.read("/proc/asound/cards") or "", re.MULTILINE)
    return sorted(
        (id for number, id in listed if system.find(f"/proc/asound/card{number}/pcm*p")), key=_is_hdmi
    )


def card(box: Box) -> Iterator[Finding]:
    system, sound = box.system, box.settings.sound
    if not sound.enabled:
        return
    if (driver := os.environ.get("SDL_AUDIODRIVER") or "alsa") != "alsa":
        yield note(f"Sound: SDL_AUDIODRIVER is {driver}, so no card was looked for.")
        return
    found = cards(system)
    speakers = [id for id in found if not _is_hdmi(id)]
    choose = "Under [sound], set " + " or ".join(f'card = "{id}"' for id in speakers or found) + "."
    if sound.card in found:
        yield ok(f"Sound: the card {sound.card} is there.")
    elif sound.card:
        cure = f"Plug it in, or name another. {choose}" if speakers else _PLUG_IN
        yield problem(f"Sound: there is no card {sound.card}.", cure)
    elif not system.model:
        yield note("Sound: it goes to the system's own output.", "`companion selftest` sounds the horn.")
    elif not found:
        yield problem("Sound: there is no sound card.", _PLUG_IN)
    elif not speakers:
        yield problem("Sound: the only output is HDMI.", f"{_PLUG_IN} Is a monitor's speaker meant? {choose}")
    elif len(found) == 1:
        yield ok(f"Sound: the card {found[0]} is there.")
    else:
        # A desktop picks an output for its user. A service gets whichever card came up first.
        doubt = problem if system.service else note
        yield doubt(
            f"Sound: the config names none of the cards {', '.join(found)}, and their order can change.",
            f"{choose} `companion selftest --learn` finds it by ear.",
        )


def library(box: Box) -> Iterator[Finding]:
    if not box.settings.sound.enabled:
        return
    if failure := box.system.failure_of("import pygame.mixer"):
        cure = f"Run {pip('install', '--force-reinstall', 'pygame-ce')}."
        yield problem(f"Sound: pygame does not load ({failure}).", cure)
    elif box.system.model and box.system.failure_of("import ctypes; ctypes.CDLL('libasound.so.2')"):
        yield problem("Sound: ALSA is not installed.", "Run `sudo apt install alsa-utils`.")
    else:
        yield ok("Sound: pygame loads.")


def _is_hdmi(card: str) -> bool:
    return "hdmi" in card.lower() or card in ("b1", "b2")  # the older driver's names
