"""What the page needs beyond the public state: the answers on offer, each round's story, and the tally."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from companion.sdk import SECOND, Json, Moment, Reading, Result, Viewer

from .rules import round_winner
from .state import State


def details(state: State, clock: Reading, viewer: Viewer) -> Json:
    return {"answers": list(state.answers), "round_began": (clock.elapsed - clock.lap) / SECOND}


def review(timeline: Sequence[Moment[State]]) -> Json:
    """The rounds that have been judged."""
    rounds = []
    for (_, _, state), (_, move, _) in pairwise(timeline):
        if state.ending:
            fault = move.removeprefix("fault ")
            rounds.append(
                {
                    "fugitive": state.fugitive,
                    "ending": state.ending,
                    "fault": fault,
                    "winner": round_winner(state, fault),
                    "seconds": state.took / SECOND,
                }
            )
    return {"rounds": rounds}


def totals(results: Iterable[Result]) -> Json:
    """Matches won, by name. Players who gave none count by their seat's number."""
    won = Counter(
        names[result.state["winner"] - 1] if (names := result.state["names"]) else result.state["winner"]
        for result in results
    )
    return {"played": won.total(), "winners": [{"who": who, "won": n} for who, n in won.most_common()]}
