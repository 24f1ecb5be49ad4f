"""The unit as systemd reads it, and the libraries as a Pi imports them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.programs import require

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd and gpiod are for Linux")

SYSTEMD = Path(__file__).parents[1] / "systemd"
UNIT = SYSTEMD / "table-companion.service"


def analyze(*arguments):
    run = subprocess.run([require("systemd-analyze"), *arguments], capture_output=True, text=True)
    return run.returncode, run.stdout + run.stderr


def verify(folder, drop_in=""):
    """systemd wants the program to exist, so Python stands in for it."""
    unit = folder / UNIT.name
    unit.write_text(UNIT.read_text().replace("/opt/table-companion/bin/companion", sys.executable))
    Path(f"{unit}.d").mkdir()
    Path(f"{unit}.d/extra.conf").write_text(drop_in)
    return analyze("verify", "--recursive-errors=no", unit)


def test_the_unit_is_clean(tmp_path):
    assert verify(tmp_path) == (0, "")


def test_the_neopixel_drop_in_is_clean(tmp_path):
    assert verify(tmp_path, (SYSTEMD / "neopixel.conf").read_text()) == (0, "")


def test_a_misspelt_key_would_be_noticed(tmp_path):
    assert "WatchdogSecs" in verify(tmp_path, "[Service]\nWatchdogSecs=10\n")[1]


def test_the_exposure_is_at_most_2_5():
    status, report = analyze("security", "--offline=true", "--threshold=25", UNIT)
    assert status == 0, report


def test_nothing_hides_the_hardware_or_waits_for_the_network():
    lines = [line for line in UNIT.read_text().splitlines() if not line.startswith("#")]
    hiding = ("PrivateDevices", "ProtectClock", "Device", "ProcSubset", "PrivateUsers")
    assert not [line for line in lines if line.startswith(hiding) or "network" in line.lower()]


IMPORTS = """
import sys
sys.modules.update(lgpio=None, RPi=None)  # the strip must do with what the pi extra brings
import board, busio
print(board.board_id, board.MOSI.id, callable(board.SPI))
"""


@pytest.mark.parametrize("board", ["3B_PLUS", "4B", "5", "ZERO_2_W"])
def test_the_strips_libraries_import_with_blinka_told_it_is_on_a_pi(board):
    as_a_pi = {
        "BLINKA_FORCEBOARD": f"RASPBERRY_PI_{board}",
        "BLINKA_FORCECHIP": "BCM2XXX",
        "BLINKA_SKIP_DEPENDENCY_CHECK": "1",
    }
    run = subprocess.run(
        [sys.executable, "-c", IMPORTS], env=os.environ | as_a_pi, capture_output=True, text=True
    )
    assert run.stdout.split() == [f"RASPBERRY_PI_{board}", "10", "True"], run.stderr
