"""What the seat in turn may do, found by asking the rules, so that the page holds none of them."""

from collections.abc import Callable
from contextlib import suppress
from itertools import combinations

from companion.sdk import Json, Refusal, Viewer

from . import actions, ledger, sums
from .board import BRIDGES, ISLANDS
from .moves import Buy, Dive, Harvest, Numbered, Part, Word
from .state import Disc, State

_ROLL_AFTER = {on: name for name, on in actions.ROLLED_FOR.items()}


def offers(state: State, seat: int, viewer: Viewer) -> Json:
    """A move is a space's `command`, then the `words` of any of its parts, in the order wanted.

    Each `why` is null, or the id of a text without placeholders that says what stands in the way.

        seat, actions_left
        spaces   [{space, parts: [name], status: free | repeatable | blocked, command | null, why}]
                 for 1 to 8. A repeatable space's `why` says why it isn't free.
        parts    {name: {possible, why, ...}}, and by name:
          dive            words. Add =KIND for a collectable tile
          cash            words, dollars
          sell            words, points, cigars_left
          run, roll       words, dice (how many), buildings (how many count), and for each highest die
                          yields: [{die, points, dollars}] or [{die, cigars}]. Add =D,D for real dice
          bridges         choices: [{words, bridges, points}], the best first
          harvest         words, most. Add =KIND:N,KIND:N
          hotel, factory  choices: [{words, island, stars, displaces, price, short, then}]

    A new hotel's `stars` are null, and its `words` end in a colon: add them. `then` is `run` or `roll` as it
    would be after that purchase. `short` is the cash that is lacking, which a `run` before it may earn; it
    is 0 for a viewer who may not know, and then only the move itself can tell.
    """
    cash = state.player(seat).cash if state.shows_cash(seat, viewer) else None
    # With cash enough for anything, no answer of the rules can depend on the secret.
    solvent = state.with_player(seat, cash=actions.DISPLACING_PRICE)
    points, cigars_left = sums.cigars_sold(state.player(seat).cigars)
    plantations = len(state.player(seat).owns("plantation"))
    parts = {
        "dive": _offer(solvent, seat, Dive()),
        "cash": _offer(solvent, seat, Word("cash"), dollars=actions.CASH_FROM_BANK),
        "sell": _offer(solvent, seat, Word("sell"), points=points, cigars_left=cigars_left),
        "harvest": _verdict(
            None if plantations else "keywest.no_plantation", words=Harvest.name, most=plantations
        ),
        "bridges": _bridges(solvent, seat),
        **{name: _dice(solvent, seat, name) for name in actions.ROLLED_FOR},
        **{on: _purchases(solvent, seat, on, cash) for on in _ROLL_AFTER},
    }
    return {
        "seat": seat,
        "actions_left": actions.MARKERS_A_TURN - state.markers_used,
        "spaces": [_space(state, seat, space) for space in actions.SPACES],
        "parts": parts,
    }


def _why_not(attempt: Callable[..., object], *arguments: object) -> str | None:
    try:
        attempt(*arguments)
    except Refusal as refusal:
        return refusal.why.id
    return None


def _verdict(why: str | None, **facts: object) -> Json:
    return {"possible": why is None, "why": why, **facts}


def _offer(state: State, seat: int, part: Part, **facts: object) -> Json:
    return _verdict(_why_not(actions.carry_out, state, seat, part), words=part.name, **facts)


def _space(state: State, seat: int, space: int) -> Json:
    not_free = _why_not(actions.check_space, state, seat, space, False)
    not_repeatable = _why_not(actions.check_space, state, seat, space, True)
    if not not_free:
        status, command, why = "free", f"act {space}", None
    elif not not_repeatable:
        status, command, why = "repeatable", f"repeat {space}", not_free
    else:
        status, command, why = "blocked", None, not_repeatable
    return {
        "space": space,
        "parts": list(actions.SPACES[space]),
        "status": status,
        "command": command,
        "why": why,
    }


def _dice(state: State, seat: int, name: str) -> Json:
    player, yields = state.player(seat), []
    dice = len(player.islands_with(actions.ROLLED_FOR[name]))
    buildings = len(state.connected_hotels(seat) if name == "run" else player.owns("factory"))
    for die in actions.DIE:
        if name == "run":
            points, dollars = sums.hotel_takings([die], buildings)
            yields.append({"die": die, "points": points, "dollars": dollars})
        else:
            yields.append({"die": die, "cigars": sums.cigars_rolled([die], buildings, player.cigars)})
    return _offer(state, seat, Numbered(name, (1,) * dice), dice=dice, buildings=buildings, yields=yields)


def _bridges(state: State, seat: int) -> Json:
    choices: list[Json] = []
    for count in range(actions.MOST_BRIDGES, 0, -1):
        for bridges in combinations(BRIDGES, count):
            with suppress(Refusal):
                after, _ = actions.carry_out(state, seat, part := Numbered("bridges", bridges))
                points = after.player(seat).points - state.player(seat).points
                choices.append({"words": str(part), "bridges": list(bridges), "points": points})
    choices.sort(key=lambda choice: -choice["points"])
    return _verdict(None if choices else "keywest.no_bridge_connected", choices=choices)


def _purchases(state: State, seat: int, on: str, cash: int | None) -> Json:
    new = [Buy(Disc(on, island)) for island in ISLANDS]
    others = (other for other in state.seats if other != seat)
    taken = [Buy(disc, other) for other in others for disc in dict.fromkeys(state.player(other).owns(on))]
    choices: list[Json] = []
    for buy in (*new, *taken):
        with suppress(Refusal):
            choices.append(_purchase(state, seat, buy, cash))
    why = None
    if not choices:
        why = _why_not(ledger.place, state, seat, new[0].disc) or "keywest.no_site_free"
    elif all(choice["short"] for choice in choices):
        why = "keywest.too_little_cash"
    return _verdict(why, choices=choices)


def _purchase(state: State, seat: int, buy: Buy, cash: int | None) -> Json:
    after, _ = actions.carry_out(state, seat, buy)
    price = state.player(seat).cash - after.player(seat).cash
    is_hotel = buy.name == "hotel"
    return {
        "words": f"hotel={buy.disc.island}:" if is_hotel and not buy.displaces else str(buy),
        "island": buy.disc.island,
        "stars": buy.disc.stars if is_hotel and buy.displaces else None,
        "displaces": buy.displaces,
        "price": price,
        "short": 0 if cash is None else max(0, price - cash),
        "then": _dice(after, seat, _ROLL_AFTER[buy.name]),
    }
