from dataclasses import replace
from pathlib import Path

import pytest

from companion.engine.commands import MAX_CHORD, MAX_LINE, parse
from companion.games import GAMES
from companion.host.timers import SECOND
from companion.sdk.events import Malformed
from companion.sdk.tokens import duration, split, write_duration
from tests.play import TRANSLATOR, Players, safehouse


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  WITNESS\t3  ", "witness 3"),
        ("witness\xa03#a card", "witness 3"),
        ('"witness" 3  # it\'s "open', "witness 3"),
        ("witness +3", "witness 3"),
        ("witness 3.", "witness 3"),
        ("witness 3,0", "witness 3"),
        ("witness 03", "witness 3"),
        ("count + 1", "count +1"),
        ("count+1", "count +1"),
        ("set Pursuer = −3 witness= +2", "set witness=2 pursuer=-3"),
        ("chip 2,4", "chip 2 4"),
        ("clue 7 1,2 3.4", "clue 7 1.2 3.4"),
        ("Solved YES", "solved yes"),
        ("NEW SafeHouse Interval =1.800 TIMER=Off", "new safehouse interval=1800 timer=off"),
        ("key White3 + RED2 +blue4", "key white3+red2+blue4"),
        ("wait 1,5", "wait 1.5"),
        ("wait 1.800,5", "wait 1800.5"),
        ('DATA Safehouse {"Hotel": {"task": 2}} # mine', 'data safehouse {"hotel": {"task": 2}}'),
    ],
)
def test_habits_of_typing_make_no_difference(typed, meant):
    assert parse(typed, GAMES) == parse(meant, GAMES)


@pytest.mark.parametrize("line", ["", " \t ", "# witness 3", "  #"])
def test_an_empty_line_is_no_command(line):
    assert parse(line, GAMES) is None


def test_only_double_quotes_quote():
    assert split("a=\"Jo #1  + x\" „Ann Lee“ O'Neil 'b c'") == [
        "a=Jo #1  + x",
        "Ann Lee",
        "O'Neil",
        "'b",
        "c'",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("witnes 3", "Unknown word 'witnes'. Did you mean 'witness'?"),
        ("UNDOO", "Did you mean 'undo'?"),
        ("new savehouse", "Did you mean 'safehouse'?"),
        ("new safehouse levl=2", "Did you mean 'level'?"),
        ("new safehouse timer=offf", "Did you mean 'off'?"),
        ("key white3+rde2", "Did you mean 'red2'?"),
        ("hold strat", "Did you mean 'start'?"),
        ("set persuer=1", "Did you mean 'pursuer'?"),
        ("solved yess", "Did you mean 'yes'?"),
        ("\x1b[2Jundo", "Unknown word '\ufffd[2Jundo'"),
        ("witness three", "'three' is not a whole number"),
        ("witness 2.5", "'2.5' is not a whole number"),
        ("witness ²", "'²' is not a whole number"),
        ("witness 1_0", "'1_0' is not a whole number"),
        ("resume last", "'last' is not a whole number"),
        *((f"wait {word}", f"'{word}' is not a number") for word in ("nan", "inf", "1e3", ".", "1:30")),
        ("witness", "Write it as: witness STEPS"),
        ("witness 1 2", "Write it as: witness STEPS"),
        ("lay 2", "Write it as: lay"),
        ("undo 2", "Write it as: undo"),
        ("new", "Write it as: new GAME"),
        ("set", "Write it as: set"),
        ("chip 2", "Write it as: chip ROW COLUMN"),
        ("clue 2 3", "Write it as: clue VALUE"),
        ("key", "Write it as: key NAME"),
        pytest.param("key " + "+".join(["red1"] * (MAX_CHORD + 1)), "Write it as: key NAME", id="long chord"),
        ("data safehouse", "Write it as: data GAME {JSON}"),
        ("data safehouse {", "Write it as: data GAME {JSON}"),
        ('data safehouse {"\\ud800": 1}', "Write it as: data GAME {JSON}"),
        ("data safehouse {} more", "Write it as: data GAME {JSON}"),
        ("new safehouse level", "Write level=VALUE."),
        ("new safehouse level=1 LEVEL=2", "'level' is given twice"),
        ('new "safehouse', "quote is not closed"),
        pytest.param("undo".ljust(MAX_LINE + 1), "limit of 4096 characters", id="long line"),
    ],
)
def test_a_malformed_line_says_what_to_write(line, message):
    with pytest.raises(Malformed) as caught:
        parse(line, GAMES)
    assert message in TRANSLATOR.say(caught.value.why)


@pytest.mark.parametrize(
    ("verb", "why"), [("witness", "out_of_range"), ("wait", "bad_duration"), ("resume", "no_such_game")]
)
def test_any_number_that_fits_on_a_line_is_well_formed(verb, why):
    game = safehouse()
    assert game.refused(f"{verb} -1") == why
    assert game.refused(f"{verb} ".ljust(MAX_LINE, "9")) == why


@pytest.mark.parametrize(
    ("word", "nanoseconds"), [("0", 0), ("120", 120 * SECOND), ("1.125", 1_125_000_000), ("0.000000001", 1)]
)
def test_seconds_are_exact_both_ways(word, nanoseconds):
    assert duration(word) == nanoseconds
    assert write_duration(nanoseconds) == word


@pytest.mark.parametrize("line", ["start", "pause", "undo", "redo", "witness 1", "skip 1", "horn"])
def test_commands_need_a_game(line):
    nobody = Players()
    assert nobody.refused(line) == "no_game"
    assert nobody.state == {"game": None}


@pytest.mark.parametrize("line", ["wait 1", "skip 1", "horn", "data safehouse {}"])
def test_only_scripts_may_touch_time_and_data(line):
    assert safehouse().send(line, "socket").refusal.id == "scripts_only"


def test_another_game_s_move_is_refused():
    assert safehouse().refused("end capture") == "other_game"


def test_a_name_with_a_blank_is_told_to_use_quotes():
    with pytest.raises(Malformed) as malformed:
        parse("new chase names=Anna Lena, Ben", GAMES)
    assert malformed.value.why.id == "needs_quotes"


def test_two_games_may_share_a_word():
    twin = replace(GAMES["chase"], folder=Path("twin"))
    games = {**GAMES, "twin": twin}
    assert [parse("end capture", games, game).game for game in (twin, GAMES["chase"])] == ["twin", "chase"]
