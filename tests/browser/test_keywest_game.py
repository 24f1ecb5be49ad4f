"""Whole games of Key West by taps alone. `pytest -s` prints how many they take."""

import json
import re
import time
from collections import Counter

import pytest
from playwright.sync_api import expect

NAMES = ("Ann", "<b>O'Neil", "Cat", "Dan")
ISLANDS = ("Upper Keys", "Middle Keys", "Lower Keys")
BRIDGES = ("Key Largo Cut", "Long Key", "Seven Miles")

# Each round's actions, the same for every seat: the taps, and the move that they should make.
# A tap is the beginning of a button's name, or `+KIND` for a tile, whose name is typed the first time.
HOTEL = ("2 Hotel", "{island}, 3 stars", "Buy a hotel for $5"), "act 2 hotel={on}:3"
CIGARS_AND_BANK = ("6 Cigars", "Die 5"), "act 6 cash roll=5"
HARVEST = ("8 Harvest", "+lime", "+mango", "Harvest 1 × lime, 1 × mango"), "act 8 harvest=lime:1,mango:1"
ROUNDS = (
    (HOTEL, (("4 Factory", "{island}", "Die 4"), "act 4 factory={on} roll=4")),
    (CIGARS_AND_BANK, (("3 Hotel", "{next_island}, 2 stars", "Die 6"), "act 3 hotel={next}:2 run=6,6")),
    (
        (("5 Factory", "{island}", "Buy a factory for $5, +1 point"), "act 5 factory={on} sell"),
        (("1 Dive", "+pearl"), "act 1 dive=pearl"),
    ),
    (CIGARS_AND_BANK, (("3 Hotel", "Die 4"), "act 3 run=4,4")),
    ((("7 Bridges", "Key Largo Cut + Long Key"), "act 7 bridges=1,2"), HARVEST),
    ((("3 Hotel", "Roll for me"), "repeat 3 run"),),
    ((("4 Factory", "Die 3"), "act 4 roll=3"), (("5 Factory", "+4 points"), "act 5 sell")),
    (HARVEST, (("1 Dive", "Dive, with no tile"), "act 1 dive")),
)


class Evening:
    """Plays on the phones, counts the taps, and notes the script that they should amount to."""

    def __init__(self, phones, script):
        self.phones, self.script = dict(enumerate(phones, 1)), [script]
        self.taps, self.kinds, self.wins = Counter(), set(), Counter()
        self.entered_by = {}

    def play(self, seat, purpose, taps, move=None):
        page = self.phones[seat].answered().page
        for tap in taps:
            if (kind := re.fullmatch(r"\+([a-z]+)", tap)) and kind[1] not in self.kinds:
                self.kinds.add(kind[1])
                page.get_by_label("New kind of tile").fill(kind[1])
                self.taps[purpose] += 1  # on the field
                tap = "Add"
            name = re.compile("^" + re.escape(kind[1] if kind and tap != "Add" else tap) + r"(?!\d)")
            page.locator("main").get_by_role("button", name=name).first.click()
            self.taps[purpose] += 1
        self.script += [move] if move else []

    def auction(self, round):
        """Gives the seats from the highest bidder down."""
        bids = {seat: (seat + round) % len(self.phones) + 1 for seat in self.phones}
        for seat, bid in bids.items():
            self.phones[seat].sees(f"Round {round} of 8", "Your secret bid")
            self.play(seat, "bids", (str(bid), f"Bid ${bid}"), f"bid {seat} {bid}")
        return sorted(bids, key=bids.get, reverse=True)

    def cards(self, round, ranks):
        """Every card is taken to need an entry."""
        for seat, cards in zip(ranks, {3: (2, 2), 4: (2, 1, 1)}[len(ranks)], strict=False):
            phone, on = self.phones[seat].sees("The auction"), (seat + round) % 3
            self.wins[seat] += 1
            share = ("Share", BRIDGES[on]), f"share {seat} {on + 1}"
            plantation = ("Plantation", ISLANDS[on]), f"plantation {seat} {on + 1}"
            builds = seat == ranks[0] and round <= len(BRIDGES)
            second = (("Bridge", BRIDGES[round - 1]), f"bridge {round}") if builds else share
            for taps, move in (plantation if self.wins[seat] % 2 else share, second)[:cards]:
                self.play(seat, "cards", taps, move)
                phone.page.locator(".effect").wait_for(state="detached")

    def turn(self, seat, actions):
        on, following = seat % 3, (seat + 1) % 3
        places = {"on": on + 1, "next": following + 1}
        places |= {"island": ISLANDS[on], "next_island": ISLANDS[following]}
        for left, (taps, move) in zip(("2 actions", "1 more action"), actions, strict=False):
            page = self.phones[seat].sees("Your turn", left).page
            # The same move from two phones within a second counts once, and no player is this quick.
            self.entered_by[self.script[-1]] = now = time.monotonic()
            page.wait_for_timeout(1000 * max(0, self.entered_by.get(move.format(**places), 0) + 1 - now))
            self.play(seat, "actions", [tap.format(**places) for tap in taps], move.format(**places))


@pytest.mark.parametrize(
    ("players", "most_taps"), [(3, 241), pytest.param(4, 296, marks=pytest.mark.on_request)]
)
def test_a_phone_each_plays_all_eight_rounds(served, phones, companion, tmp_path, players, most_taps):
    names = NAMES[:players]
    served.daemon.send(new := f'new keywest names="{",".join(names)}" seed=7')
    evening = Evening([phones(served.url) for _ in names], new)
    for seat, name in enumerate(names, 1):
        evening.play(seat, "seats", [name])

    for round, actions in enumerate(ROUNDS, 1):
        ranks = evening.auction(round)
        evening.cards(round, ranks)
        for later in range(players):
            evening.turn(last := (ranks[-1] + later - 1) % players + 1, actions)
        evening.play(last, "scoring", [f"End round {round}"], "score")
    evening.play(1, "scoring", ["Reveal the final score"], "finish")

    (script := tmp_path / "game.txt").write_text("\n".join(evening.script))
    expected = json.loads(companion("replay", "--json", script)[1])
    assert expected.pop("refused") == []
    totals = [str(player["points"]) for player in expected["players"]]
    winners = " & ".join(names[seat - 1] for seat in expected["winners"])
    for phone in evening.phones.values():
        expect(phone.page.locator(".total td:visible")).to_have_text(totals)
        expect(phone.page.get_by_role("heading", level=1)).to_contain_text(winners)
        assert phone.sees("<b>O'Neil").flaws() == []
    assert served.daemon.state() == expected
    print(f"\n{players} players: {evening.taps.total()} taps, {dict(evening.taps)}")
    assert evening.taps.total() <= most_taps
