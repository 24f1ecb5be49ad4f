"""One level-2 game, entered by keys in several ways, with every press counted."""

import pytest

from companion.sdk.keys import BLUE, RED
from tests.play import Players

# A number is a clue card. `+` is a hold. Every chapter card is laid open, so the box counts those too.
PAGES = (
    "white1 white1 blue2 red1 9 white1 blue3 white1 blue2 +white2 white1 blue1",
    "white1 white1 blue2 red2 4 white3 blue2 white1 red1 white1 blue1 12 +white2 blue3 start start",
    "white1 blue1 white1 white2 7 blue2 white1 red2 +white1 white1 blue2 +white2 white3 white1 blue2",
    "white1 red1 blue2 7 white1 blue1 red3 white1 +white2 13 blue2 white1 white2 red1 blue2",
    "white1 blue2 white1 red3 undo red2 2 white3 blue2 red1 +white2 white1 blue2",
)
CHIPS = ("1.1 2.5 4.2", "1.2 3.1 5.5", "1.4 2.1 3.2", "1.5 4.4 5.1", "2.2 3.4", "2.3 4.1 5.3", "3.5 4.3")


def clue_cards():
    values = [int(word) for page in PAGES for word in page.split() if word.isdigit()]
    return values, [[tuple(map(int, chip.split("."))) for chip in card.split()] for card in CHIPS]


def each_chip():
    return [[f"red{row}+blue{column}" for row, column in card] for card in clue_cards()[1]]


def each_row():
    """A row is entered when one chip is left. The row that is still open is entered before the end."""
    white, entries = {row: {1, 2, 3, 4, 5} for row in range(1, 6)}, []
    for card in clue_cards()[1]:
        for row, column in card:
            white[row].remove(column)
        entries.append([f"red{row}+white2+blue{min(white[row])}" for row, _ in card if len(white[row]) == 1])
    entries[-1].append("red5+blue1+blue3+blue5")
    return entries


def by_hand(chips, one_hold):
    """The players compare the clues, and enter each penalty themselves."""
    values = clue_cards()[0]
    for value, top, entries in zip(values, [15, *values], chips, strict=False):
        holds = ["+".join(entries)] if one_hold and entries else entries
        yield [*(f"key white3+{keys}" for keys in holds), *(["key red1"] if value > top else [])]


def with_values(chips):
    for value, entries in zip(clue_cards()[0], chips, strict=True):
        number = f"white{1 if value <= 10 else 2}+{(*BLUE, *RED, *BLUE)[value - 1]}"
        yield ["key " + "+".join(["white3", number, *entries])]


def play(clues):
    game, presses = Players(), 0
    for word in f"red2 start {' '.join(PAGES)} red1".split():  # a row is still open, so the box asks
        lines = next(clues) if word.isdigit() else [f"hold {word[1:]}" if word[0] == "+" else f"key {word}"]
        game.play("; ".join([*lines, "wait 20"]))
        presses += sum(1 + line.count("+") for line in lines)
    return game.state, presses


@pytest.mark.parametrize(
    ("clues", "presses"),
    [
        pytest.param(by_hand(each_chip(), one_hold=False), 126, id="a hold for each chip"),
        pytest.param(with_values(each_chip()), 126, id="each chip and each clue's value"),
        pytest.param(by_hand(each_row(), one_hold=True), 88, id="each row"),
        pytest.param(with_values(each_row()), 104, id="each row and each clue's value"),
    ],
)
def test_the_presses_of_a_game_with_19_chips(clues, presses):
    state, counted = play(clues)
    assert state["chips"] == ["bbwbb", "bbbwb", "bbwbb", "bbbbw", "bwbwb"]
    assert (state["result"], state["witness"], state["pursuer"], counted) == ("unsolved", 55, 44, presses)
