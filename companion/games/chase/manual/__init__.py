"""Help for phones."""

from companion.sdk import Event, Manual, Passage, StripLabel

from ..state import State

_PASSAGES = {
    "goal": ("manual.goal.roles", "manual.goal.match"),
    "set_up": (
        "manual.set_up.seats",
        "manual.set_up.pursuer",
        "manual.set_up.fugitive",
        "manual.set_up.start",
    ),
    "round": ("rules.race", "rules.route"),
    "symbols": ("rules.marker", "rules.afresh"),
    "horn": ("rules.ending", "manual.horn.sounds", "manual.horn.close"),
    "check": ("manual.check.walk", "rules.verdict", "manual.check.clean"),
    "buttons": ("help.keys", "manual.buttons.markers", "manual.buttons.answer", "manual.buttons.others"),
    "end": ("rules.match",),
}


def _passages(state: State) -> list[Passage]:
    return [
        Passage(Event(f"chase.manual.{name}.title"), [Event(f"chase.{line}") for line in lines])
        for name, lines in _PASSAGES.items()
    ]


def _strip(state: State) -> list[StripLabel]:
    return [StripLabel(Event(f"chase.manual.strip.{zone}"), zone) for zone in ("track", "clock")]


MANUAL = Manual(
    _passages,
    _strip,
    example=["end hideout", "fault none", "start", "end capture", "fault both", "start"],
    other_keys={"chase.manual.check.keys": ["end capture"]},
)
