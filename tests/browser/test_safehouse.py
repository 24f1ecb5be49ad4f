import json

from playwright.sync_api import expect

from tests.api.served import Served
from tests.browser.phone import TV

SOLVE = "clue 5 " + " ".join(f"{row}.{column}" for row in range(1, 6) for column in range(2, 6))


def test_every_card_is_one_tap_and_the_moves_are_listed(playing, phones):
    phone = phones(playing.url).tap("Lay open open +1", "Lay open open +1", "Count open cards pursuer +2")
    phone.tap("Give up pursuer +1", "Count, plus one pursuer +2", "Clue 4", "Clue 9")
    phone.sees("Pursuer 3 before 0", "Danger!").tap("Printed task witness +3")
    expect(phone.button("Printed task done ✓")).to_be_disabled()
    phone.tap("Moves")
    expect(phone.page.locator(".moves span").first).to_have_text("the printed task")
    phone.tap("Undo the printed task")
    expect(phone.page.locator(".moves span")).to_have_count(7)


def test_the_clock_counts_down_between_snapshots_and_a_due_horn_is_shown(served, phones):
    served.daemon.send("new safehouse", "start")
    phone = phones(served.url).sees("Running")
    shown = phone.page.get_by_role("timer").text_content()
    expect(phone.page.get_by_role("timer")).not_to_have_text(shown)
    served.daemon.send("new safehouse interval=1 runs=1", "start")
    phone.sees("Time is up").tap("Undo the horn").sees("Horn due", "0:00")


def test_an_owners_clue_name_stays_text(daemons, phones, tmp_path):
    (tmp_path / "book.toml").write_text('clues.culprit = ["<b>O\'Neil", "{count}", "3", "4", "5"]')
    config = 'buttons.driver = "off"\nstrip.driver = "off"\ngames.safehouse.data = "book.toml"'
    box = Served(daemons, config=config)
    box.daemon.send("new safehouse level=2", "start")
    phone = phones(box.url).tap("Culprit <b>O'Neil").sees("Culprit <b>O'Neil is ruled out")
    phone.tap("Undo the chip in row 1, column 1, ruled out").sees("Taken back")
    box.daemon.send(SOLVE, "set witness=54 pursuer=40", "witness 1")
    expect(phone.page.locator("dd", has_text="<b>O'Neil")).to_be_visible()
    assert phone.page.locator("b", has_text="O'Neil").count() == 0


def test_two_phones_that_tap_one_chip_leave_it_turned_and_a_player_can_turn_it_back(playing, phones):
    ann, ben = phones(playing.url), phones(playing.url)
    ben.sees("Running").page.clock.install()
    ben.page.clock.pause_at(ben.page.evaluate("Date.now()") / 1000 + 1)
    ann.tap("Victim 4")
    expect(ben.button("Victim 4")).to_have_attribute("aria-pressed", "false")
    ben.page.clock.run_for(1300)
    ben.tap("Victim 4").answered()
    assert playing.daemon.state()["chips"][1] == "wwwbw"
    ann.tap("Motive 1").sees("Motive 1 is ruled out").tap("Victim 4").sees("Victim 4 is white again")


def test_a_position_is_corrected_in_the_words_that_the_box_uses(playing, phones):
    phone = phones(playing.url)
    phone.page.get_by_text("Correct a position").click()
    phone.page.get_by_role("combobox", name="Pursuer").select_option(label="4 before 0")
    assert phone.misses("-9").flaws() == []
    phone.tap("Correct").sees("Undo a correction: pursuer 4 before 0")


def test_past_games_are_reviewed_downloaded_resumed_and_deleted(playing, phones, companion):
    playing.daemon.send("pursuer 7", "witness 5", "witness 5", "witness 5", "set witness=54 pursuer=40")
    playing.daemon.send(SOLVE, "witness 1", "new safehouse", "start", "witness 2", "new safehouse level=3")
    phone = phones(playing.url).tap("Archive").sees("Level 2 1 of 1 won")
    phone.page.get_by_role("button", name="No. 1").click()
    phone.sees("2 steps", "in chapter 1", "Cards7", "The case is solved")
    expect(phone.page.get_by_role("img", name="from 9 at the start to 15")).to_be_visible()
    with phone.page.expect_download() as download:
        phone.tap("Download script")
    assert download.value.suggested_filename == "safehouse-1.txt"
    assert json.loads(companion("replay", "--json", download.value.path())[1])["result"] == "won"

    phone.tap("Delete", "Keep it", "Delete").sees("for good?").tap("Delete").sees("Unfinished").misses(
        "Safe!"
    )
    assert playing.get("/api/games/1").status_code == 404
    phone.page.get_by_role("button", name="Unfinished").click()
    phone.tap("Resume").sees("Paused", "Witness on 2")


def test_a_new_game_puts_the_old_one_away(playing, phones):
    playing.daemon.send("witness 2")
    phone = phones(playing.url).tap("Help", "New game").sees("is put away").tap("Timer only")
    phone.page.get_by_text("Hourglass: 30 min").click()
    phone.tap("Runs: less", "Set up the game").sees("Ready", "28:00").misses("Witness on")
    assert len(playing.get("/api/games").json()["games"]) == 2


def test_a_tv_shows_the_spectators_view_until_someone_wants_to_play_on_it(playing, phones):
    tv = phones(playing.url, TV).sees("Witness on 0")
    for part in (".stage", ".chips"):
        expect(tv.page.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(tv.button("Witness +3")).to_be_hidden()
    tv.tap("Spectate", "Witness +3").sees("Witness on 3")
