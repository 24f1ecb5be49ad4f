"""The daemon as its own process, with real time, signals and a real socket."""

import json
import random
import signal
import socket
import stat
import sys
import threading
from contextlib import suppress

import pytest

from companion.api.control import MAX_CONNECTIONS
from companion.api.socket_path import socket_address
from companion.errors import CompanionError
from companion.storage import sqlite


def connect(daemon):
    connection = socket.socket(socket.AF_UNIX)
    connection.settimeout(20)
    with connection, socket_address(daemon.state_dir) as address:
        connection.connect(address)
        return connection.makefile("rwb")


def answers_to(daemon, raw, count):
    with connect(daemon) as stream:
        stream.write(raw)
        stream.flush()
        return [json.loads(stream.readline()) for _ in range(count)]


def test_send_tells_done_from_refused_from_malformed(daemons, companion):
    where = ("--state-dir", daemons().state_dir)
    assert companion("status", "--json", *where) == (0, '{"game": null}\n', "")
    assert companion("send", "new safehouse", *where)[0] == 0
    assert companion("send", "witness 3", *where) == (
        1,
        "",
        "Refused: The clock has not been started. Press start first.\n",
    )
    assert companion("send", "start", *where)[0] == 0
    assert companion("send", "witness", "3", *where) == (0, "Witness +3, now on 3.\n", "")
    assert companion("send", "witnes 3", *where) == (
        2,
        "",
        "Unknown word 'witnes'. Did you mean 'witness'?\n",
    )
    assert companion("send", "wait 5", *where)[0] == 1
    assert companion("send", "witness 1\nwitness 2", *where)[0] == 2
    assert "Witness on 3" in companion("status", *where)[1]


def test_without_a_daemon_send_says_how_to_start_one(companion):
    status, _, error = companion("send", "start")
    assert status == 2
    assert "companion run" in error


def test_a_second_daemon_is_refused_and_leaves_the_first_alone(daemons):
    first = daemons()
    with pytest.raises(AssertionError, match="already running"):
        daemons()
    assert first.state() == {"game": None}


def test_the_socket_is_for_owner_and_group_however_deep_it_lies(daemons, tmp_path):
    daemon = daemons(tmp_path / ("a long way down " * 10))
    assert stat.S_IMODE((daemon.state_dir / "control.sock").stat().st_mode) == 0o660
    assert daemon.state() == {"game": None}


def test_a_socket_that_cannot_be_made_is_reported_and_made_later(daemons, tmp_path):
    (in_the_way := tmp_path / "state" / "control.sock").mkdir(parents=True)
    daemon = daemons().wait_for("Check that the folder may be written to.")
    assert daemon.log.startswith("Ready.")
    in_the_way.rmdir()
    assert daemon.wait_for("Control socket: working again.").state() == {"game": None}


def test_every_line_gets_one_answer(daemons):
    lines = [b"NEW safehouse\r", b"", b"\xff\xfe\x00junk", b"# " + b"x" * 99_999 + b" start", b" Status "]
    answers = answers_to(daemons(), b"\n".join(lines) + b"\n", len(lines))
    assert [answer["ok"] for answer in answers] == [True, True, False, False, True]
    assert "limit of 4096" in answers[3]["error"]
    assert answers[4]["state"]["phase"] == "ready"


@pytest.mark.parametrize("name", ["Zoë", "€", "👩\u200d🚀", "علی\u200cرضا"])
def test_a_short_line_is_utf_8_and_never_guessed_at(daemons, companion, name):
    daemon = daemons()
    assert daemon.send(f"new chase names={name},Bo", "start")["ok"]
    assert f"{name},Bo" in companion("export", 1, "--state-dir", daemon.state_dir)[1]


def test_a_line_that_never_ends_is_refused_without_waiting_for_its_end(daemons):
    (answer,) = answers_to(daemons(), b"x" * 99_999, 1)
    assert "limit of 4096" in answer["error"]


def test_one_caller_too_many_is_told(daemons):
    daemon = daemons()
    idle = [connect(daemon) for _ in range(MAX_CONNECTIONS)]
    assert answers_to(daemon, b"", 1)[0]["kind"] == "busy"
    assert daemon.end(signal.SIGTERM) == 0
    assert "Traceback" not in daemon.log
    for stream in idle:
        stream.close()


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_pauses_and_keeps_the_game(daemons, ending):
    daemon = daemons()
    daemon.send("new safehouse", "start", "witness 3")
    assert daemon.end(ending) == 0
    assert not (daemon.state_dir / "control.sock").exists()
    assert daemons().wait_for("Last entered: witness 3").state()["phase"] == "paused"


def test_kill_9_at_any_moment_loses_no_acknowledged_move(daemons):
    chance, daemon = random.Random(1), daemons()
    daemon.send("new safehouse", "start")
    for _ in range(4):
        daemon.send("set open=0")
        acknowledged = 0
        killer = threading.Timer(chance.uniform(0, 0.05), daemon.process.kill)
        killer.start()
        with suppress(CompanionError):
            while daemon.send("lay")["ok"]:
                acknowledged += 1
        killer.join()
        daemon.process.wait()
        daemon = daemons()
        state = daemon.state()
        assert state["phase"] == "paused"
        assert state["open"] in (acknowledged, acknowledged + 1)
        assert daemon.send("undo", "redo")["ok"]
        daemon.send("start")


def test_a_store_that_cannot_be_written_is_a_warning_and_play_goes_on(daemons, companion, tmp_path):
    (tmp_path / "state" / sqlite.FILE_NAME).mkdir(parents=True)
    daemon = daemons().wait_for("Saving:")
    status, output, error = companion("send", "new safehouse", "--state-dir", daemon.state_dir)
    assert (status, output) == (0, "New game: Safehouse.\n")
    assert "not stored" in error


def test_missing_devices_are_each_reported_once_and_the_game_goes_on(daemons, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "unplugged")
    daemon = daemons(config='buttons.driver = "rpigpio"\nstrip.driver = "neopixel"\nstrip.pin = 21\n')
    for device in ("Keys:", "LED strip:", "Speaker:"):
        daemon.wait_for(device)
    assert daemon.send("new safehouse", "start", "witness 2")["ok"]
    assert daemon.send("status")["troubles"].keys() == {"buttons", "strip", "speaker"}
    assert daemon.end(signal.SIGTERM) == 0
    assert [daemon.log.count(device) for device in ("Keys:", "LED strip:", "Speaker:")] == [1, 1, 1]


SAYS_HELLO_IN_TLS = """
import signal, socket, sys
from companion.cli import main

async def say_hello():
    ours, theirs = socket.socketpair()
    asyncio = sys.modules["asyncio"]
    calling = asyncio.create_task(asyncio.open_connection(sock=ours, ssl=True, server_hostname="box"))
    reader, _writer = await asyncio.open_connection(sock=theirs)
    print("TLS record type", ord(await reader.read(1)), flush=True)

def on_signal(*_):
    asyncio = sys.modules["asyncio"]  # as the daemon imported it
    asyncio.run_coroutine_threadsafe(say_hello(), asyncio.get_running_loop())

signal.signal(signal.SIGUSR1, on_signal)
main()
"""


def test_asyncio_speaks_tls_inside_the_daemon(daemons):
    daemon = daemons(program=(sys.executable, "-c", SAYS_HELLO_IN_TLS))
    daemon.process.send_signal(signal.SIGUSR1)
    daemon.wait_for("TLS record type 22")  # a handshake
