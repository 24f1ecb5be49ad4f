"""Setting up."""

from companion.sdk import Event

from .state import State

# By players: escape cards dealt, and the hand limit. For four the short rules print a limit of 4,
# which their own deal exceeds; the fan adaptation uses 5.
_HANDS = {2: (7, 8), 3: (5, 6), 4: (4, 5)}
_PILES_BY_LEVEL = {1: 5, 2: 5, 3: 6}


def set_up(state: State) -> list[Event]:
    (dealt, limit), piles = _HANDS[state.players], _PILES_BY_LEVEL[state.level]
    return [
        Event("safehouse.help.hands", players=state.players, dealt=dealt, limit=limit),
        *([Event("safehouse.help.limit_differs")] if state.players == 4 else []),
        Event("safehouse.help.deck", level=state.level, pursuer_cards=2 * piles, piles=piles),
        *([Event("safehouse.help.chips")] if state.has_case else []),
    ]
