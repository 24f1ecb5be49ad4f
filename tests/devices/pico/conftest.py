import shutil

import pytest

from tests.devices.pico.boards import FIRMWARE, Bench
from tests.devices.pico.cable import PluggedPico
from tests.programs import require


@pytest.fixture
def benches(tmp_path):
    started = []

    def start(**options):
        started.append(Bench(tmp_path / f"board{len(started)}", **options))
        return started[-1]

    yield start
    for bench in started:
        bench.stop()
        assert not bench.noted("starved")


@pytest.fixture
def bench(benches):
    """Hands have been shaken."""
    bench = benches().wait(10)
    assert bench.hands.take() == ["connected"]
    return bench


@pytest.fixture
def blank_pico(tmp_path):
    """It has MicroPython, and is not plugged in yet."""
    require("micropython")
    pico = PluggedPico(tmp_path / "pico")
    yield pico
    pico.unplug()


@pytest.fixture
def pico(blank_pico):
    for file in FIRMWARE.glob("*.py"):
        shutil.copy(file, blank_pico.flash)
    return blank_pico


@pytest.fixture
def example(blank_pico, tmp_path):
    """The example config, for the pretend Pico's port."""
    text = (FIRMWARE.parent / "hardware/pico/config.toml").read_text(encoding="utf-8")
    file = tmp_path / "pico.toml"
    file.write_text(
        text.replace("[pico]", f'[pico]\nport = "{blank_pico.port}"') + "[sound]\nenabled = false\n"
    )
    return file
