"""What a page is told before it has the code."""

from companion.games import GAMES
from companion.i18n.translator import Translator


def test_the_catalogue_has_every_text_by_its_id(served):
    texts = served.get("/catalogue.json?language=de", headers={"Authorization": None}).json()["texts"]
    assert texts.items() >= Translator(GAMES, "de").texts.items()
    assert texts["web.view.moves"] == "Züge"


def test_the_catalogue_names_the_pages_that_are_served(served):
    pages = served.get("/catalogue.json").json()["pages"]
    assert {served.get(f"/games/{name}/page.js").status_code for name in pages} == {200}
