"""The wiring pictures, against the config, the Pi's header and the chip's data sheet."""

import re

import pytest
from gpiozero.pins.data import PI4_J8, PI5_J8, PLUS_J8

from companion.config import loader
from companion.devices.buttons import DEFAULT_PINS
from companion.devices.pico import PicoSettings
from hardware.draw.panel import HARDWARE
from hardware.draw.pictures import pictures
from hardware.draw.wiring import SOURCES, End, harness, wires
from tests.programs import require

STANDARD = [HARDWARE / "standard" / f"{name}.yml" for name in ("keys", "power", "data")]
BUILDS = {
    "timer": [HARDWARE / "timer" / "wiring.yml"],
    "standard": STANDARD,
    "i2s": [*STANDARD, HARDWARE / "i2s" / "wiring.yml"],
}
PICO = [HARDWARE / "pico" / f"{name}.yml" for name in ("keys", "grid", "leds")]
CHIP = "74AHCT125"


def signal(pin, header=PI4_J8):
    functions = header[2][pin]
    return functions.get("gpio") or functions[""]


def from_pi(build):
    return [(near.pin, far) for near, far in wires(*BUILDS[build]) if near.part == "Pi"]


def keys_of(build):
    on_keys = [(pin, far.pin) for pin, far in from_pi(build) if far.pin in DEFAULT_PINS]
    return {key: int(signal(pin).removeprefix("GPIO")) for pin, key in on_keys}


def net(part, pin):
    """All that bare wire joins to a pin in the standard box."""
    links = [(near, far) for near, far in wires(*STANDARD) if not far.through]
    joined = {End(part, pin)}
    while more := {far for near, far in links if near in joined} - joined:
        joined |= more
    return {(end.part, end.pin) for end in joined}


def test_every_source_and_config_belongs_to_a_build():
    assert set(SOURCES) == {source for sources in (*BUILDS.values(), PICO) for source in sources}
    assert {file.parent.name for file in HARDWARE.glob("*/config.toml")} == {*BUILDS, "pico"}


@pytest.mark.parametrize(
    "source", sorted({*SOURCES} - {*PICO}), ids=lambda source: f"{source.parent.name}/{source.stem}"
)
def test_header_pins_carry_what_their_labels_say_on_every_model(source):
    blocks = [block for name, block in harness(source).connectors.items() if name.partition(",")[0] == "Pi"]
    assert blocks
    for block in blocks:
        for header in (PLUS_J8, PI4_J8, PI5_J8):
            assert block.pinlabels == [signal(pin, header) for pin in block.pins]


def test_the_standard_box_is_wired_to_the_default_pins():
    assert keys_of("standard") == DEFAULT_PINS


@pytest.mark.parametrize("build", BUILDS)
def test_a_builds_config_loads_and_matches_its_wiring(build):
    settings = loader.load(HARDWARE / build / "config.toml").settings
    assert keys_of(build) == settings.buttons.pins
    to_chip = [signal(pin) for pin, far in from_pi(build) if far.part == CHIP]
    assert to_chip == {"auto": ["GPIO10"], "off": []}[settings.strip.driver]


@pytest.mark.parametrize("build", BUILDS)
def test_a_builds_config_can_take_the_place_of_the_installed_one(build):
    loaded = loader.load(HARDWARE / build / "config.toml")
    assert str(loaded.state_dir) == "/var/lib/table-companion"
    assert loaded.settings.web.network


@pytest.mark.parametrize("build", BUILDS)
def test_each_header_pin_takes_one_lead_and_every_key_has_a_ground(build):
    leads = from_pi(build)
    assert len({pin for pin, _ in leads}) == len(leads)
    grounded = {far.part for pin, far in leads if far.pin == "ground" and signal(pin) == "GND"}
    assert grounded == {far.part for _, far in leads if far.pin in DEFAULT_PINS}


