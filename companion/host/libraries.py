"""What the drivers and the doctor all need to know about the Pi's libraries, and how to get them."""

import os
import pwd
import shlex
import sys
from pathlib import Path

from companion.errors import CompanionError

PI_EXTRA = "table-companion[pi]"


def is_pi_5(model: str | None) -> bool:
    """Its pins sit on another chip, which the older libraries can't reach. The Pi 500 counts."""
    return (model or "").startswith(("Raspberry Pi 5", "Raspberry Pi Compute Module 5"))


def pip(*words: str) -> str:
    """A command for the very Python that runs us, be it an installed box's or a clone's."""
    sudo = ["sudo"] if Path(sys.prefix).stat().st_uid == 0 else []
    return f"`{shlex.join([*sudo, sys.executable, '-m', 'pip', *words])}`"


def get_lgpio() -> str:
    return (
        "Run `sudo apt install python3-lgpio`, see that "
        f"{Path(sys.prefix, 'pyvenv.cfg')} says include-system-site-packages = true, "
        "and start the companion again."
    )


def replace_empty_lgpio() -> str:
    return f"Remove it with {pip('uninstall', 'lgpio')}. {get_lgpio()}"


def upgrade_blinka() -> str:
    return f"Run {pip('install', '--upgrade', 'adafruit-blinka', 'adafruit-platformdetect', 'gpiod<3')}."


def join_group(group: str) -> str:
    """Names the user, since whoever reads a service's log is someone else."""
    try:
        user = pwd.getpwuid(os.geteuid()).pw_name
    except KeyError:
        user = "$USER"
    return f"Run `sudo usermod -aG {group} {user}`, and reboot"


def not_installed(error: ImportError) -> CompanionError:
    return CompanionError(f"a library is missing ({error}). Run {pip('install', PI_EXTRA)}.")


def not_a_pi(section: str) -> CompanionError:
    return CompanionError(f'this is not a Raspberry Pi. Set driver = "auto" or "off" under [{section}].')
