import json
import signal
import sys

from playwright.sync_api import expect

from tests.api.served import Served

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_the_code_leaves_the_address_bar_and_outlasts_a_reload(playing, phones):
    phone = phones(playing.url).sees("Witness on 0")
    assert playing.code not in phone.page.url
    phone.page.reload()
    phone.sees("Witness on 0")


def test_a_code_is_typed_and_a_wrong_or_renewed_one_is_tried_once(playing, phones):
    phone, statuses = phones(playing.url.partition("#")[0], outages=True), []
    phone.page.on("response", lambda response: statuses.append(response.status))
    phone.page.get_by_label("Join code").fill("wröng")
    phone.tap("Join").sees("That code is wrong")
    phone.page.get_by_label("Join code").fill(f"{playing.code[:5]}-{playing.code[5:]}".lower())
    phone.tap("Join").sees("Witness on 0")
    playing.daemon.send("invite renew")
    phone.sees("has been renewed").tap("Deutsch").sees("Zugangscode")
    assert statuses.count(401) == 2


def test_silence_is_offline(playing, phones):
    phone = phones(playing.url, outages=True).sees("Witness on 0")
    playing.daemon.process.send_signal(signal.SIGSTOP)
    phone.sees("Offline")
    playing.daemon.process.send_signal(signal.SIGCONT)
    phone.misses("Offline").tap("Witness +2").sees("Witness on 2")


def test_a_tap_that_was_held_up_never_lands(playing, phones):
    def hold_up(route):
        with playing.events() as event:
            while event("pulse")["now"] <= route.request.post_data_json["until"]:
                pass
        route.continue_()

    phone = phones(playing.url)
    phone.page.route("**/api/command*", hold_up)
    phone.tap("Witness +3").sees("too late")
    assert playing.daemon.state()["witness"] == 0


def test_a_tap_whose_answer_is_lost_is_sent_again_and_counts_once(playing, phones):
    phone, ids = phones(playing.url, outages=True), []

    def lose_the_first_answer(route):
        ids.append(route.request.post_data_json["id"])
        answer = route.fetch()
        route.abort() if len(ids) == 1 else route.fulfill(response=answer)

    phone.page.route("**/api/command*", lose_the_first_answer)
    with phone.page.expect_response("**/api/command*"):
        phone.tap("Pursuer +1")
    assert (ids, playing.daemon.state()["pursuer"]) == ([ids[0]] * 2, -8)


def test_an_undo_that_someone_overtook_is_refused_without_an_error(playing, phones):
    playing.daemon.send("witness 3")
    phone = phones(playing.url)

    def overtake(route):
        playing.daemon.send("pursuer 2")
        route.continue_(post_data=json.dumps(route.request.post_data_json | {"until": None}))

    phone.page.route("**/api/command*", overtake)
    phone.tap("Undo witness 3").sees("Someone else was quicker", "Undo pursuer 2", "Witness on 3")


def test_a_sleeping_phone_lets_go_of_its_stream_and_is_right_when_it_wakes(playing, phones):
    phone = phones(playing.url).sees("Witness on 0")
    with phone.page.expect_event("requestfailed", lambda request: "/api/events" in request.url):
        phone.page.evaluate(HIDE, True)
    playing.daemon.send("witness 5")
    phone.page.evaluate(HIDE, False)
    phone.sees("Witness on 5").misses("Offline")


def test_a_snapshot_takes_neither_a_press_nor_half_typed_input(playing, phones):
    phone = phones(playing.url)
    phone.button("Witness +2").hover()
    phone.page.mouse.down()
    playing.daemon.send("pursuer 1")
    phone.sees("Pursuer 8 before").page.mouse.up()
    phone.sees("Witness on 2").page.get_by_text("Correct a position").click()
    field = phone.page.get_by_role("spinbutton", name="Open cards")
    field.fill("")
    field.press("1")
    playing.daemon.send("witness 3", "pursuer 2")
    phone.sees("Pursuer 6 before")
    expect(field).to_be_focused()
    phone.page.keyboard.type("4\n")
    phone.sees("14 open", "Witness on 5")


def test_the_page_speaks_the_boxs_language_until_the_device_chooses(daemons, phones):
    # The fixture waits for an English "Ready.", and then for the web.
    program = (sys.executable, "-c", "import companion.cli as cli; print('Ready.', flush=True); cli.main()")
    config = 'language = "de"\nbuttons.driver = "off"\nstrip.driver = "off"'
    box = Served(daemons, config=config, program=program)
    phone = phones(box.url).tap("Spiel aufbauen").sees("Bereit").tap("Hilfe", "English")
    phone.sees("4 players: deal each").page.reload()
    phone.tap("Play").sees("Ready")
    expect(phone.page.locator("html")).to_have_attribute("lang", "en")
