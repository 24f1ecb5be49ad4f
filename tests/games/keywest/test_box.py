"""The keys, the strip and the speaker."""

from companion.presentation.speech import Speech
from companion.sdk.scene import BLACK, WHITE
from tests.games.keywest.ledger import KEY_WEST, Ledger, keywest
from tests.games.keywest.lines import WHOLE_GAME
from tests.play import GAMES
from tests.presentation.listening import CUES, narrator


def spoken(game, line, language="en"):
    events, words = game.run(line).events, Speech(GAMES, language).clips()
    phrase = narrator(language, "normal").phrase(events, CUES.answering(events))
    return " ".join(words[clip] for clip in phrase.clips) if phrase else ""


def zone(game, name, length):
    session = game.table.session
    return KEY_WEST.lights.scene(session.state, session.reading(0), {name: length})[name].pixels


def test_chosen_from_the_menu_it_says_to_pick_up_a_phone():
    game = Ledger().play("key blue3; key red2")
    assert "Pick up a phone" in spoken(game, "key start")
    game.shows(game="keywest", phase="bidding").holds(cash=[20] * 4)
    assert game.refused("key blue1") == "keywest.use_a_phone"


def test_start_ends_a_round_only_when_its_actions_are_over():
    game = keywest()
    assert game.refused("key start") == "keywest.not_now.bidding"
    assert game.pass_round().refused("start") == "no_clock"
    game.play("key start").shows(round=2).play("key undo").shows(round=1, phase="scoring")


def test_two_hands_on_start_do_not_skip_the_check_of_the_tiles():
    game = Ledger().play(";".join(line.partition("#")[0] for line in WHOLE_GAME[:-3]))
    assert game.play("key start").refused("key start") == "deaf_after_start"
    game.shows(phase="final").play("wait 1; key start").shows(phase="over").play("wait 1; key start")
    assert game.table.at_menu


def test_the_speaker_calls_the_auction_the_turn_the_bosses_and_the_markers():
    game = keywest(options="names=Ann,Ben,Cat")
    assert spoken(game, "bids 9 5 3") == (
        "Player 1 takes two cards. Player 2 takes two cards. Player 1 pays 3 dollars to player 3. "
        "Player 3 goes first."
    )
    assert spoken(game.play("act 1"), "act 2", "de") == "Spieler 1 ist am Zug."
    game.pass_round().play("score").pass_round().play("score; plantation 2 3").pass_round()
    assert spoken(game, "score") == (
        "On the Lower Keys: The boss is player 2. The markers come back. Every space is free. "
        "Round 4. Place your bids."
    )


def test_the_strip_shows_who_has_bid_and_then_whose_turn_it_is():
    def lit():
        return [lamp == WHITE for lamp in zone(game, "track", 42)[::14]]

    game = keywest("bid 2 5")
    assert lit() == [False, True, False]
    game.play("bid 1 9; bid 3 3")
    assert lit() == [False, False, True]


def test_the_strip_shows_the_race_for_points_and_the_round():
    game = keywest("adjust 1 points=+40; adjust 2 points=+20").pass_round().play("score")
    track, rounds = zone(game, "track", 33), zone(game, "clock", 8)
    assert [sum(led != BLACK for led in track[lane + 1 : lane + 11]) for lane in (0, 11, 22)] == [10, 5, 0]
    assert max(rounds[2]) < max(rounds[0]) < max(rounds[1])
