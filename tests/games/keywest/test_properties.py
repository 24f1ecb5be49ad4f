"""What holds however Key West is played, over whole games of moves that the page offers."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.commands import parse
from companion.presentation.cues import Cues
from tests.games.keywest.ledger import KEY_WEST, keywest
from tests.games.keywest.lines import MOVES
from tests.play import GAMES, TRANSLATOR
from tests.presentation.listening import narrator
from tests.random_play import seeded

whole_games = settings(seeded, max_examples=12)
any_dice = st.randoms(use_true_random=True)
EFFECTS = [line for line in MOVES if not line.startswith(("bid", "act", "repeat", "score", "finish"))]


def any_table(dice):
    players = dice.randint(3, 5)
    sites = dice.choice(["", "hotels=3 factories=2"])
    return f"players={players} first={dice.randint(1, players)} seed={dice.getrandbits(16)} {sites}"


def offered_action(turn, dice):
    """A move made only of what is offered, and the cash, points and cigars that it promises."""
    space = dice.choice([space for space in turn["spaces"] if space["command"]])
    words, promise, parts = [space["command"]], {"cash": 0, "points": 0, "cigars": 0}, dict(turn["parts"])
    for name in space["parts"]:
        part = parts[name]
        if not part["possible"] or dice.random() < 0.1:
            continue
        if "choices" in part:
            part = dice.choice([choice for choice in part["choices"] if not choice.get("short")])
        word = part["words"]
        if "then" in part:
            parts[part["then"]["words"]] = part["then"]
            word += str(dice.randint(0, 9)) * word.endswith(":")
        elif "yields" in part:
            rolled = [dice.randint(1, 6) for _ in range(part["dice"])]
            word, part = f"{word}={','.join(map(str, rolled))}", part["yields"][max(rolled) - 1]
        elif name == "harvest":
            word += f"=lime:{part['most']}"
        words.append(word)
        promise["cash"] += part.get("dollars", 0) - part.get("price", 0)
        promise["points"] += part.get("points", 0)
        promise["cigars"] += part.get("cigars", 0) - 5 * part.get("points", 0) * (name == "sell")
    return " ".join(words), promise


def next_move(game, dice):
    state = game.state
    if dice.random() < 0.15:
        return dice.choice(EFFECTS), None
    if turn := state["turn"]:
        return offered_action(game.details(turn)["turn"], dice)
    seat = dice.randint(1, len(state["players"]))
    details = game.details(seat)
    return details["confirm"] or f"bid {seat} {dice.randint(0, details['own']['bid_limit'])}", None


def cash_by_the_rules(line, before, bids):
    """How each seat's cash must change, worked out apart from the rules' own code."""
    change, players = [0] * len(before["players"]), len(before["players"])
    verb, *words = line.split()
    if verb == "adjust":
        change[int(words[0]) - 1] = sum(int(word[5:]) for word in words if word.startswith("cash="))
    elif verb == "bid" and len(bids) == players:
        clockwise = [(before["start"] - 1 + step) % players for step in range(players)]
        ranks = sorted(clockwise, key=lambda index: -bids[index + 1])
        change[ranks[0]], change[ranks[-1]] = -min(bids.values()), min(bids.values())
        if players == 5:
            change[ranks[3]] = 8
    for word in words:
        if (word.partition("=")[0], word.count(":")) in (("hotel", 2), ("factory", 1)):
            change[int(word[-1]) - 1] = 8
    return change


@whole_games
@given(any_dice)
def test_offers_keep_their_promise_money_moves_by_the_rules_and_no_count_goes_negative(dice):
    game, bids = keywest(options=any_table(dice)), {}
    while (before := game.state)["phase"] != "over":
        line, promise = next_move(game, dice)
        if game.run(line).refusal:
            assert line in EFFECTS and game.state == before
            continue
        if line.startswith("bid "):
            bids[int(line.split()[1])] = int(line.split()[2])
        change = cash_by_the_rules(line, before, bids)
        after, details = game.state, game.details()
        if after["phase"] != "bidding":
            bids.clear()
        if promise:
            had, has = (state["players"][before["turn"] - 1] for state in (before, after))
            assert {name: has[name] - had[name] for name in promise} == promise, line
            change[before["turn"] - 1] = promise["cash"]
        for seat, (had, has) in enumerate(zip(before["players"], after["players"], strict=True), 1):
            assert has["cash"] == had["cash"] + change[seat - 1] >= bids.get(seat, 0), line
            assert has["points"] >= 0 and 0 <= has["cigars"] <= 40
        for player in details["players"]:
            assert player["discs_left"] >= 0 and all(tile["count"] > 0 for tile in player["tiles"])
        assert all(free is None or free >= 0 for free in details["free_sites"].values())
        if turn := details["turn"]:
            reasons = {offer["why"] for offer in (*turn["spaces"], *turn["parts"].values())} - {None}
            assert not any("{" in TRANSLATOR.texts[why] for why in reasons)


def seen_by_others(game, seat, events):
    """Everything that any route makes of the table, for anyone but that seat."""
    session, cues = game.table.session, Cues(GAMES).answering(events)
    history, viewers = session.log, ["table", *(other for other in session.state.seats if other != seat)]
    told = [*session.standing(0), *game.controls.legend().values(), *KEY_WEST.guide.set_up(session.state)]
    told += filter(
        None, [history.to_undo(), history.to_redo(), *map(history.describe, range(len(history.steps)))]
    )
    return (
        [
            json.dumps([game.table.view(one), game.details(one), TRANSLATOR.lines(events, one)])
            for one in viewers
        ],
        repr(told),
        KEY_WEST.review.story(history.timeline()),
        KEY_WEST.lights.scene(session.state, session.reading(0), {"track": 42, "clock": 15}),
        (cues, narrator("en", "chatty").phrase(events, cues)),
    )


def twins(dice):
    """Two games with the same past, at the start of an auction."""
    options = any_table(dice)
    one, other = keywest(options=options), keywest(options=options)
    round = dice.randint(1, 3)
    while one.state["round"] < round:
        other.run(line := next_move(one, dice)[0])
        one.run(line)
    return one, other


def assert_alike(games, seat, lines, source="script"):
    one, other = (
        seen_by_others(game, seat, game.send(line, source).events)
        for game, line in zip(games, lines, strict=True)
    )
    assert one == other, lines


@settings(seeded, max_examples=25)
@given(any_dice)
def test_games_that_differ_only_in_a_sealed_bid_look_the_same_to_everyone_else(dice):
    games = twins(dice)
    seat, last, *others = dice.sample(games[0].table.session.state.seats, len(games[0].state["players"]))
    for game in games:
        game.play(f"adjust {seat} cash=+2")
    bids = [f"bid {seat} {bid}" for bid in dice.sample(range(games[0].column("cash")[seat - 1] + 1), 2)]
    assert_alike(games, seat, bids)
    assert_alike(games, seat, ["undo"] * 2)
    assert_alike(games, seat, ["redo"] * 2)
    meanwhile = [*EFFECTS, "status", "key white3", "key start", "act 1", f"bid {seat} 999", f"bid {last} 999"]
    for line in dice.choices([*meanwhile, *(f"bid {other} 0" for other in others)], k=8):
        # Those that touch the seat's secret are for its own phone alone.
        move = getattr(parse(line, GAMES), "move", None)
        if line.startswith("bid") or seat not in KEY_WEST.secrets.sealed_for(
            games[0].table.session.state, move
        ):
            assert_alike(games, seat, [line] * 2)
    assert_alike(games, seat, bids)
    assert_alike(games, seat, [bids[0]] * 2, source="a guess, within the second")


@settings(seeded, max_examples=8)
@given(any_dice)
def test_games_that_differ_only_in_a_seats_cash_look_the_same_to_everyone_else(dice):
    poor, rich = games = twins(dice)
    seat = dice.choice(poor.table.session.state.seats)
    rich.with_player(seat, cash=rich.table.session.state.player(seat).cash + 100)
    for _ in range(20):
        line, _ = next_move(poor, dice)
        if not line.startswith(f"adjust {seat} cash=-"):  # a payment that fails can't be hidden
            assert_alike(games, seat, [line] * 2)
