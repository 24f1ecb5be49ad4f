"""The action track: its spaces, and what their parts do."""

from dataclasses import replace
from random import Random

from companion.sdk import Event, Refusal

from . import ledger, sums
from .board import BRIDGES
from .moves import Action, Buy, Dive, Harvest, Move, Numbered, Part, Word
from .report import listed, points
from .state import State, Told

SPACES = {
    1: ("dive",),
    2: ("hotel",),
    3: ("hotel", "run"),
    4: ("factory", "roll"),
    5: ("factory", "sell"),
    6: ("roll", "cash"),
    7: ("bridges",),
    8: ("harvest",),
}
REPEAT_SPACE = 9
MARKERS_A_TURN = 2
PRICE = 5
DISPLACING_PRICE = 8
CASH_FROM_BANK = 8
MOST_BRIDGES = 2
DIE = range(1, 7)
ROLLED_FOR = {"run": "hotel", "roll": "factory"}


def take(state: State, seat: int, action: Action) -> Told:
    check_space(state, seat, action.space, action.repeats)
    names, offered = [part.name for part in action.parts], SPACES[action.space]
    if len(set(names)) < len(names) or not set(names) <= set(offered):
        raise Refusal("keywest.wrong_parts", space=action.space, parts=", ".join(offered))
    told = state.tell("keywest.repeated" if action.repeats else "keywest.acted", seat, space=action.space)
    events = [told]
    for part in action.parts:
        state, news = carry_out(state, seat, part)
        events += news
    blocked = state.player(seat).blocked | {REPEAT_SPACE if action.repeats else action.space}
    used = MARKERS_A_TURN if action.repeats else state.markers_used + 1
    return replace(state.with_player(seat, blocked=blocked), markers_used=used), events


def check_space(state: State, seat: int, space: int, repeats: bool) -> None:
    if space == REPEAT_SPACE:
        raise Refusal("keywest.nine_is_repeat")
    ledger.within("space", space, 1, len(SPACES))
    blocked = state.player(seat).blocked
    if not repeats:
        if space in blocked:
            raise Refusal("keywest.space_blocked")
    elif space not in blocked:
        raise Refusal("keywest.space_free")
    elif REPEAT_SPACE in blocked:
        raise Refusal("keywest.repeat_blocked")
    elif state.markers_used:
        raise Refusal("keywest.repeat_needs_both")


def carry_out(state: State, seat: int, part: Part) -> Told:
    match part:
        case Dive(kind):
            if kind is None:
                return state, [Event("keywest.dived")]
            return ledger.add_tiles(state, seat, kind, 1), [Event("keywest.dived_for", kind=kind)]
        case Buy():
            return _buy(state, seat, part)
        case Numbered("run", dice):
            return _run_hotels(state, seat, dice)
        case Numbered("roll", dice):
            return _roll_cigars(state, seat, dice)
        case Numbered(_, bridges):
            return _score_bridges(state, seat, bridges)
        case Harvest():
            return _harvest(state, seat, part)
        case Word("sell"):
            won, left = sums.cigars_sold(state.player(seat).cigars)
            state = ledger.earn(state.with_player(seat, cigars=left), seat, points=won)
            return state, [Event("keywest.sold", points=points(won), left=left)]
        case Word():
            cashed = Event("keywest.cashed", dollars=CASH_FROM_BANK)
            return ledger.earn(state, seat, cash=CASH_FROM_BANK), [cashed]


def roll_dice(state: State, move: Move, chance: int) -> Move:
    """A move that has nothing to roll for gets no dice, and `take` refuses it."""
    if not isinstance(move, Action) or state.turn is None:
        return move
    # Only `random()` is promised to give the same numbers in every Python.
    moment = f"{state.seed} {state.round} {state.turn} {state.markers_used}"
    dice = Random(chance if state.seed is None else moment)
    discs, parts = list(state.player(state.turn).discs), []
    for part in move.parts:
        if isinstance(part, Buy):
            discs.append(part.disc)
        elif isinstance(part, Numbered) and not part.numbers:
            islands = {disc.island for disc in discs if disc.on == ROLLED_FOR[part.name]}
            part = replace(part, numbers=tuple(DIE[int(dice.random() * len(DIE))] for _ in islands))
        parts.append(part)
    return replace(move, parts=tuple(parts))


