"""What the Moves tab is made from."""


def test_entries_are_numbered_offered_previewed_and_corrected(served):
    served.daemon.send("new safehouse", "start", "pursuer 5", "lay")
    choices = served.get("/api/moves/1").json()["choices"]
    assert {"command": "pursuer 1", "said": "pursuer 1"} in choices
    preview = served.request("POST", "/api/preview", json={"command": "correct 1 to pursuer 1"}).json()
    assert preview["said"] == ["Corrected entry 1: pursuer 1, not pursuer 5."]
    assert "pursuer 8 before" in " ".join(preview["after"])
    assert served.tap("correct 1 to pursuer 1").json()["state"]["pursuer"] == -8
    for listing in (served.get("/api/moves").json(), served.get("/api/games/1").json()):
        assert listing["moves"][0].items() >= {"number": 1, "said": "pursuer 1"}.items()
        assert listing["corrections"] == preview["said"]


def test_what_cannot_be_previewed_says_why(served):
    served.daemon.send("new safehouse", "start", "lay")
    lines = ("correct 1 to witness 6", "correct 2 remove", "lay", "correct")
    answers = [served.request("POST", "/api/preview", json={"command": line}) for line in lines]
    assert [answer.status_code for answer in answers] == [409, 409, 400, 400]
    assert [served.get(f"/api/moves/{number}").status_code for number in (0, 2, "x")] == [404] * 3


def test_a_long_game_is_paged_and_its_first_entry_corrected(served):
    served.daemon.send("new safehouse timer=off", "start", "lay", *["count", "set open=0 pursuer=-9"] * 110)
    latest = served.get("/api/moves").json()
    earlier = served.get(f"/api/moves?before={latest['moves'][0]['number']}").json()
    assert [move["number"] for move in earlier["moves"] + latest["moves"]] == list(range(1, 222))
    assert (latest["more"], earlier["more"]) == (True, False)
    assert served.tap("correct 1 to witness 2").json()["state"]["witness"] == 2
    assert served.tap("undo").json()["state"]["witness"] == 0
