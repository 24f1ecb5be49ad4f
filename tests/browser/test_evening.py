import os
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.api.served import Served


def test_two_phones_and_a_key_play_one_game_through_a_reconnect_and_a_restart(daemons, phones, tmp_path):
    os.mkfifo(finger := tmp_path / "finger")
    box = Served(
        daemons,
        config='strip.driver = "off"',
        program=(sys.executable, "-m", "tests.browser.wired_box"),
        env=os.environ | {"FINGER": str(finger)},
        cwd=Path(__file__).parents[2],
    )
    ann, ben = phones(box.url, outages=True), phones(box.url, outages=True, has_touch=True)

    for group, number in (("Players", "3"), ("Level", "2")):
        ann.page.get_by_role("group", name=group).get_by_role("button", name=number).click()
    ann.tap("Set up the game")
    ben.sees("3 players: deal each 5 escape cards", "30:00").button("Start").tap()
    ann.sees("Running").tap("Witness +3")
    ben.sees("Witness on 3").tap("Pursuer +2")
    ann.sees("Pursuer 7 before 0")
    finger.write_text("blue2")
    for phone in (ann, ben):
        phone.sees("Witness on 5", "Undo witness 2")

    ben.page.context.set_offline(True)
    ben.sees("Offline").button("Witness +5").click(force=True)
    ann.tap("Culprit 2", "Clue 9").sees("9 on top")
    finger.write_text("red1")
    ann.sees("Pursuer 6 before")
    ben.page.context.set_offline(False)
    ben.sees("Pursuer 6 before", "Witness on 5", "9 on top").misses("Offline")
    expect(ben.button("Culprit 2")).to_have_attribute("aria-pressed", "false")

    ben.tap("Undo pursuer 1").sees("Pursuer 7 before")
    assert box.tap("status").json()["ok"]  # answered once the undo is on the disk
    box.crash()
    ann.sees("Offline")
    box.start()
    ann.sees("Paused").tap("Redo pursuer 1")
    ben.sees("Paused", "Pursuer 6 before").tap("Resume").sees("Running")

    finger.write_text("blue5")
    ann.sees("Witness on 10").tap("Printed task witness +3").sees("Chapter 2", "Turn the page")
    for chapter in (3, 4, 5):
        ben.tap(*["Witness +4"] * 3).sees(f"Chapter {chapter}")
    ann.tap(*["Witness +3"] * 4)
    ben.sees("Is the case solved?").tap("Yes, solved")
    for phone in (ann, ben):
        phone.sees("Safe!", "The gap over time", "Closest call", "What moved the pursuer")
    assert (box.daemon.state()["result"], box.daemon.state()["chips"][0]) == ("won", "wbwww")
