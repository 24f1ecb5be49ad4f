from contextlib import closing

from companion.devices.bench import Bench
from companion.devices.findings import ok, problem

from . import LampDevice
from .driver import Lamp


def run(bench: Bench, lamp: LampDevice) -> None:
    if lamp in bench.box.in_use:
        with closing(Lamp(lamp)) as driver:
            driver.handle("horn")
            lit = bench.builder.choose("Is the lamp lit?", "yes", "no") == "yes"
        bench.report(ok("Lamp: it lights.") if lit else problem("Lamp: it stays dark.", "Check its bulb."))