def test_one_gate_shifts_the_data_and_no_input_floats():
    # NXP's data sheet for the 74HCT125, whose pins the AHCT shares.
    enables, inputs, outputs = (1, 4, 10, 13), (2, 5, 9, 12), (3, 6, 8, 11)
    names = {7: "GND", 14: "VCC"}
    for suffix, pins in (("OE", enables), ("A", inputs), ("Y", outputs)):
        names |= {pin: f"{gate}{suffix}" for gate, pin in enumerate(pins, 1)}
    assert dict(enumerate(harness(STANDARD[2]).connectors[CHIP].pinlabels, 1)) == names
    assert {pin for part, pin in net("Rails", "GND") if part == CHIP} == {7, *enables, *inputs[1:]}
    assert net(CHIP, 2) == {(CHIP, 2), ("Pi", 19), ("10 kΩ", "a")}
    driven = [(near.pin, far) for near, far in wires(*STANDARD) if near.part == CHIP and near.pin in outputs]
    assert driven == [(3, End("Strip", "DIN", "330 Ω"))]


def test_power_is_fused_the_right_way_round_and_apart_from_the_pis():
    assert [far for near, far in wires(*STANDARD) if near == End("Socket", "+")] == [
        End("Rails", "5V", "Fuse")
    ]
    assert net("Rails", "5V") == {
        ("Rails", "5V"),
        ("Strip", "5V"),
        ("1000 µF", "+"),
        (CHIP, 14),
        ("100 nF", "b"),
    }
    grounds = {
        ("Socket", "−"),
        ("Strip", "GND"),
        ("1000 µF", "−"),
        ("Pi", 20),
        ("10 kΩ", "b"),
        ("100 nF", "a"),
    }
    assert grounds <= net("Rails", "GND")


@pytest.mark.parametrize("build", ["standard", "i2s"])
def test_the_fuse_carries_the_cap_and_the_supply_a_white_strip(build):
    strip, power = loader.load(HARDWARE / build / "config.toml").settings.strip, harness(STANDARD[1])
    fuse, supply = (
        1000 * int(re.search(r"(\d+) A\b", part.type)[1])
        for part in (power.cables["Fuse"], power.connectors["Socket"])
    )
    assert strip.max_milliamps <= 0.75 * fuse
    assert supply >= max(2 * fuse, 60 * strip.count)


def test_the_amplifier_is_on_the_i2s_pins():
    wired = {far.pin: signal(pin) for pin, far in from_pi("i2s") if far.part == "Amplifier"}
    assert wired == {"BCLK": "GPIO18", "LRC": "GPIO19", "DIN": "GPIO21", "GND": "GND", "VIN": "5V"}


def test_the_picos_wiring_matches_its_pinout_and_its_config():
    grounds, others = range(3, 40, 5), (30, 35, 36, 37, 39, 40)
    free = [pin for pin in range(1, 41) if pin not in (*grounds, *others)]
    numbers = dict(zip(free, (*range(23), 26, 27, 28), strict=True))
    for source in PICO:
        for name, block in harness(source).connectors.items():
            if name.startswith("Pico"):
                assert block.pinlabels == [
                    "GND" if pin in grounds else f"GP{numbers[pin]}" for pin in block.pins
                ]
    leads = [(near.pin, far.pin) for near, far in wires(*PICO) if near.part == "Pico"]
    assert len(dict(leads)) == len(leads)
    assert sorted(far for pin, far in leads if pin in grounds) == ["GND", "ground", "ground", "ground"]
    pico = loader.load(HARDWARE / "pico" / "config.toml").settings.pico
    assert pico.pins == PicoSettings().pins
    assert {far: numbers[pin] for pin, far in leads if pin not in grounds} == {
        **pico.pins,
        **{f"row{row}": pin for row, pin in enumerate(pico.rows, 1)},
        **{f"column{column}": pin for column, pin in enumerate(pico.columns, 1)},
        2: pico.strip_pin,  # the level shifter's input
    }


def test_no_picture_is_stale():
    fresh = {picture.path for picture in pictures() if picture.is_fresh()}
    assert fresh == {picture.path for picture in pictures()}, "Run python -m hardware.draw"
    assert fresh == set(HARDWARE.glob("*/*.png"))


def test_a_picture_goes_stale_with_its_source(tmp_path):
    require("dot")
    source = tmp_path / "source"
    source.write_text("before")
    picture = next(pictures())._replace(path=tmp_path / "picture.png", sources=[source])
    picture.save()
    assert picture.is_fresh()
    source.write_text("after")
    assert not picture.is_fresh()
