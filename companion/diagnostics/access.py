"""Checks that whoever runs the companion may use its devices."""

from collections.abc import Iterator

from companion.devices.box import Box
from companion.devices.findings import Finding, note, ok, problem
from companion.host.system import SERVICE_USER, System


def groups(box: Box) -> Iterator[Finding]:
    system = box.system
    needed = list(dict.fromkeys(group for device in box.in_use for group in device.groups()))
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
    me = next((name for name, row in users.items() if [row[2]] == system.own_ids("Uid")[:1]), "root")

    def lacking(user: str) -> list[str]:
        return [g for g in needed if user not in known[g][3].split(",") and known[g][2] != users[user][3]]

    installed = SERVICE_USER in users
    if installed and not (system.service and system.runs_as_root):
        granted = system.service.get("SupplementaryGroups", "").split()
        yield _verdict(SERVICE_USER, [group for group in lacking(SERVICE_USER) if group not in granted])
    if me in ("root", SERVICE_USER):
        return
    held = system.own_ids("Groups") + system.own_ids("Gid")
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
