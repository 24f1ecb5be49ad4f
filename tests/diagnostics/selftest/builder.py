"""A builder at the bench, who answers by looking at the pretend strip and presses the pretend keys."""

import re
from collections import defaultdict

from companion.devices.dialogue import Dialogue
from companion.host.timers import VirtualTime
from tests.pins import Pins
from tests.wire import Wire


class Builder(Dialogue):
    """The box as it was really built. `script` has what to do instead, at prompts that hold its key."""

    def __init__(self, mocker, monkeypatch):
        self.timers = VirtualTime()
        self.pins = Pins(mocker, self.timers, {pin: pin for pin in range(28)})
        self.wire = Wire(monkeypatch)
        self.wiring, self.order, self.count, self.begins = {}, "GRB", 60, "left"
        self.hears = lambda: True
        self.script = defaultdict(list)
        self.said = ""

    def say(self, text):
        self.said += f"{text}\n"

    def wait(self, prompt, done=lambda: False):
        self.say(prompt)
        assert len(self.said) < 20_000, f"it goes round in circles:\n{self.said[-500:]}"
        planned = next((acts for words, acts in self.script.items() if words in prompt and acts), None)
        act = planned.pop(0) if planned else self._honestly(prompt)
        if callable(act):
            act = act()
        if isinstance(act, int):
            self.pins.tap(act)
        elif act is not None:
            return act
        assert done(), f"nothing came of {prompt}"
        return None

    def leds(self):
        """Each LED takes its share of the bits, whatever the sender thinks that is."""
        bits = "".join("1" if byte == 0xF0 else "0" for byte in self.wire.writes[-1].strip(b"\0"))
        width = 8 * len(self.order)
        shares = re.findall(f".{{{width}}}", bits.ljust(self.count * width, "0"))[: self.count]
        return [
            "".join(c for n, c in enumerate(self.order) if "1" in led[8 * n : 8 * n + 8]) for led in shares
        ]

    def _honestly(self, prompt):
        if key := re.match(r"Press (\w+)", prompt):
            return self.wiring.get(key[1], "n")
        if "horn" in prompt:
            return "y" if self.hears() else "n"
        leds = self.leds()
        if "[r]ed" in prompt:
            lit = set(leds) - {""}
            return "d" if not lit else lit.pop().lower() if lit in ({"R"}, {"G"}, {"B"}) else "m"
        if "very last" in prompt:
            return "y" if (leds[0], leds[-1]) == ("G", "R") else "n"
        if "How many" in prompt:
            assert leds[:10] == [*"BBBBBBBBBR"]
            return str(self.count)
        assert "green end" in prompt and leds[0] == "G", prompt
        return self.begins
