"""The sound cards that can play. install.sh runs this before any library is installed."""

import re
import sys
from enum import IntEnum
from pathlib import Path

from companion.host.system import System

Kind = IntEnum("Kind", "USB I2S JACK VIRTUAL HDMI")


def sound_cards(system: System) -> dict[str, Kind]:
    """By id, with the likeliest to have a speaker on it first."""
    listed = re.findall(
        r"^ *(\d+) \[([\w-]+) *\]: (.*)", system.read("/proc/asound/cards") or "", re.MULTILINE
    )
    # A microphone or a webcam can't play.
    cards = {id: _kind(id, text) for number, id, text in listed if system.exists(f"/dev/snd/pcmC{number}D0p")}
    return dict(sorted(cards.items(), key=lambda card: card[1]))


def _kind(id: str, description: str) -> Kind:
    if description.startswith("USB-Audio"):
        return Kind.USB
    if "hdmi" in f"{id} {description}".lower():
        return Kind.HDMI
    if description.startswith(("Loopback", "Dummy")):
        return Kind.VIRTUAL
    return Kind.JACK if description.startswith("bcm2835") else Kind.I2S


if __name__ == "__main__":
    found = sound_cards(System(Path(sys.argv[1])))
    print(next((id for id, kind in found.items() if kind <= Kind.JACK), ""))
