"""Who may have a seat's secrets, and how the table says so, in virtual time."""

import pytest
from starlette.requests import Request

from companion.api.web.callers import Caller, caller_of
from companion.api.web.seats import Seats
from companion.engine.port import TablePort
from companion.i18n.language import LANGUAGES
from companion.sdk import Refusal
from tests.play import Players
from tests.presentation.listening import CUES, narrator

ANN, BEN, SPARE, TABLET = (
    Caller(name, f"{name}'s browser", f"10.0.0.{host}")
    for host, name in enumerate(("ann", "ben", "spare", "tablet"), 2)
)


class Friends(Players):
    def __init__(self, options=""):
        super().__init__()
        self.port = TablePort("web", self.controls)
        self.seats = Seats(self.port)
        self.play(f"new keywest names=Ann,Ben,Cat {options}")

    def _tell(self, events):
        """All news of seats must be heard, however quiet the box is set."""
        for event in events:
            for language in LANGUAGES:
                assert narrator(language, "quiet").phrase([event], CUES.answering([event])), event
        self.port.announce(*events)
        return [event.id for event in events]

    def sit(self, caller, seat):
        return self._tell(self.seats.sit(caller, seat))

    def share(self, caller, seat=None):
        return self._tell(self.seats.share(caller, seat))

    def peek(self, caller, seat):
        return self._tell(self.seats.peek(caller.phone, seat))

    def answer(self, caller, yes=True):
        return self._tell(self.seats.consent.answer(caller, self.question["id"], yes))

    @property
    def question(self):
        return self.seats.shown_to(Caller(""))["question"]


def refused(why):
    return pytest.raises(Refusal, match=why)


@pytest.fixture
def table():
    """Ann and Ben have phones, and Ben's is awake. Ann and Cat have bid."""
    friends = Friends()
    assert friends.sit(ANN, 1) == friends.sit(BEN, 2) == ["seat_taken"]
    with friends.seats.consent.present(BEN):
        yield friends.play("bid 1 7; bid 3 4")


@pytest.mark.parametrize(
    ("options", "script", "guarded"),
    [
        ("", "bridge 1; adjust 1 points=+2", []),
        ("", "bid 2 0", [2]),
        ("", "adjust 3 cash=+1", [3]),
        ("", "bids 9 5 3", [1, 3]),
        ("", "bids 0 0 0" + "; act 1; act 7" * 3 + "; score", [1, 2, 3]),
        ("", "bid 2 5; undo", [1, 2, 3]),
        ("cash=open", "bids 9 5 3", []),
        ("cash=open", "bid 1 5", [1]),
    ],
)
def test_which_seats_have_secrets(options, script, guarded):
    assert Friends(options).play(script).seats.shown_to(ANN)["seats_with_secrets"] == guarded


@pytest.mark.parametrize(("seat", "news"), [(1, "seat_taken_over"), (3, "seat_taken")])
def test_a_seat_with_secrets_waits_for_another_players_yes(table, seat, news):
    assert table.sit(SPARE, seat) == ["seat_wanted", "seat_how"]
    assert table.seats.viewer("spare") == "table"
    assert table.answer(BEN) == [news]
    assert (table.seats.viewer("spare"), table.question) == (seat, None)


def test_the_table_hears_whose_phone_is_asking(table):
    assert table.sit(BEN, 1)[:2] == ["seat_wanted", "seat_asker"]
    assert table.answer(ANN, yes=False) == ["seat_denied"]
    assert table.seats.claims == {"ann": 1, "ben": 2}


@pytest.mark.parametrize(
    "asker", [BEN, SPARE._replace(browser=BEN.browser), SPARE._replace(address=BEN.address)]
)
def test_nobody_says_yes_to_themselves_under_any_name(table, asker):
    table.sit(asker, 1)
    for caller in (asker, BEN):
        assert not table.seats.shown_to(caller)["question"]["may_allow"]
        with refused("seat_not_your_say"):
            table.answer(caller)
    assert table.answer(asker, yes=False) == ["seat_withdrawn"]


@pytest.mark.parametrize(("address", "alike"), [("10.0.0.7", True), ("10.0.0.1", False)])
def test_one_address_is_one_device_unless_it_is_the_boxs_own(address, alike):
    scope = {"type": "http", "server": ("10.0.0.1", 8080), "client": (address, 50000)}
    one, other = (
        caller_of(Request(scope | {"headers": [(b"companion-device", name)]})) for name in (b"a", b"b")
    )
    assert one.may_be(other) == alike


