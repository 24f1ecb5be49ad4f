"""config.txt, read as the firmware reads it."""

import pytest
from gpiozero.pins.pi import PiBoardInfo
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.host.boot import BootConfig
from companion.host.claims import claims, pin_name
from tests.diagnostics.doctor.trees import BOOT

ON = "dtparam=spi=on"


def read(pi, text):
    pi.write(BOOT, text)
    return BootConfig(pi.system())


@pytest.mark.parametrize(
    ("text", "on"),
    [
        (ON, True),
        ("dtparam=spi", True),
        ("dtparam=audio=on,spi=1", True),
        (f"{ON}\r\n", True),
        (f"{ON} # for the strip", True),
        (f"#{ON}", False),
        ("dtparam = spi=on", False),
        (f"{ON}\ndtparam=spi=off", False),
        (f"dtparam=spi=off\n{ON}", True),
        (f"dtparam={'x' * 90},spi=on", False),
        (f"[pi4]\n{ON}", True),
        (f"[pi5]\n{ON}", False),
        (f"[pi400]\n{ON}", False),
        (f"[pi5]\n[pi4]\n{ON}", True),
        (f"[cm4]\n[all]\n{ON}", True),
        (f"[none]\n{ON}", False),
        (f"[EDID=DEL-U2422H]\n[pi4]\n{ON}", False),
        (f"[HDMI:1]\n{ON}", True),
        (f"[board-type=0x11]\n{ON}", True),
        (f"[board-type=0x14]\n{ON}", False),
        (f"[0xabcdef12]\n{ON}", True),
        (f"[0x12345678]\n{ON}", False),
        (f"dtoverlay=vc4-kms-v3d\n{ON}", True),
    ],
)
def test_which_lines_count_on_a_pi_4(pi, text, on):
    assert bool(read(pi, text).turned_on("spi")) == on


@pytest.mark.parametrize(
    ("pi", "filters"),
    [("3", "pi3 pi3+"), ("4", "pi4"), ("5", "pi5"), ("Zero 2", "pi0 pi0w pi02")],
    indirect=["pi"],
)
def test_each_model_sees_its_own_sections(pi, filters):
    names = ["pi0", "pi0w", "pi02", "pi2", "pi3", "pi3+", "pi4", "pi400", "pi5", "pi500", "cm4"]
    boot = read(pi, "".join(f"[{name}]\ndtoverlay={name}\n" for name in names))
    assert [overlay.name for overlay in boot.overlays] == filters.split()


def test_an_include_is_read_in_place_and_may_be_missing_or_circular(pi):
    pi.write("boot/firmware/more.txt", f"include config.txt\n{ON}\ncore_freq=1\n[pi5]\n")
    pi.write("boot/firmware/other.txt", "dtparam=spi=off")
    boot = read(pi, "core_freq=2\ninclude gone.txt\ninclude more.txt\ncore_freq=3\ninclude other.txt")
    assert str(boot.turned_on("spi")) == f"`{ON}` (line 2 of /boot/firmware/more.txt)"
    assert boot.number("core_freq") == 1


def test_a_parameter_goes_to_the_overlay_above_it_until_that_is_closed(pi):
    text = "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n{}dtparam=audio=off"
    assert read(pi, text.format("")).turned_on("audio")
    assert not read(pi, text.format("dtoverlay=\n")).turned_on("audio")


def test_an_older_system_keeps_it_in_boot(pi):
    pi.remove(BOOT)
    pi.write("boot/config.txt", ON)
    assert BootConfig(pi.system()).turned_on("spi")


@pytest.mark.parametrize(
    ("text", "pins"),
    [
        ("dtparam=i2c=on", {2, 3}),
        ("dtparam=i2c_arm=on\ndtparam=i2c1=off", set()),
        ("dtoverlay=w1-gpio", {4}),
        ("dtoverlay=w1-gpio,gpiopin=21", {21}),
        ("dtoverlay=w1-gpio:gpiopin=21", {21}),
        ("dtoverlay=w1-gpio\ndtparam=gpiopin=21", {21}),
        ("dtoverlay=max98357a", {4, 18, 19, 20, 21}),
        ("dtoverlay=max98357a,no-sdmode", {18, 19, 20, 21}),
        ("dtoverlay=googlevoicehat-soundcard", {16, 18, 19, 20, 21}),
        ("dtoverlay=audremap,pins_18_19", {18, 19}),
        ("dtoverlay=never-heard-of,int_pin=25,speed=17", {25}),
        ("enable_uart=1", {14, 15}),
        ("dtoverlay=disable-bt\nenable_uart=0", set()),
    ],
)
def test_the_pins_that_a_line_takes(pi, text, pins):
    assert {claim.pin for claim in claims(read(pi, text))} == pins


PIECES = [
    "dtparam=",
    "dtoverlay=",
    "include",
    "[",
    "]",
    "0x",
    "board-type=",
    ",",
    "=",
    ":",
    "pin",
    "pins_",
    "audremap",
    "w1-gpio",
    "4",
    "²",
    "\x00",
    "#",
    "/",
    "..",
]


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from([*PIECES, " ", "\n"]), max_size=30))
def test_no_junk_hides_a_good_line_after_it(pi, pieces):
    boot = read(pi, "".join(pieces) + f"\n[all]\n{ON}")
    assert 10 in {claim.pin for claim in claims(boot)}


def test_places_on_the_header_agree_with_gpiozero():
    for place, pin in PiBoardInfo.from_revision(0xC03114).headers["J8"].pins.items():
        if pin.name.startswith("GPIO"):
            assert pin_name(int(pin.name[4:])) == f"{pin.name} (pin {place})"
