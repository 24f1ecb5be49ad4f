"""The keys' step: asks for each in turn, to check the config's pins or to learn the real ones."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.devices.bench import STOP_IT, Bench
from companion.devices.buttons import ButtonsDevice
from companion.devices.buttons.checks import clashes
from companion.devices.buttons.listener import Listener
from companion.devices.findings import note, ok, problem
from companion.errors import CompanionError
from companion.host.claims import pin_name
from companion.sdk.keys import BLUE, BOTTOM_ROW, KEYS, RED

USUAL_PINS = range(2, 28)  # GPIO0 and 1 are for a HAT's memory
SKIP, NOTHING, BACK, QUIT = "", "n", "b", "q"

Answers = dict[str, int | str]
"""For each key its pin, or what was typed instead."""


def prepare(bench: Bench, device: ButtonsDevice) -> None:
    """Listens before the strip is lit, since busy pins are the only sign of a daemon on another folder."""
    if device not in bench.box.in_use:
        if not any(other.key_names() for other in bench.box.in_use):
            not_tried = note("Keys: not tried, since they are off in the config or this is not a Pi.")
            bench.last_steps.append(lambda: bench.report(not_tried))
        return
    work_dir = Path(bench.cleanup.enter_context(TemporaryDirectory()))  # for lgpio's FIFO
    pins = _pins_to_watch(bench, device)
    listener = Listener(device.settings, pins, bench.builder.timers, work_dir)
    bench.cleanup.enter_context(closing(listener)).open()
    ours = set(listener.configured.values()) & set(pins)
    if "busy" in listener.failure and ours and not ours & listener.contacts().keys():
        raise CompanionError(
            f"Another program holds the keys' pins; `gpioinfo` names it. Is it a companion? {STOP_IT}"
        )
    bench.last_steps.append(lambda: _try_keys(bench, listener))


def _pins_to_watch(bench: Bench, device: ButtonsDevice) -> list[int]:
    """Never one that has another job: making it an input would cut off the sound or the serial console."""
    others = (other for other in bench.box.devices if other is not device and other.wanted(on_a_pi=True))
    taken = {claim.pin for claim in bench.box.claims} | {use.pin for other in others for use in other.pins()}
    return sorted({*device.settings.pins.values(), *(USUAL_PINS if bench.learning else ())} - taken)


def _try_keys(bench: Bench, listener: Listener) -> None:
    say, configured = bench.builder.say, listener.configured
    say("\nThe keys")
    contacts = listener.contacts()
    # While learning, the config's pins may have no key on them.
    trouble = note if bench.learning and contacts else problem
    for clash in clashes(bench.box, configured):
        bench.report(trouble(clash.text, clash.cure))
    if listener.failure:
        bench.report(trouble(f"Keys: {listener.failure}"))
    for pin in (pin for pin, closed in contacts.items() if closed):
        closed_now = problem if pin in configured.values() else note
        bench.report(
            closed_now(
                f"Keys: {pin_name(pin)} is closed before anything was pressed.",
                "Look for a stuck key, a short to ground, or a switch wired by the wrong two legs.",
            )
        )
    if not contacts:
        return
    for row in (BLUE, RED, BOTTOM_ROW):
        say("    " + "".join(f"{key:<8}" for key in row).rstrip())
    say("Press each key on the box when asked. Or type:")
    say("    Enter       to skip it, leaving it as it is in the config")
    say(f"    n, Enter    if {'the box has no such key, or ' if bench.learning else ''}nothing happens")
    say("    b, Enter    to go back\n    q, Enter    to skip all the rest")
    asked = [key for key in KEYS if bench.learning or configured.get(key) in contacts]
    answers = _ask_each(bench, listener, asked)
    (_learn if bench.learning else _judge)(bench, configured, answers)
    if skipped := [key for key in asked if answers.get(key, SKIP) == SKIP]:
        bench.report(note(f"Keys: skipped {', '.join(skipped)}."))


def _ask_each(bench: Bench, listener: Listener, keys: list[str]) -> Answers:
    answers: Answers = {}
    while len(answers) < len(keys):
        key = keys[len(answers)]
        answer = _ask(bench, listener, key, {pin: name for name, pin in _pressed(answers).items()})
        if answer == QUIT:
            break
        if answer != BACK:
            answers[key] = answer
        elif answers:
            answers.popitem()
        if bench.learning:
            _note_changes(bench, listener.configured, answers)  # at once, in case the builder is cut off
    return answers


def _ask(bench: Bench, listener: Listener, key: str, taken: dict[int, str]) -> int | str:
    say, expected = bench.builder.say, listener.configured.get(key)
    doubted = None
    while True:
        listener.forget()
        typed = bench.builder.wait(f"Press {key}: ", listener.has_press)
        if typed is not None:
            for pin in sorted(listener.pressed & listener.held):
                bench.report(
                    problem(f"Keys: {pin_name(pin)} closed and stays closed.", "Free or replace its key.")
                )
            if typed[:1] in (SKIP, NOTHING, BACK, QUIT):
                return typed[:1]
            say("  Press it on the box, not on the keyboard. Or type Enter, n, b or q.")
            continue
        pin, *others = sorted(listener.pressed)
        if others:
            say(f"  {_listed([pin, *others])} closed together. If that was one key, their wires touch.")
        elif pin in taken:
            say(f"  That is {taken[pin]} again, on {pin_name(pin)}.")
        elif bench.learning or pin in (expected, doubted):
            say(f"  {key} is on {pin_name(pin)}.")
            return pin
        else:
            doubted = pin
            say(f"  That is {pin_name(pin)}, another key's pin. If it really is {key}, press it again.")


def _judge(bench: Bench, configured: dict[str, int], answers: Answers) -> None:
    pressed = _pressed(answers)
    if right := [key for key, pin in pressed.items() if pin == configured[key]]:
        bench.report(ok(f"Keys: {len(right)} of {len(configured)} are wired as the config says."))
    if wrong := [f"{key} is on {pin_name(pin)}" for key, pin in pressed.items() if key not in right]:
        bench.differs(f"Keys: {', '.join(wrong)}.", {})
    for key in (key for key, answer in answers.items() if answer == NOTHING):
        bench.report(
            problem(
                f"Keys: {key} does nothing.",
                f"Check its wires to {pin_name(configured[key])} and to ground. "
                "If it is on another pin, `companion selftest --learn` finds it.",
            )
        )


def _learn(bench: Bench, configured: dict[str, int], answers: Answers) -> None:
    pins = _wiring(configured, answers)
    if pressed := _pressed(answers):
        bench.report(ok(f"Keys: {len(pressed)} found."))
    elif NOTHING in answers.values():
        cure = "Check the ground wire that they share. The config keeps its keys."
        bench.report(problem("Keys: no press was heard.", cure))
        return
    if gone := [key for key in configured if key not in pins]:
        cure = "If one of them is on the box, check its two wires, and learn again."
        bench.report(note(f"Keys: left out {', '.join(gone)}.", cure))
    if pressed and "start" not in pins:
        bench.report(note("Keys: without start, no game can be begun from the box."))


def _note_changes(bench: Bench, configured: dict[str, int], answers: Answers) -> None:
    pins = _wiring(configured, answers)
    bench.changes.pop(("buttons", "pins"), None)
    if _pressed(answers) and pins != configured:
        bench.changes["buttons", "pins"] = pins


def _wiring(configured: dict[str, int], answers: Answers) -> dict[str, int]:
    """A skipped key keeps its pin, unless another key has turned out to be there."""
    pressed = _pressed(answers)
    kept = {
        key: pin
        for key, pin in configured.items()
        if answers.get(key, SKIP) == SKIP and pin not in pressed.values()
    }
    return {key: pin for key in KEYS if (pin := (kept | pressed).get(key)) is not None}


def _pressed(answers: Answers) -> dict[str, int]:
    return {key: answer for key, answer in answers.items() if isinstance(answer, int)}


def _listed(pins: Iterable[int]) -> str:
    return " and ".join(map(pin_name, pins))
