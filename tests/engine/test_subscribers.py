"""No subscriber may affect another, the timers or the save."""

from dataclasses import replace

import pytest

from companion.config import loader
from companion.engine.sounds import Cue
from companion.games import GAMES
from companion.presentation.animator import Animator
from companion.presentation.director import Director
from tests.play import TRANSLATOR, Players


@pytest.fixture
def game(failing_subscribers):
    failing_subscribers()
    return Players()


def broken(news):
    raise KeyError("a secret")


@pytest.mark.parametrize("topic", ["events", "frames", "sounds"])
def test_the_horn_sounds_and_the_game_is_saved_though_a_subscriber_raises(game, topic, caplog):
    table, frames, sounds = game.table, [], []
    getattr(table, topic).subscribe(broken)
    Animator(table, game.menu, loader.load().layout)
    Director(table, game.menu)
    table.frames.subscribe(frames.append)
    table.sounds.subscribe(sounds.append)

    game.play("new safehouse interval=5; start; witness 2; wait 11")

    assert [sound.names for sound in sounds if isinstance(sound, Cue)].count(("horn",)) == 2
    assert len(frames) > 100
    assert [step.text for step in table.store.get(1).result().steps] == ["witness 2", "horn", "horn"]
    assert game.heard().count("trouble") == 1
    assert TRANSLATOR.say(table.troubles["software"]).startswith("Software: a part has failed (KeyError).")
    assert [record.exc_info[0] for record in caplog.records] == [KeyError]


def test_a_strip_that_cannot_be_drawn_does_not_silence_the_horn(game):
    layout, sounds = dict(loader.load().layout), []
    Animator(game.table, game.menu, layout)
    Director(game.table, game.menu)
    game.table.frames.subscribe(lambda frame: None)
    game.table.sounds.subscribe(sounds.append)
    del layout["track"]
    game.play("new safehouse interval=5; start; wait 6")
    assert ("horn",) in [sound.names for sound in sounds if isinstance(sound, Cue)]


def test_a_subscriber_that_leaves_makes_no_other_miss_the_news(game):
    heard = []
    leave = game.table.events.subscribe(lambda events: leave())
    game.table.events.subscribe(heard.extend)
    game.play("new safehouse")
    assert [event.id for event in heard] == ["new_game"]


def with_a_bug(game, function, when):
    """Safehouse, one of whose functions raises."""
    sound = getattr(GAMES["safehouse"], function)

    def buggy(*arguments):
        return broken(None) if when(*arguments) else sound(*arguments)

    game.table.games = {**GAMES, "safehouse": replace(GAMES["safehouse"], **{function: buggy})}
    return game.play("new safehouse interval=5; start")


@pytest.mark.parametrize(
    ("function", "when"),
    [
        ("apply", lambda state, move, clock: str(move) == "horn"),
        ("apply", lambda state, move, clock: str(move) == "lay"),
        ("view", lambda state, clock, viewer: state.open),
        ("describe", lambda state, move: str(move) == "lay"),
    ],
)
def test_a_bug_in_a_game_is_told_once_and_locks_no_other_out(game, function, when, caplog):
    with_a_bug(game, function, when)
    for line in ("lay", "wait 6", "lay", "wait 1"):
        game.run(line)
    assert game.heard().count("trouble") == len(caplog.records) == 1
    game.play("new chase; start; wait 1; end capture").shows(phase="checking")
