"""5 Minute Chase from two phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import PHONE, TABLET


def test_a_match_from_the_lobby_to_the_history(served, phones):
    ann, ben = phones(served.url).tap("5 Minute Chase"), phones(served.url, TABLET)
    ann.page.get_by_label("Blue").press_sequentially("Ann <b>")
    ann.tap("Red").page.locator("form .primary").click()
    ben.sees("Red flees", "Ann <b> (blue) pursues, and takes all 30 markers.")

    served.daemon.send("start")
    ann.tap("Caught!")
    ben.sees("Ann <b> has caught the fugitive!", "The back of each tile").tap("Nobody")
    ann.sees("Round 2", "Ann <b> flees", "Ann <b>: small victory", "No mistake, so the capture counts.")

    served.daemon.send("start")
    ben.tap("The pursuer has no markers left")
    ann.sees("Check only the route").misses("Both, on the same tile").tap("Nobody")
    ben.sees("Ann <b> wins", "Ann <b>: perfect victory")
    expect(ben.page.locator(".rounds time")).to_have_count(2)
    expect(ben.page.locator(".side.blue").get_by_role("img")).to_have_count(2)

    ann.page.locator("nav button").nth(3).click()
    ann.sees("Ann <b> against Red", "1 match won")


def test_a_late_tap_where_the_finish_button_was_is_no_answer(served, phones):
    served.daemon.send("new chase", "start")
    phone = phones(served.url, outages=True)
    # Reloaded, so that every timer of the page is on the clock that stands still.
    phone.page.clock.install(time=0)
    phone.page.clock.pause_at(3600)
    phone.page.reload()
    phone.sees("Caught!")
    served.daemon.send("end hideout")
    phone.button("Nobody").click(force=True)
    phone.page.clock.run_for(1000)
    phone.tap("Both, on the same tile").sees("Round 2", "Draw")


@pytest.mark.parametrize(("language", "size"), [("de", PHONE), ("en", TABLET)])
def test_every_phase_fits_with_the_longest_names(served, phones, language, size):
    phone = phones(served.url, size, script=f"localStorage.language = '\"{language}\"'")
    for commands, selector in [
        ([f"new chase names={'W' * 24},Maximiliane-Charlotte"], ".chase .ready"),
        (["start"], ".slap"),
        (["end hideout"], ".answers"),
        (["fault both"], ".rounds"),
        (["start", "end hideout", "fault none", "start", "end capture", "fault none"], ".chase .over"),
    ]:
        served.daemon.send(*commands)
        phone.page.locator(selector).first.wait_for()
        assert phone.flaws() == [], selector
