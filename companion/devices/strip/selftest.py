"""The strip's step: colour order, length and direction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any, get_args

from msgspec.structs import replace

from companion.config.settings import MAX_LEDS, MAX_PICO_LEDS, StripSettings, ZoneSettings
from companion.devices.bench import Bench
from companion.devices.findings import note, ok, problem
from companion.devices.pico.selftest import linked
from companion.devices.strip.checks import DATA_PIN
from companion.devices.strip.driver import DEFAULT_BUFSIZ, Strip, leds_in_buffer, wanted
from companion.errors import BadSetting, CompanionError
from companion.host.claims import pin_name
from companion.presentation.layout import lay_out
from companion.sdk.scene import WHOLE_STRIP, Colour, Frame

# Pure, so that each lights one channel. Not full, so that it can be looked at.
RED, GREEN, BLUE = (160, 0, 0), (0, 160, 0), (0, 0, 160)
ORDERS = get_args(StripSettings.__annotations__["order"])

_CHECK_WIRING = "Check the level shifter, that the grounds are joined and that the data wire is short."
_BAD_SIGNAL = (
    f"Run `companion doctor` for the core clock. {_CHECK_WIRING} Some strips want bit1 = 0xF8 under [strip]."
)


class _Over(Exception):
    """The rest of the step would tell nothing."""


def run(bench: Bench) -> None:
    configured = bench.box.settings.strip
    if not (wanted(configured) or configured.driver == "pico"):
        bench.report(note("Strip: not tried, since it is off in the config or this is not a Pi."))
        return
    bench.builder.say("\nThe strip")
    try:
        strip = _length(bench, _colour_order(bench, configured))
        _direction(bench, strip)
    except CompanionError as error:
        bench.report(problem(f"Strip: {error}"))
    except _Over:
        pass


def _colour_order(bench: Bench, configured: StripSettings) -> StripSettings:
    strip, seen = configured, _colours_seen(bench, configured)
    if seen is None:  # three channels sent to LEDs with four, or four to three, slip from LED to LED
        bench.builder.say("It may have another number of channels than the config says. Once more:")
        order: Any = "GRB" if "W" in strip.order else "GRBW"
        strip = replace(strip, order=order)
        seen = _colours_seen(bench, replace(strip, count=min(strip.count, _always_possible(strip))))
    order = strip.order.translate(str.maketrans("RGB", seen)) if seen else None
    if order not in ORDERS:
        cure = _CHECK_WIRING if strip.driver == "pico" else _BAD_SIGNAL
        bench.report(problem("Strip: its colours fit no order that the companion knows.", cure))
        raise _Over
    if order == configured.order:
        bench.report(ok(f"Strip: its colour order is {order}."))
    else:
        bench.differs(f"Strip: its colour order is {order}.", {("strip", "order"): order})
    return replace(strip, order=order)


def _colours_seen(bench: Bench, strip: StripSettings) -> str | None:
    """What red, green and blue look like, such as "GRB". None if the LEDs don't agree."""
    seen = ""
    for colour in (RED, GREEN, BLUE):
        with _lit(bench, strip, [colour] * strip.count):
            question = "And now?" if seen else "What colour are the lit LEDs?"
            answer = _ask(bench, question, "red", "green", "blue", "mixed or white", "dark")
        if answer == "dark":
            pin = pin_name(strip.pin if strip.driver == "neopixel" else DATA_PIN)
            if strip.driver == "pico":
                pin = f"the Pico's GP{bench.box.settings.pico.strip_pin}"
            bench.report(
                problem(
                    "Strip: it stays dark.",
                    f"Check its 5 V and fuse, that the grounds are joined, and that {pin} leads through "
                    "the level shifter to DIN, where the arrows on the strip begin.",
                )
            )
            raise _Over
        if answer.startswith("mixed"):
            return None
        seen += answer[0].upper()
    return seen


