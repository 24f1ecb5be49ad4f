"""One Chromium for the session, and phones that fail their test on any error in the console."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.phone import PHONE, Phone
from tests.browser.slow_link import SlowLink
from tests.processes import PATIENCE_SECONDS
from tests.programs import require

# The browser's own notes, which no page can prevent, of a box that is gone or that turns a code down.
_OUTAGE = re.compile(r"Failed to load resource: (net::ERR_|the server responded with a status of 401)")
# Its note of a refused move, which is ordinary play.
_REFUSAL = "Failed to load resource: the server responded with a status of 409"


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session: Playwright keeps an event loop running, where other tests want their own."""
    chromium = require("chromium")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def phones(browser):
    """`outages` is for a test that cuts the network or gives a wrong code on purpose.

    `broken` is for one that breaks a game's page, which the shell then logs.
    """
    contexts, errors = [], []

    def open_page(link, size=PHONE, *, outages=False, broken=False, script="", **options):
        def note(message):
            expected = message.text.startswith(_REFUSAL) or (outages and _OUTAGE.match(message.text))
            if message.type in ("error", "warning") and not (expected or broken):
                errors.append(message.text)

        viewport = dict(zip(("width", "height"), size, strict=True))
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.add_init_script(script)
        page.goto(link)
        return Phone(page)

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def playing(served):
    served.daemon.send("new safehouse level=2", "start")
    return served


@pytest.fixture
def slow_url(served):
    """The table's link, at 240 ms there and back. Ask for it before `phones`, so that it outlives them."""
    with closing(SlowLink(served, round_trip_ms=240)) as link:
        yield link.url