def test_an_onlooker_has_no_say_even_after_sitting_down(table):
    table.sit(SPARE, 1)
    assert table.sit(TABLET, 2) == ["seat_taken_over"]
    with refused("seat_not_your_say"):
        table.answer(TABLET)


def test_one_question_at_a_time_and_a_late_yes_does_not_answer_the_next(table):
    table.sit(SPARE, 3)
    first = table.question["id"]
    with refused("seat_question_open"):
        table.sit(TABLET, 1)
    table.answer(SPARE, yes=False)
    table.sit(SPARE, 1)
    with refused("seat_question_over"):
        table.seats.consent.answer(BEN, first, True)


def test_the_boxs_keys_answer_and_then_mean_what_they_did(table):
    table.sit(SPARE, 1)
    assert {"white1", "white2"} <= table.controls.legend().keys()
    assert table.press("white1").heard()[-1] == "seat_denied"
    table.sit(SPARE, 1)
    assert table.press("white2").heard()[-1] == "seat_taken_over"
    assert table.seats.claims == {"ben": 2, "spare": 1}
    assert table.refused("key white2") == "keywest.use_a_phone"


def test_silence_is_no_while_another_players_page_is_open(table):
    table.sit(SPARE, 1)
    assert table.told("wait 60") == ["seat_unanswered"]
    assert (table.seats.viewer("spare"), table.question) == ("table", None)


@pytest.mark.parametrize(("pressed", "news"), [(True, "seat_unanswered"), (False, "seat_taken")])
def test_silence_is_no_where_the_box_has_keys_that_work(pressed, news):
    table = Friends().play("bid 1 7")
    table.controls.keys_found("panel")
    if pressed:
        table.press("white3")
    table.sit(SPARE, 1)
    assert table.told("wait 60") == [news]


def test_a_lone_tablet_with_no_box_gets_its_seats_after_a_minute_with_no_objection():
    table = Friends().play("bids 9 5 3")
    with table.seats.consent.present(TABLET):
        table.sit(TABLET, None)
        assert table.share(TABLET) == ["seats_wanted_shared", "seat_how", "seat_silence"]
        table.play("wait 59")
        with refused("ask_first"):
            table.peek(TABLET, 1)
        assert table.told("wait 1") == ["seats_shared"]
    assert table.peek(TABLET, 1) == ["seat_peeked"]


def test_a_question_does_not_outlive_its_game():
    table = Friends().play("bid 1 7")
    table.sit(SPARE, 1)
    assert table.play("new keywest players=4").question is None
    assert (table.told("wait 60"), table.seats.claims) == ([], {})


def test_a_tablet_shared_from_the_start_may_look_and_the_table_hears_it():
    table = Friends()
    table.sit(ANN, 2)
    assert table.sit(TABLET, None) == ["seats_shared"]
    table.sit(ANN, 1)
    assert table.peek(TABLET, 3) == []
    table.play("bids 1 9 5; adjust 3 cash=+1")
    assert [table.peek(TABLET, seat) for seat in (2, 2, 3)] == [["seat_peeked"], [], ["seat_peeked"]]
    assert table.play("wait 10").peek(TABLET, 3) == ["seat_peeked"]
    with refused("not_your_seat"):
        table.peek(TABLET, 1)
    assert table.sit(TABLET, 2)[0] == "seat_wanted"  # seated, it could look unheard


def test_sharing_a_phone_in_mid_game_opens_no_other_seat(table):
    assert table.sit(BEN, None) == ["seat_left", "seats_shared"]
    with refused("ask_first"):
        table.peek(BEN, 3)


def test_a_seat_that_a_phone_has_had_is_no_longer_the_tablets():
    table = Friends()
    table.sit(TABLET, None)
    table.sit(ANN, 1)
    table.play("bid 1 7").sit(ANN, 2)
    with refused("ask_first"):
        table.peek(TABLET, 1)


def test_a_dead_phones_seat_is_released_to_the_tablet(table):
    assert table.share(TABLET, 1) == ["seat_wanted_shared", "seat_how"]
    assert not table.seats.may_enter("tablet", "bid 1 3")
    assert table.answer(BEN) == ["seat_shared"]
    assert table.seats.may_enter("tablet", "bid 1 3") and table.peek(TABLET, 1) == ["seat_peeked"]
    assert table.seats.viewer("ann") == "table"
    assert table.share(TABLET, 2) == ["seat_shared"]  # Ben has nothing to hide yet
