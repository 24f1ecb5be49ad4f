"""Setting up."""

from companion.sdk import Event

from .state import DISCS, FIRST_CASH, State


def set_up(state: State) -> list[Event]:
    return [Event("keywest.help.ledger", dollars=FIRST_CASH, discs=DISCS), Event("keywest.help.cards")]
