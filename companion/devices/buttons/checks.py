"""Checks of the keys: that their pins are free, and that the library which reads them can."""

from collections.abc import Iterator

from companion.devices.box import Box
from companion.devices.buttons import ButtonsDevice
from companion.devices.buttons.gpio import RPIGPIO_EXTRA, USE_LGPIO
from companion.devices.findings import Finding, needs_a_pi, ok, problem
from companion.host.claims import I2C_PINS, Claim, pin_name
from companion.host.libraries import PI_EXTRA, get_lgpio, is_pi_5, pip, replace_empty_lgpio

_NO_RPIGPIO_FROM = (6, 6)
_USE_LGPIO = f"{USE_LGPIO.rstrip('.')} in the config."


def examine(box: Box, device: ButtonsDevice) -> Iterator[Finding]:
    driver, pins = device.settings.driver, device.settings.pins
    if not box.system.model:
        if driver not in ("auto", "off"):
            yield needs_a_pi(driver, device.section)
    elif device in box.in_use and pins:
        yield from _pins(box, pins)
        yield from _library(box, "lgpio" if driver == "auto" else driver)


def clashes(box: Box, pins: dict[str, int]) -> Iterator[Finding]:
    keys = {pin: key for key, pin in pins.items()}
    by_cause: dict[tuple[str, str], list[Claim]] = {}
    for claim in box.claims:
        if claim.pin in keys:
            by_cause.setdefault((claim.owner, claim.cure), []).append(claim)
    for (owner, cure), taken in by_cause.items():
        wired = " and ".join(f"{keys[claim.pin]} on {pin_name(claim.pin)}" for claim in taken)
        yield problem(f"Keys: {wired} can't be read, since {owner} is there.", f"{cure} Or move the key.")


def _pins(box: Box, pins: dict[str, int]) -> Iterator[Finding]:
    if found := list(clashes(box, pins)):
        yield from found
    elif box.system.exists("/sys/bus/i2c/devices/i2c-1") and any(pin in I2C_PINS for pin in pins.values()):
        yield problem(
            "Keys: I2C is running on GPIO2 and GPIO3, though config.txt doesn't ask for it.",
            "Reboot. If that doesn't help, a HAT or an overlay turns it on: remove that, or move those keys.",
        )
    elif not box.system.find("/dev/gpiochip*"):
        yield problem(
            "Keys: there is no /dev/gpiochip*.", "Use Raspberry Pi OS, and in a container pass them through."
        )
    elif box.boot.readable:
        yield ok("Keys: config.txt leaves their pins free.")


def _library(box: Box, driver: str) -> Iterator[Finding]:
    found = list(_rpigpio(box) if driver == "rpigpio" else _lgpio(box))
    if failure := box.system.failure_of("import gpiozero"):
        found.append(
            problem(f"Keys: gpiozero does not load ({failure}).", f"Run {pip('install', PI_EXTRA)}.")
        )
    yield from found or [ok(f"Keys: gpiozero and {driver} load.")]


def _lgpio(box: Box) -> Iterator[Finding]:
    failure = box.system.failure_of("from lgpio import gpiochip_open")
    if failure and "cannot import name 'gpiochip_open'" in failure:
        yield problem("Keys: the installed lgpio is an empty module.", replace_empty_lgpio())
    elif failure:
        yield problem(f"Keys: lgpio does not load ({failure}).", get_lgpio())


def _rpigpio(box: Box) -> Iterator[Finding]:
    system = box.system
    if is_pi_5(system.model):
        yield problem("Keys: RPi.GPIO does not work on a Pi 5.", _USE_LGPIO)
    # rpi-lgpio takes RPi.GPIO's name, and works on any kernel.
    elif system.kernel >= _NO_RPIGPIO_FROM and system.failure_of("from RPi.GPIO import lgpio"):
        yield problem("Keys: RPi.GPIO can't detect a press from Linux 6.6 on.", _USE_LGPIO)
    elif failure := system.failure_of("import RPi.GPIO"):
        yield problem(f"Keys: RPi.GPIO does not load ({failure}).", f"Run {pip('install', RPIGPIO_EXTRA)}.")
