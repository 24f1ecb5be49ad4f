"""Key West's page: the shared tablet, seats, what is offered, corrections, the reveal and the calculators."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phone import PHONE, TABLET

NEW = "new keywest names=Ann,Ben,Cat"
# The reveal's timer is the only one that passes on an argument that is a number.
NO_STEP_BY_ITSELF = """
  const later = setTimeout;
  setTimeout = (act, ms, step) => (typeof step === "number" ? 0 : later(act, ms, step));
"""


def button(phone, beginning, group=None):
    within = phone.page.get_by_role("group", name=group) if group else phone.page.locator("main")
    return within.get_by_role("button", name=re.compile(f"^{re.escape(beginning)}(?!\\d)")).first


def tap(phone, *beginnings, group=None):
    for beginning in beginnings:
        button(phone.answered(), beginning, group).click()
    return phone


def seated(phone, name="Ann"):
    return phone.tap(name).sees("Your secret bid")


def own_cash(phone):
    phone.button("Hold to see your cash").first.hover()
    phone.page.mouse.down()
    cash = phone.page.locator(".purse output:not(:empty)").inner_text()
    phone.page.mouse.up()
    return cash


def pass_to_the_end(daemon):
    while (state := daemon.state())["phase"] != "final":
        move = {"bidding": "bids 0 0 0", "scoring": "score"}.get(state["phase"])
        daemon.send(
            move or f"act {min(set(range(1, 9)) - {*state['players'][state['turn'] - 1]['blocked']})}"
        )


def test_one_tablet_plays_a_round_through_a_restart(served, phones):
    tablet = phones(served.url, TABLET, outages=True).tap("Key West")
    tap(tablet, "3", group="Players")
    for seat, name in enumerate(("Ann", "<b>O'Neil", "Cat"), 1):
        tablet.page.get_by_role("textbox", name=f"Player {seat}").fill(name)
    tap(tablet, "Cat", group="Start player").tap("Set up the game", "Share this device", "9", "5")
    tablet.page.get_by_label("Type a bid").fill("21")
    tablet.tap("Settle the auction").sees("Cat can't bid that")
    tablet.tap("3", "Settle the auction").sees("Cat's turn", "Ann $9 2 cards, pays $3", "<b>O'Neil $5")
    tap(tablet, "6 Cigars", "+$8").sees("Cat: 1 more action")
    tap(tablet, "4 Factory", "Lower Keys")

    assert served.tap("status").json()["ok"]  # answered once all is on the disk
    served.crash()
    tablet.sees("Offline")
    served.start()
    tap(tablet.misses("Offline"), "Die 4").sees("Ann's turn", "Undo Cat's action on space 4")
    tablet.page.reload()
    for name in ("Ann", "<b>O'Neil"):
        tap(tablet.sees(f"{name}: 2 actions"), "2 Hotel", "Upper Keys, 2 stars", "Buy a hotel")
        tap(tablet.sees(f"{name}: 1 more action"), "7 Bridges").sees("none connected")
        tap(tablet, "Use the space and do nothing")
    tablet.sees("Cat +2 points", "Ann +1 point").tap("End round 1").sees("Round 2 of 8")
    assert [(one["points"], one["cigars"]) for one in served.daemon.state()["players"]] == [
        (1, 0),
        (1, 0),
        (2, 4),
    ]

    tablet.button("Hold to see Cat's cash").hover()
    tablet.page.mouse.down()
    tablet.sees("$26").page.mouse.up()
    tablet.misses("$26").button("Hold to see Ann's cash").focus()
    tablet.page.keyboard.down("Space")
    tablet.sees("$12").page.keyboard.up("Space")
    assert not re.search(r"\$(12|26)", tablet.misses("$12").page.content())


def test_cash_that_arrives_after_the_finger_has_left_is_not_shown(served, phones):
    served.daemon.send(NEW)
    tablet, held_up = phones(served.url, TABLET).tap("Share this device").sees("Ann's bid"), []
    served.daemon.send("adjust 1 cash=+57")
    tablet.page.route("**/api/peek*", lambda route: held_up.append(route))
    with tablet.page.expect_request("**/api/peek*"):
        tablet.tap("Hold to see Ann's cash")
    with tablet.page.expect_event("requestfinished", lambda request: "peek" in request.url):
        tablet.sees("Ann").tap("4")
        held_up[0].continue_()
    served.daemon.send("bridge 1")
    assert "$77" not in tablet.sees("Undo bridge 1").page.content()


def test_a_seat_outlasts_a_reload_and_a_dead_phones_seat_is_taken_over(served, phones):
    served.daemon.send(NEW)
    old = phones(served.url).tap("Ann", "7", "Bid $7").sees("Your bid is sealed")
    old.page.reload()
    old.tap("Change the bid", "11", "Bid $11").sees("Your bid is sealed")

    new = phones(served.url).tap("Share this device").sees("Ben's bid")
    expect(new.button("Hold to see Ann's cash")).to_have_count(0)
    new.tap("13", "Bid $13").sees("Cat's bid")
    assert not re.search(r"\$(11|13)", new.page.content())
    old.sees("Waiting for Cat").misses("$13")
    new.page.get_by_text("Change seat").click()
    new.tap("Ann has a phone", "Ask the table")
    old.tap("Allow").sees("Ann is now on another phone", "Ann's seat has gone to another", "Who are you?")
    new.button("Hold to see your bid").hover()
    new.page.mouse.down()
    new.sees("Your bid is sealed $11")


def test_another_phones_move_eats_no_half_entered_bid_or_action(served, phones):
    served.daemon.send(NEW)
    ann = seated(phones(served.url))
    served.daemon.send("adjust 1 cash=+20", "plantation 1 1")
    ann.page.get_by_label("Type a bid").press("2")
    served.daemon.send("adjust 2 cash=+20", "adjust 3 cash=+20", "bid 2 30", "bid 3 30")
    ann.sees("Undo Cat's bid").page.keyboard.type("5")
    tap(ann, "Bid $25", "2 Hotel", "Other stars", "Middle Keys, 0 stars")
    served.daemon.send("share 2 1")
    tap(ann.sees("Undo Ben's share"), "Buy a hotel").sees("1 more action")
    assert own_cash(ann) == "$60"
    tap(ann, "8 Harvest").page.get_by_label("New kind of tile").press_sequentially('Key "Li')
    served.daemon.send("tiles 3 pearl 1")
    ann.sees("Undo Cat's tiles").page.keyboard.type('me":\n')
    tap(ann, "Harvest 1 × key lime").sees("Ben's turn").misses("for treasure")
    tap(ann, "Enter an action for Ben", "6 Cigars", "+$8").sees("Undo Ben's action on space 6")


def hold_answers(phone, path):
    """The box carries out a change, but the phone gets the answer only when the result is called."""
    held = []
    phone.page.route(f"**/api/{path}*", lambda route: held.append((route, route.fetch())), times=1)

    def release():
        while not held:
            phone.page.evaluate("0")  # Playwright runs handlers only during a call
        route, answer = held[0]
        route.fulfill(response=answer)
        phone.answered().page.evaluate("new Promise(requestAnimationFrame)")

    return release


def test_a_slow_answer_neither_takes_the_focus_nor_closes_the_next_effect(served, phones):
    served.daemon.send(NEW)
    ann = phones(served.url)
    release = hold_answers(ann, "seat")
    ann.tap("Ann").page.get_by_label("Type a bid").press("2")
    release()
    expect(ann.page.get_by_label("Type a bid")).to_be_focused()

    release = hold_answers(ann, "command")
    ann.tap("Bridge", "Long Key").sees("Long Key is built").button("Adjust").click()
    release()
    ann.sees("Cash ±")


@pytest.mark.parametrize("cash", ["open", "secret"])
def test_only_what_is_legal_is_offered_and_a_roll_can_pay_for_a_hotel(served, phones, cash):
    served.daemon.send(f"{NEW} hotels=2 cash={cash}")
    ann = seated(phones(served.url))
    served.daemon.send("bridge 1", "bids 1 0 1", "act 2 hotel=1:4", "act 1")
    served.daemon.send("act 1", "act 7", "act 2 hotel=1:2", "adjust 1 cash=-10")
    ann.sees("cash -10", "a repeat takes both actions")
    expect(button(ann, "2 Hotel")).to_be_disabled()
    button(ann, "6 Cigars").dblclick()
    tap(ann, "Back")
    if cash == "open":
        tap(ann.sees("too little cash"), "3 Hotel", "Ben, Upper Keys, 4 stars")
        ann.sees("must earn $3").misses("Buy a hotel for $5")
        for face in ("Die 2: +$2", "Die 5: +1 point", "No roll"):
            expect(button(ann, face)).to_be_disabled()
    else:
        tap(ann.misses("too little cash"), "3 Hotel", "Ben, Upper Keys, 4 stars").misses("must earn")
        tap(ann, "No roll").sees("must earn $3")
    tap(ann, "Die 4: +$4").sees("Taken over from Ben for $8", "Highest die: 4")
    assert (ann.page.locator(".purse b").inner_text() if cash == "open" else own_cash(ann)) == "$1"


def test_every_correction_is_within_reach(served, phones):
    served.daemon.send(NEW)
    ann = seated(phones(served.url))
    served.daemon.send("bids 0 1 1", "act 2 hotel=2:3", "act 4 factory=1")
    ann.sees("Ben's turn").tap("Plantation")
    tap(ann, "Cat", group="For").tap("Lower Keys").sees("Cat has a new plantation on the Lower Keys")
    ann.tap("Adjust", "Cash ±: less", "Points ±: more", "Cigars ±: more", "Cigars ±: more", "Enter")
    ann.sees("Ann: cash -1, points +1 and cigars +2").tap("Tiles")
    ann.page.get_by_label("New kind of tile").fill("Pearl")
    ann.tap("Add", "pearl: more", "Enter").sees("Ann holds 2 × pearl")
    ann.tap("Remove", "Hotel 3★ Middle Keys").sees("Removed for Ann: a 3-star hotel on the Middle Keys")
    ann.tap("Remove", "Factory Upper Keys").sees("Removed for Ann: a factory on the Upper Keys")
    ann.tap("Bridge", "Long Key").sees("Long Key is built").tap("Bridge")
    expect(ann.button("Long Key built")).to_be_disabled()


def test_the_final_score_comes_step_by_step_and_is_kept(served, phones):
    served.daemon.send(NEW, "adjust 1 points=+5", "tiles 2 lime 4")
    phone = seated(phones(served.url, script=NO_STEP_BY_ITSELF))
    pass_to_the_end(served.daemon)
    phone.sees("4 × lime")
    phone.tap("Reveal the final score")
    race = phone.page.locator(".race li > b")
    for totals, following in (("5 0 0", "Tiles"), ("5 10 0", "Hotel stars"), ("5 10 0", "Cash")):
        expect(race.locator("visible=true")).to_have_text(totals.split())
        assert "wins" not in phone.page.locator("#app").inner_text()
        phone.tap(f"Next: {following}")
    phone.tap("Next: The winner")
    expect(phone.page.get_by_role("heading", level=1)).to_have_text("Ben wins")
    phone.tap("Archive", "Ben 14 points").sees("Key West · 3 players", "4 → 10", "Round 8")


def test_the_three_calculators_need_no_game(served, phones):
    phone = phones(served.url).tap("Key West", "Auction")
    tap(phone, "Player 3", group="Start player so far")
    for seat, bid in enumerate("6262", 1):
        tap(phone, bid, group=f"Player {seat}'s bid")
    ranks = ("3 $6 2 cards, pays $2", "1 $6 1 card", "4 $2 1 card", "2 $2 gets $2, starts")
    expect(phone.page.locator(".ranks li")).to_contain_text([f"Player {rank}" for rank in ranks])
    assert phone.flaws() == []

    phone.tap("Dice", "Connected hotels: more", "Connected hotels: more", "Die 6").sees("3 points + $3")
    phone.tap("Cigars", "Factories: more", "Factories: more", "Die 5")
    cigars = phone.page.get_by_role("spinbutton", name="Cigars held")
    cigars.fill("41")
    phone.sees("The number of cigars").misses("Sold")
    cigars.fill("31")
    assert phone.sees("+9 cigars", "That makes 40. Sold: 8 points").flaws() == []

    phone.tap("Final score", "Another kind of tile", "Another kind of tile")
    for seat, stars in enumerate("9772", 1):
        phone.page.get_by_label(f"Stars on connected hotels: Player {seat}").fill(stars)
    for kind, tiles in enumerate("45721", 1):
        phone.page.get_by_label(f"Tiles of kind {kind}: Player 2").fill(tiles)
    phone.page.get_by_label("Cash: Player 4").fill("14")
    phone.tap("Work it out").sees("Player 2 wins")
    expect(phone.page.locator(".total td")).to_have_text(["8", "40", "2", "2"])
    assert (phone.flaws(), served.daemon.state()) == ([], {"game": None})


@pytest.mark.parametrize(("language", "size"), [("de", PHONE), ("en", TABLET)])
def test_every_screen_of_five_players_fits(served, phones, language, size):
    served.daemon.send(f"new keywest names=Ann,{'W' * 24},Cat,Dan,Eve")
    phone = phones(served.url, size, script=f"localStorage.language = '\"{language}\"'")

    def check(selector, then_tap=None):
        phone.page.locator(selector).first.wait_for()
        assert phone.flaws() == [], selector
        if then_tap is not None:
            phone.page.locator(selector).nth(then_tap).click()

    check(".desk .picker button", then_tap=5)
    check(".amounts")
    served.daemon.send("bridge 1", "bridge 2", "plantation 1 1", f"tiles 1 {'w' * 24} 1", "bids 0 1 1 1 1")
    served.daemon.send("act 4 factory=1 roll=6")
    for space in (0, 1, 2, 4, 5, 6, 7):
        check(".spaces button", then_tap=space)
        check(".title button", then_tap=0)
    for effect in range(6):
        check(".verbs button", then_tap=effect)
        check(".effect")
