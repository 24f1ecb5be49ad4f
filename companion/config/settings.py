"""Every key of the config file, with its default. docs/configuration.md explains them."""

from typing import Annotated, Literal

from msgspec import Meta, field

from companion.sdk.keys import KEYS
from companion.sdk.schema import Section, whole

MAX_LEDS = 1000
MAX_PICO_LEDS = 300

DEFAULT_PINS = dict(zip(KEYS, (17, 27, 22, 23, 24, 5, 6, 12, 13, 16, 2, 4, 25, 26, 3), strict=True))
SPI_PINS = (7, 8, 9, 10, 11)
PICO_PINS = (*range(23), 26, 27, 28)

Pin = Annotated[int, Meta(ge=0, le=27, description="a GPIO number from 0 to 27, not the place on the header")]
PicoPin = Annotated[int, Meta(ge=0, le=28, description="a GP number: 0 to 22, or 26 to 28")]
GridPins = Annotated[
    tuple[PicoPin, ...], Meta(min_length=5, max_length=5, description="a list of five GP numbers")
]
Led = Annotated[int, whole(0, MAX_LEDS - 1)]
Leds = Annotated[
    tuple[Led, ...],
    Meta(min_length=1, max_length=MAX_LEDS, description="a list of LED numbers, such as [0, 1, 5, 4]"),
]
Length = Annotated[int, whole(1, MAX_LEDS)]
Byte = Annotated[int, whole(0, 255)]
FileName = Annotated[str, Meta(min_length=1, pattern="^[^\0]*$", description="a path in double quotes")]


class MenuSettings(Section, frozen=True):
    game: str | None = None
    entry: str | None = None


class SoundtrackSettings(Section, frozen=True):
    file: FileName | None = None
    begins_at: Annotated[float, Meta(ge=0, le=3600, description="seconds, from 0 to 3600")] = 0
    has_horns: bool = False


class GameSettings(Section, frozen=True):
    data: FileName | None = None
    soundtrack: SoundtrackSettings = SoundtrackSettings()


class ButtonSettings(Section, frozen=True):
    driver: Literal["auto", "lgpio", "rpigpio", "off"] = "auto"
    pins: dict[str, Pin] = field(default_factory=DEFAULT_PINS.copy)


class PicoSettings(Section, frozen=True):
    enabled: bool = False
    port: FileName | None = None
    pins: dict[str, PicoPin] = field(default_factory=lambda: {key: pin for pin, key in enumerate(KEYS)})
    rows: GridPins | None = None
    columns: GridPins | None = None
    strip_pin: PicoPin = 15


class ZoneSettings(Section, frozen=True):
    offset: Led | None = None
    length: Length | None = None
    reversed: bool = False
    leds: Leds | None = None
    apart: bool = False


class StripSettings(Section, frozen=True):
    driver: Literal["auto", "neopixel_spi", "neopixel", "pico", "off"] = "auto"
    count: Length = 60
    pin: Pin = 18
    order: Literal["GRB", "RGB", "BRG", "BGR", "GBR", "RBG", "GRBW", "RGBW"] = "GRB"
    brightness: Annotated[int, whole(1, 100)] = 60
    gamma: Annotated[float, Meta(ge=1, le=3, description="a number from 1.0 to 3.0")] = 2.2
    max_milliamps: Annotated[int, whole(100, 60_000)] = 1000
    bit0: Byte = 0b11000000
    bit1: Byte = 0b11110000
    zones: dict[str, ZoneSettings] = field(default_factory=dict)


class SoundSettings(Section, frozen=True):
    enabled: bool = True
    card: Annotated[str, Meta(pattern=r"^[\w-]+$", description="an ALSA card id from `aplay -l`")] | None = (
        None
    )
    volume: Annotated[int, whole(1, 10)] = 8
    folder: FileName | None = None
    speech: Literal["quiet", "normal", "chatty"] = "normal"
    tension: bool = True
    lead_ms: Annotated[int, whole(0, 2000)] = 0


class WebSettings(Section, frozen=True):
    port: Annotated[int, whole(0, 65535)] = 8080
    network: bool = False
    address: Annotated[str, Meta(pattern=r"^[\w.-]+$", description="a host name or an IP address")] | None = (
        None
    )


class Settings(Section, frozen=True):
    language: Literal["en", "de"] | None = None
    state_dir: FileName | None = None
    menu: MenuSettings = MenuSettings()
    games: dict[str, GameSettings] = field(default_factory=dict)
    buttons: ButtonSettings = field(default_factory=ButtonSettings)
    strip: StripSettings = field(default_factory=StripSettings)
    pico: PicoSettings = field(default_factory=PicoSettings)
    sound: SoundSettings = SoundSettings()
    web: WebSettings = WebSettings()
