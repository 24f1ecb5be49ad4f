"""Setting up, and the rules in short."""

from companion.sdk import Event

from .state import DISCS, FIRST_CASH, State

RULES = tuple(Event(f"keywest.rules.{rule}") for rule in ("auction", "actions", "repeat", "bosses", "final"))


def set_up(state: State) -> list[Event]:
    return [Event("keywest.help.ledger", dollars=FIRST_CASH, discs=DISCS), Event("keywest.help.cards")]
