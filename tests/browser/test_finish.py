"""The page fits, it can be tapped and read out, it keeps still if asked, and it needs no internet."""

from urllib.parse import urlsplit

import pytest

from companion.games import GAMES
from tests.browser.phone import PHONE, TABLET


@pytest.mark.parametrize(("language", "size"), [("en", PHONE), ("de", PHONE), ("de", TABLET)])
def test_every_screen_fits_and_every_control_is_large_and_named(served, phones, language, size):
    script = f"localStorage.language = '\"{language}\"'"
    phone, send = phones(served.url.partition("#")[0], size, script=script), served.daemon.send

    def check(selector, tab=None):
        if tab is not None:
            phone.page.locator("nav button").nth(tab).click()
        phone.page.locator(selector).first.wait_for()
        phone.page.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")
        assert phone.flaws() == [], selector

    check(".join")
    phone.page.goto(served.url)
    check("form details")
    check(".strip i", tab=1)
    send("new safehouse level=3 runs=99 interval=3600")
    check(".stage.ready", tab=0)
    send("start", "set witness=43 pursuer=27", "witness 1", "count +1", "clue 7 1.1", "undo")
    check(".chips")
    for tab, selector in enumerate((".seconds button", ".moves", ".record", ".lines"), 1):
        check(selector, tab)
    send("set witness=54", "witness 1")
    check(".question", tab=0)
    send("solved yes")
    check(".chart")
    check(".record-line button", tab=3)
    phone.page.locator(".record").click()
    check(".chart")
    send("new safehouse track=off", "start")
    check(".stage.bare", tab=0)


def test_nothing_moves_for_those_who_ask_for_no_motion(playing, phones):
    playing.daemon.send("pursuer 7")
    moving = {}
    for wish in ("no-preference", "reduce"):
        phone = phones(playing.url, reduced_motion=wish).sees("Danger!")
        moving[wish] = phone.page.evaluate("document.getAnimations().length > 0")
    assert moving == {"no-preference": True, "reduce": False}


def test_the_page_loads_nothing_from_elsewhere(served, phones):
    phone = phones(served.url)
    for name in GAMES:
        served.daemon.send(f"new {name}")
        phone.page.locator(f"main .{name}:not(:has(form .primary))").first.wait_for()
    loaded = phone.page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert {urlsplit(url).netloc for url in loaded} == {urlsplit(served.url).netloc}
