"""The speech queue, with an owner's voice whose clips are easy to tell apart."""

import threading

import numpy as np
import pytest

from companion.devices.speaker import SoundSettings, clips
from companion.devices.speaker.clips import RATE
from companion.devices.speaker.driver import Speaker
from companion.engine.sounds import Backdrop, Cue, Phrase
from companion.host.timers import SECOND
from tests.recording import FOLDERS, shipped, write_wav
from tests.tape import Tape

WORDS = {word: np.random.default_rng(ord(word)).uniform(-0.5, 0.5, RATE) for word in "abcdefgh"}


class Voice:
    """Each letter is a clip of one second."""

    def __init__(self, tape, folder):
        self.tape, self.folder, self.notices = tape, folder / "de", []
        self.folder.mkdir()
        for word, samples in WORDS.items():
            write_wav(self.folder / f"{word}.wav", samples)
        settings = SoundSettings(folder=str(folder), tension=False)
        self.speaker = tape.speaker = Speaker(
            settings, FOLDERS, self.notices.append, timers=tape.time, language="de"
        )
        self.speaker.worker.start()

    def say(self, words, manner="queue", cues=(), then=0):
        self.speaker.submit(Cue(cues, 10, Phrase(tuple(words), manner) if words else None))
        self.tape.wait(then)
        return self

    def heard(self):
        """Each clip that began: its letter, when, and for how long."""
        samples, heard = self.tape.until_quiet(), []
        for word, clip in WORDS.items():
            for start in self.tape.find(clip[: RATE // 20]):
                there = samples[round(start * RATE) :][:RATE]
                pieces = (there * clip[: len(there)])[: len(there) // 441 * 441].reshape(-1, 441).mean(axis=1)
                heard.append((word, start, np.append(pieces < 0.04, True).argmax() / 100))
        return sorted(heard, key=lambda clip: clip[1])

    def words(self):
        return "".join(word for word, _, _ in self.heard())


@pytest.fixture
def voice(tmp_path, monkeypatch):
    with Tape(tmp_path, monkeypatch) as tape:
        voice = Voice(tape, tmp_path)
        yield voice
        voice.speaker.worker.stop()
        assert voice.speaker.worker.join(20)


def near(seconds):
    return pytest.approx(seconds, abs=0.06)


def test_phrases_take_turns_and_are_said_whole(voice):
    assert voice.say("ab", then=0.5).say("c").heard() == [("a", 0, 1), ("b", near(1), 1), ("c", near(2), 1)]


@pytest.mark.parametrize(("manner", "waits"), [("queue", True), ("interrupt", True), ("now", False)])
def test_a_phrase_waits_for_its_cue_unless_it_is_for_now(voice, manner, waits):
    [(_, start, _)] = voice.say("", cues=("touch", "page")).say("a", manner).heard()
    assert start == near((len(shipped("touch")) + len(shipped("page"))) / RATE - 0.03 if waits else 0)


def test_an_interruption_cuts_off_and_drops_all_other_speech(voice):
    voice.say("ab").say("c", then=0.5).say("d", "interrupt")
    assert voice.heard() == [("a", 0, near(0.5)), ("d", near(0.55), 1)]


def test_a_phrase_for_now_is_dropped_if_another_is_being_said(voice):
    assert voice.say("a", then=0.5).say("b", "now", then=0.7).say("c", "now").words() == "ac"


def test_speech_that_has_waited_too_long_is_dropped(voice):
    assert voice.say("abcdef").say("g", then=3).say("h").words() == "abcdefh"


def test_a_horn_cuts_speech_off_and_what_waits_follows_it(voice):
    voice.say("ab").say("c", then=0.5).say("", cues=("horn",), then=0.1).say("d", "now")
    assert voice.heard() == [("a", 0, near(0.5)), ("c", near(2.1), 1)]


def test_speech_has_ended_before_a_horn_that_is_known_to_come(voice):
    voice.speaker.submit(Backdrop("any", 10, since=0, next_horn=SECOND * 7 // 10))
    assert voice.say("ab", then=0.7).heard() == [("a", 0, near(0.5))]


def test_a_clip_that_is_slow_to_load_does_not_hold_up_the_horn(voice, mocker):
    asked, loaded = threading.Event(), threading.Event()
    voice.tape.wait(0.1)
    mocker.patch.object(clips, "read_ahead", lambda *_: asked.set() or loaded.wait(20))
    voice.speaker.submit(Cue((), 10, Phrase(("a",), "queue")))
    assert asked.wait(20)
    voice.say("", cues=("horn",), then=2)
    loaded.set()
    assert voice.tape.find("horn") == [near(0.1)]
    assert voice.words() == ""


def test_a_missing_clip_is_told_once_and_the_rest_is_said(voice):
    assert voice.say("axb").say("xc").words() == "abc"
    [notice] = voice.notices
    assert "x.mp3 is missing or damaged" in notice


@pytest.mark.parametrize("folder", [folder for folder in FOLDERS if (folder / "de").is_dir()])
def test_an_owners_broken_clip_is_named_and_ours_is_said(voice, folder):
    name = min(folder.glob("de/*.mp3")).stem
    (voice.folder / f"{name}.ogg").write_text("not sound")
    assert voice.say([name]).say([name]).tape.until_quiet().any()
    [notice] = voice.notices
    assert notice.startswith(f"{voice.folder / name}.ogg: can't be decoded")
