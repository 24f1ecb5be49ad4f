"""A game of Key West to test on."""

from companion.games import GAMES
from tests.play import Players

KEY_WEST = GAMES["keywest"]


class Ledger(Players):
    def column(self, name):
        return [player[name] for player in self.state["players"]]

    def holds(self, **expected):
        __tracebackhide__ = True
        assert {name: self.column(name) for name in expected} == expected
        return self

    def details(self, viewer="table"):
        session = self.table.session
        return KEY_WEST.page.details(session.state, session.reading(self.time.now()), viewer)

    def given(self, seat, *discs):
        """Discs on the board, without the rounds that it takes to buy them."""
        return self.with_player(seat, discs=tuple(sorted(discs)))

    def with_player(self, seat, **changes):
        positions = self.table.session.log.positions
        positions[-1] = positions[-1]._replace(state=positions[-1].state.with_player(seat, **changes))
        return self

    def pass_round(self):
        """Everyone bids nothing if they have yet to, and uses spaces for nothing."""
        if self.state["phase"] == "bidding":
            self.play("bids" + " 0" * len(self.state["players"]))
        while turn := self.state["turn"]:
            self.play(f"act {min(set(range(1, 9)) - set(self.column('blocked')[turn - 1]))}")
        return self


def keywest(script="", options="players=3"):
    return Ledger().play(f"new keywest {options}; {script}")


def acting(script="", options="players=3"):
    """Seat 1 is in turn, and everyone has $20."""
    return keywest(f"bids 0 0 0; {script}", f"first=2 {options}")
