"""Names reach the box as they were typed."""

import pytest

NAMES = ["👩‍🚀" * 5, "علی\u200cرضا", "O'Brien", "“Ann”", "Lea–Marie #1"]


def test_key_wests_names_arrive_unchanged(served, phones):
    phone = phones(served.url).tap("Key West")
    phone.page.get_by_role("group", name="Players").get_by_role("button", name="5").click()
    for seat, name in enumerate(NAMES, 1):
        phone.page.get_by_role("textbox", name=f"Player {seat}").fill(name)
    phone.tap("Set up the game").sees("Who are you?", *NAMES)
    assert served.get("/api/games/1").json()["options"]["names"].split(",") == NAMES


@pytest.mark.parametrize("names", [NAMES[:2], NAMES[2:4]])
def test_the_chases_names_arrive_unchanged(served, phones, names):
    phone = phones(served.url).tap("5 Minute Chase")
    for seat, name in zip(("Blue", "Red"), names, strict=True):
        phone.page.get_by_label(seat).fill(name)
    phone.tap("Set up the game").sees("Ready", *names)
    assert served.daemon.state()["names"] == names


def test_a_straight_double_quote_is_refused_and_not_replaced(served, phones):
    phone = phones(served.url).tap("5 Minute Chase")
    phone.page.get_by_label("Blue").fill('"Ann"')
    phone.tap("Set up the game").sees('"Ann"', "straight double quote")
    assert served.daemon.state() == {"game": None}