def _buy(state: State, seat: int, buy: Buy) -> Told:
    disc, opponent, free = buy.disc, buy.displaces, state.free_sites(buy.disc.on)
    ledger.check_disc(disc)
    what = ledger.disc_named(disc)
    if opponent is None:
        if free == 0:
            raise Refusal("keywest.no_site_free")
        state = ledger.pay(ledger.place(state, seat, disc), seat, PRICE)
        return state, [Event("keywest.bought", what=what, dollars=PRICE)]
    ledger.check_seat(state, opponent)
    if opponent == seat:
        raise Refusal("keywest.own_building")
    if free:
        raise Refusal("keywest.site_still_free")
    state = ledger.place(ledger.take_back(state, opponent, disc), seat, disc)
    state = ledger.earn(ledger.pay(state, seat, DISPLACING_PRICE), opponent, cash=DISPLACING_PRICE)
    return state, [state.tell("keywest.displaced", opponent, what=what, dollars=DISPLACING_PRICE)]


def _check_dice(state: State, seat: int, on: str, dice: tuple[int, ...]) -> Event:
    """Gives them as the table is told of them."""
    if not (islands := state.player(seat).islands_with(on)):
        raise Refusal(f"keywest.no_{on}")
    if len(dice) != len(islands):
        raise Refusal("keywest.wrong_dice", count=len(islands))
    for die in dice:
        ledger.within("die", die, DIE[0], DIE[-1])
    # The page asks only for the highest die and enters it for each, so equal dice are not listed.
    return Event("keywest.dice", dice=", ".join(map(str, dice)), highest=max(dice), count=len(set(dice)))


def _run_hotels(state: State, seat: int, dice: tuple[int, ...]) -> Told:
    shown, hotels = _check_dice(state, seat, "hotel", dice), len(state.connected_hotels(seat))
    won, dollars = sums.hotel_takings(dice, hotels)
    ran = Event("keywest.ran", count=hotels, points=points(won), dollars=dollars)
    return ledger.earn(state, seat, points=won, cash=dollars), [shown, ran]


def _roll_cigars(state: State, seat: int, dice: tuple[int, ...]) -> Told:
    shown, player = _check_dice(state, seat, "factory", dice), state.player(seat)
    cigars = sums.cigars_rolled(dice, len(player.owns("factory")), player.cigars)
    rolled = Event("keywest.rolled", cigars=cigars, held=player.cigars + cigars)
    return ledger.earn(state, seat, cigars=cigars), [shown, rolled]


def _score_bridges(state: State, seat: int, bridges: tuple[int, ...]) -> Told:
    if len(set(bridges)) < len(bridges) or len(bridges) > MOST_BRIDGES:
        raise Refusal("keywest.two_bridges")
    for bridge in bridges:
        ledger.within("bridge", bridge, 1, len(BRIDGES))
        if not state.bridge_connected(bridge):
            raise Refusal("keywest.not_connected")
    won = sum(share in bridges for share in state.player(seat).shares)
    paid = Event("keywest.tolls", bridges=listed(map(ledger.bridge_named, bridges)), points=points(won))
    return ledger.earn(state, seat, points=won), [paid]


def _harvest(state: State, seat: int, harvest: Harvest) -> Told:
    for _, count in harvest.fruit:
        ledger.within("tiles", count, 0, ledger.MAX_TILES)
    plantations = len(state.player(seat).owns("plantation"))
    if sum(count for _, count in harvest.fruit) > plantations:
        raise (
            Refusal("keywest.too_much_fruit", count=plantations)
            if plantations
            else Refusal("keywest.no_plantation")
        )
    for kind, count in harvest.fruit:
        state = ledger.add_tiles(state, seat, kind, count)
    fruit = ", ".join(f"{count} × {kind}" for kind, count in harvest.fruit)
    return state, [Event("keywest.harvested", fruit=fruit)]
