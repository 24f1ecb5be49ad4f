"""The investigation by keys: what is pressed while white3 is down."""

from collections.abc import Sequence

from companion.sdk import Event, Refusal
from companion.sdk.keys import RED, WHITE, number_on

from . import report
from .moves import Chip, Clue


def meaning(chord: Sequence[str]) -> Chip | Clue | Event:
    """What the chord's last key does. A clue and its chips may follow one another in one chord.

    red, blue             turns a chip: row, column. More blue keys turn more in that row
    red, white2, blue     that chip is the only white one left in its row
    white1, blue or red   a clue card: blue is 1 to 5, and red 6 to 10
    white2, blue          a clue card from 11 to 15
    """
    row = 0
    meant: Chip | Clue | Event | None = None
    for key in chord:
        said = meant.id if isinstance(meant, Event) else None
        if key == "white2" and said == "safehouse.row_chosen":
            meant = Event("safehouse.which_is_left")
        elif key in WHITE:
            row, meant = 0, Event("safehouse.which_clue" if key == "white1" else "safehouse.which_high_clue")
        elif said == "safehouse.which_clue":
            meant = Clue(number_on(key) + (5 if key in RED else 0))
        elif said == "safehouse.which_high_clue":
            meant = Clue(number_on(key) + (15 if key in RED else 10))  # the rules refuse 16 and up
        elif key in RED:
            row = number_on(key)
            meant = Event("safehouse.row_chosen", row=report.row(row))
        elif row:
            meant = Chip(row, number_on(key), "only" if said == "safehouse.which_is_left" else None)
        else:
            meant = None
    if meant is None:
        raise Refusal("safehouse.row_first")
    return meant
