"""Checks that whoever runs the companion may use its devices."""

import re
from collections.abc import Iterator

from companion.devices.box import Box
from companion.devices.findings import Finding, note, ok, problem
from companion.host.system import SERVICE_USER, System


def runs_as_root(system: System) -> bool:
    """The service if there is one, and otherwise whoever asks."""
    if system.service:
        return system.service.get("User", "") in ("", "root", "0")
    return _own(system, "Uid")[:1] == ["0"]


def groups(box: Box) -> Iterator[Finding]:
    system = box.system
    uses = {
        "gpio": box.keys_driver or box.strip_driver,  # Blinka opens the GPIO chip even for SPI
        "spi": box.strip_driver == "neopixel_spi",
        "dialout": box.settings.pico.enabled,
        "audio": box.settings.sound.enabled,
    }
    needed = [group for group, used in uses.items() if used]
    if not (system.model and needed):
        return
    known = _table(system, "/etc/group")
    if absent := [group for group in needed if group not in known]:
        yield problem(
            f"Groups: this system has no group {' or '.join(absent)}.",
            "Use Raspberry Pi OS, which gives the devices to those groups.",
        )
    needed = [group for group in needed if group in known]
    users = _table(system, "/etc/passwd")
    me = next((name for name, row in users.items() if [row[2]] == _own(system, "Uid")[:1]), "root")

    def lacking(user: str) -> list[str]:
        return [g for g in needed if user not in known[g][3].split(",") and known[g][2] != users[user][3]]

    installed = SERVICE_USER in users
    if installed and not (system.service and runs_as_root(system)):
        granted = system.service.get("SupplementaryGroups", "").split()
        yield _verdict(SERVICE_USER, [group for group in lacking(SERVICE_USER) if group not in granted])
    if me in ("root", SERVICE_USER):
        return
    held = _own(system, "Groups") + _own(system, "Gid")
    missing = [group for group in needed if known[group][2] not in held]
    if missing and installed:
        yield note(f"Groups: {me} is not in {', '.join(missing)}.", "Put sudo before `companion selftest`.")
    elif missing and not lacking(me):
        yield problem(f"Groups: {me} joined {', '.join(missing)} after logging in.", "Log in again.")
    else:
        yield _verdict(me, missing)


def _verdict(user: str, missing: list[str]) -> Finding:
    if not missing:
        return ok(f"Groups: the user {user} may use the devices.")
    return problem(
        f"Groups: the user {user} is not in {', '.join(missing)}.",
        f"Run `sudo usermod -aG {','.join(missing)} {user}`, and reboot.",
    )


def _table(system: System, file: str) -> dict[str, list[str]]:
    rows = (line.split(":") for line in (system.read(file) or "").splitlines())
    return {row[0]: row for row in rows if len(row) >= 4}


def _own(system: System, field: str) -> list[str]:
    """Ids of this very process, which are those of the moment of logging in."""
    found = re.search(f"^{field}:(.*)", system.read("/proc/self/status") or "", re.MULTILINE)
    return found[1].split() if found else []