def _length(bench: Bench, strip: StripSettings) -> StripSettings:
    configured = bench.box.settings.strip
    while True:
        with _lit(bench, strip, _ends(strip.count)):
            question = f"{strip.count} LEDs are lit. Is the very first one green, and the very last one red?"
            if _ask(bench, question, "yes", "no") == "yes":
                break
        ruler = replace(strip, count=_always_possible(strip))
        with _lit(bench, ruler, [RED if led % 10 == 9 else BLUE for led in range(ruler.count)]):
            strip = replace(strip, count=_ask_count(bench, ruler.count))
    text = f"Strip: it has {strip.count} LEDs."
    if strip.count == configured.count:
        bench.report(ok(text))
    elif _has_own_zones(configured) and not _zones_fit(strip):
        cure = f"Shorten them under [strip.zones], and set count = {strip.count}."
        bench.report(problem(f"{text} Your zones need more.", cure))
    else:
        zones = {("strip", "zones"): _written(_mirrored(strip.count))} if _is_mirrored(configured) else {}
        bench.differs(text, {("strip", "count"): strip.count, **zones})
    return strip


def _ask_count(bench: Bench, lit: int) -> int:
    prompt = f"Every tenth LED is red now, up to LED {lit}. How many LEDs are there?\n  A number, or [s]kip: "
    most = MAX_PICO_LEDS if bench.box.settings.strip.driver == "pico" else MAX_LEDS
    while typed := (bench.builder.wait(prompt) or "?"):
        if typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= most:
            return int(typed)
        if "skip".startswith(typed):
            break
        prompt = f"  A number from 1 to {most}, or [s]kip: "
    bench.report(
        problem(
            "Strip: it is not lit from end to end.", "Where the light stops, look for a broken LED or joint."
        )
    )
    raise _Over


def _direction(bench: Bench, strip: StripSettings) -> None:
    configured = bench.box.settings.strip
    if _has_own_zones(configured):
        bench.report(note("Strip: your own zones set its direction, and they are left as they are."))
        return
    with _lit(bench, strip, _ends(strip.count)):
        side = _ask(bench, "Seen from the players' side, where is the green end?", "left", "right")
    text = f"Strip: it begins on the {side}."
    if (side == "right") == _is_mirrored(configured):
        bench.report(ok(text))
    else:
        zones = _written(_mirrored(strip.count)) if side == "right" else None
        bench.differs(text, {("strip", "zones"): zones})


def _ask(bench: Bench, question: str, *answers: str) -> str:
    answer = bench.builder.choose(question, *answers, "skip")
    if answer == "skip":
        bench.report(note("Strip: the rest was skipped."))
        raise _Over
    return answer


@contextmanager
def _lit(bench: Bench, settings: StripSettings, colours: Sequence[Colour]) -> Iterator[None]:
    frame = Frame(bytes(chain.from_iterable(colours)), {})
    if settings.driver == "pico":
        with linked(bench.box.settings.pico, settings, frame):
            yield
        return
    strip = Strip(settings)
    try:
        strip.open()
        strip.handle(frame)
        yield
    finally:
        with suppress(CompanionError):
            strip.close()


def _ends(count: int) -> list[Colour]:
    return [GREEN, *[BLUE] * (count - 2), RED][:count]


def _always_possible(strip: StripSettings) -> int:
    """As many LEDs as any SPI buffer and the current cap allow."""
    return min(leds_in_buffer(DEFAULT_BUFSIZ, strip.order), strip.max_milliamps // 2)


def _mirrored(count: int) -> dict[str, ZoneSettings]:
    """The default zones, for a strip that begins on the right."""
    return {
        name: ZoneSettings(offset=count - 1 - leds[-1], length=len(leds), reversed=True)
        for name, leds in lay_out(StripSettings(count=count), ()).items()
        if name != WHOLE_STRIP
    }


def _written(zones: dict[str, ZoneSettings]) -> dict[str, Any]:
    return {
        name: {"offset": z.offset, "length": z.length, "reversed": z.reversed} for name, z in zones.items()
    }


def _is_mirrored(strip: StripSettings) -> bool:
    return strip.zones == _mirrored(strip.count)


def _has_own_zones(strip: StripSettings) -> bool:
    return bool(strip.zones) and not _is_mirrored(strip)


def _zones_fit(strip: StripSettings) -> bool:
    try:
        lay_out(strip, strip.zones)
    except BadSetting:
        return False
    return True
