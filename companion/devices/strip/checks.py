"""Checks of the strip: its bus or pin, the clock that times it, its length and its library."""

import re
from collections.abc import Iterator

from companion.devices.box import Box
from companion.devices.findings import Finding, ok, problem
from companion.devices.strip.driver import AMPLE_BUFSIZ, BUFSIZ_FILE, DEFAULT_BUFSIZ, USE_SPI, leds_in_buffer
from companion.devices.strip.levels import Levels
from companion.diagnostics.access import runs_as_root
from companion.errors import CompanionError
from companion.host.boot import number_in
from companion.host.claims import I2S, PWM, SPI, pin_name
from companion.host.libraries import PI_EXTRA, is_pi_5, pip, upgrade_blinka

DATA_PIN, PCM_PIN, PWM_PINS = 10, 21, (12, 18)
_SPI_SIGNALS = (8, 9, 10, 11)

_CORE_CLOCKS = {  # the firmware's own highest and lowest in MHz, and the lines that hold it still
    "pi0": (400, 250, ("core_freq=250",)),
    "pi3": (400, 250, ("core_freq=250",)),
    "pi4": (500, 200, ("core_freq=500", "core_freq_min=500")),
}


def _on_spi(box: Box) -> bool:
    """neopixel, too, sends through SPI when it is given that pin."""
    by_pin = box.settings.strip.pin == DATA_PIN and not is_pi_5(box.system.model)
    return box.strip_driver == "neopixel_spi" or (box.strip_driver == "neopixel" and by_pin)


def spi(box: Box) -> Iterator[Finding]:
    if not _on_spi(box):
        return
    asked = any(claim.owner == SPI for claim in box.claims)
    running = box.system.exists("/dev/spidev0.0")
    others = {claim.line: claim for claim in box.claims if claim.pin in _SPI_SIGNALS and claim.owner != SPI}
    for claim in others.values():
        yield problem(f"Strip: SPI needs {pin_name(claim.pin)}, but {claim.owner} is there.", claim.cure)
    if running and (asked or not box.boot.readable):
        yield ok("Strip: SPI is on.")
    elif asked:
        yield problem(
            "Strip: config.txt turns SPI on, but there is no /dev/spidev0.0.",
            "Reboot. If that doesn't help, remove the overlay of the display or HAT that uses SPI0.",
        )
    else:
        state = "is on now, but config.txt won't turn it on at the next boot" if running else "is off"
        yield problem(f"Strip: SPI {state}.", box.boot.adding("dtparam=spi=on"))


def core_clock(box: Box) -> Iterator[Finding]:
    boot = box.boot
    if not (_on_spi(box) and boot.readable and boot.models[0] in _CORE_CLOCKS):
        return
    highest, lowest, lines = _CORE_CLOCKS[boot.models[0]]
    highest = boot.number("core_freq") or boot.number("gpu_freq") or highest
    lowest = boot.number("core_freq_min") or boot.number("gpu_freq_min") or lowest
    if lowest >= highest or boot.number("force_turbo") or boot.number("core_freq_fixed"):
        yield ok("Strip: config.txt holds the core clock steady.")
    else:
        yield problem(
            f"Strip: the core clock moves between {lowest} and {highest} MHz, and SPI with it. "
            "The LEDs will flicker or turn white.",
            boot.adding(*lines, *(["core_freq_min=250"] if lowest < 250 and len(lines) == 1 else [])),
        )


def length(box: Box) -> Iterator[Finding]:
    if not box.strip_driver:
        return
    strip = box.settings.strip
    try:
        Levels(strip)
    except CompanionError as error:
        yield problem(f"Strip: {error}")
    if not _on_spi(box):
        return
    most = leds_in_buffer(number_in(box.system.read(BUFSIZ_FILE) or "") or DEFAULT_BUFSIZ, strip.order)
    if strip.count <= most:
        yield ok(f"Strip: its {strip.count} LEDs fit the SPI buffer.")
        return
    named = box.boot.settings.get("cmdline")
    file = box.boot.file.parent / (named.text if named else "cmdline.txt")
    sizes = re.findall(r"\bspidev\.bufsiz=(\d{1,9})", (box.system.read(file) or "").partition("\n")[0])
    if sizes and leds_in_buffer(int(sizes[-1]), strip.order) >= strip.count:
        cure = f"Reboot: {file} asks for a larger one already."
    else:
        cure = f"Add ` spidev.bufsiz={AMPLE_BUFSIZ}` to the end of the first line of {file}, and reboot."
    yield problem(f"Strip: the SPI buffer holds {most} LEDs, not {strip.count}.", cure)


def neopixel(box: Box) -> Iterator[Finding]:
    if box.strip_driver != "neopixel" or _on_spi(box):
        return
    pin, found = box.settings.strip.pin, []
    rival = None
    if not is_pi_5(box.system.model):
        rival = I2S if pin == PCM_PIN else PWM
        if not runs_as_root(box.system):
            how = "Give the service the drop-in in docs/installing.md" if box.system.service else "Use sudo"
            found.append(problem("Strip: the neopixel driver needs root.", f"{how}, or {USE_SPI}."))
        if pin in PWM_PINS and (jack := box.boot.turned_on("audio")):
            found.append(
                problem(
                    f"Strip: neopixel on GPIO{pin} and the Pi's own sound output both need the PWM unit.",
                    f"Set audio=off in {jack}, reboot and use a USB speaker, or {USE_SPI}.",
                )
            )
    for claim in {
        claim.line: claim for claim in box.claims if claim.pin == pin or claim.owner == rival
    }.values():
        found.append(
            problem(
                f"Strip: neopixel on GPIO{pin} clashes with {claim.owner}.", f"{claim.cure} Or {USE_SPI}."
            )
        )
    yield from found or [ok(f"Strip: config.txt leaves {pin_name(pin)} to neopixel.")]


def library(box: Box) -> Iterator[Finding]:
    if not (driver := box.strip_driver):
        return
    failure = box.system.failure_of(
        "import board, neopixel_write" if driver == "neopixel" else "import board"
    )
    if not failure:
        yield ok(f"Strip: {driver} loads.")
        return
    if "ws281x" in failure.lower():
        cure = f"Run {pip('install', 'rpi_ws281x')}."
    elif re.search("pi5.neopixel", failure.lower()):
        cure = f"Run {pip('install', 'Adafruit-Blinka-Raspberry-Pi5-Neopixel')}."
    elif failure.startswith("ModuleNotFoundError") or "gpiod" in failure:
        cure = f"Run {pip('install', PI_EXTRA)}."
    else:
        cure = upgrade_blinka()
    yield problem(f"Strip: {driver} does not load ({failure}).", cure)
