"""A page, used as a player would: by what it says."""

import time

from playwright.sync_api import expect

from companion.engine.panel import DOUBLE_TAP
from companion.host.timers import MILLISECOND

PHONE, TABLET, TV = (360, 700), (1024, 768), (1920, 1080)

_FLAWS = """() => {
  const flaws = [], width = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > width) flaws.push("the page scrolls sideways");
  if (/undefined|NaN|\\[object|[{}]/.test(document.body.innerText)) flaws.push("a text is unfinished");
  for (const control of document.querySelectorAll("button, input, summary, a")) {
    if (!control.checkVisibility()) continue;
    const box = control.getBoundingClientRect();
    const name = control.ariaLabel || control.innerText.trim() || control.labels?.[0]?.innerText;
    if (!name) flaws.push(`no name: ${control.outerHTML}`);
    if (Math.min(box.width, box.height) < 43.99) flaws.push(`${name} is ${box.width} by ${box.height}`);
    if (box.left < 0 || box.right > width + 0.5) flaws.push(`${name} is off the screen`);
    if (control.scrollWidth > control.clientWidth + 1) flaws.push(`${name} is cut off`);
  }
  return flaws;
}"""


class Phone:
    def __init__(self, page):
        self.page = page
        self._last_tapped = None

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def answered(self):
        """Waits until the box has answered every tap: no player is as quick as a test."""
        expect(self.page.locator(".sending")).to_have_count(0)
        return self

    def tap(self, *names):
        for name in names:
            if name == self._last_tapped:  # a second card, not a double tap
                self.page.wait_for_timeout(DOUBLE_TAP / MILLISECOND)
            self.answered().button(name).click()
            self._last_tapped = name
        return self

    def drum(self, name, times, every_ms):
        """Taps one spot, whatever comes to lie there. A tap carries its time, however slow the test."""
        (target := self.answered().button(name)).click(trial=True)
        box, mouse = target.bounding_box(), self.page.context.new_cdp_session(self.page)
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        began = time.time()
        for count in range(times):
            at = began + count * every_ms / 1000
            time.sleep(max(0, at - time.time()))
            for edge in ("mousePressed", "mouseReleased"):
                click = {"type": edge, "button": "left", "clickCount": 1, "timestamp": at}
                mouse.send("Input.dispatchMouseEvent", spot | click)
        self._last_tapped = name
        return self.answered()

    def open_box(self):
        """The keys move down once, when the strip arrives."""
        self.tap("Box").page.locator(".strip i").first.wait_for()
        return self

    def key(self, name):
        return self.answered().page.locator(".keys").get_by_role("button", name=name)

    def sees(self, *texts):
        for text in texts:
            expect(self.page.locator("#app")).to_contain_text(text)
        return self

    def misses(self, text):
        expect(self.page.locator("#app")).not_to_contain_text(text)
        return self

    def flaws(self):
        """Whatever is too small to tap, has no name to read out, or doesn't fit."""
        return self.page.evaluate(_FLAWS)
