"""Input past each stated limit, to processes whose address space is capped."""

import json
import os
import resource
import select
import socket
import subprocess
import sys
import time
import tracemalloc
from contextlib import ExitStack, suppress
from functools import partial

from companion.api import control
from companion.api.socket_path import SOCKET_NAME
from companion.api.web import connections, stream
from companion.devices.pico import lines
from companion.engine.move_log import MAX_STEPS
from tests.api.served import Served
from tests.processes import PATIENCE_SECONDS
from tests.stress.daemons import launched
from tests.stress.evening import status

MIB = 1024 * 1024
ROOM = 32 * MIB
"""On top of what a daemon has once it is ready."""
COMMAND_CAP = 128 * MIB
AT_ONCE_SECONDS = 1


def check(trial):
    # glibc would reserve 64 MiB for each thread, and could spend that unnoticed.
    os.environ["MALLOC_ARENA_MAX"] = "1"
    phone = Served(partial(launched, trial))
    daemon, flood = phone.daemon, trial.size(8 * ROOM, 2 * ROOM)
    daemon.play("new safehouse", "start", "witness 2")
    cap = status(daemon.process.pid, "VmSize") * 1024 + ROOM
    resource.prlimit(daemon.process.pid, resource.RLIMIT_AS, (cap, cap))
    caller, took = Caller(phone), {}
    for name, refused in _refusals(caller).items():
        with caller.open:
            took[name] = refused()
    with caller.open:
        caller.flood(flood)
    assert daemon.play("witness 3") is None
    assert daemon.state()["witness"] == 5
    assert not daemon.troubles() and "Error" not in daemon.log, daemon.log
    commands = _commands(trial)
    _serial_flood(flood)
    slowest = max(took, key=took.get)
    assert trial.quick or took[slowest] < AT_ONCE_SECONDS, took
    return (
        f"{len(took) + commands} refused, the daemon's slowest ({slowest}) in {took[slowest] * 1000:.0f} ms; "
        f"floods of {flood // MIB} MiB with {ROOM // MIB} MiB to spare"
    )


def _refusals(caller):
    say, ask, post = caller.say, caller.ask, partial(caller.head, "POST /api/command")
    chunk = b"4001\r\n" + b" " * 0x4001
    return {
        "line": lambda: say(b"x" * 4097 + b"\n", b"limit of 4096"),
        "endless line": lambda: say(b"x" * 20_000, b"limit of 4096"),
        "chord": lambda: say(b"key " + b"+".join([b"blue1"] * 61) + b"\n", b'"ok": false'),
        "name": lambda: say(b"new chase names=Ann," + b"n" * 25 + b"\n", b'"ok": false'),
        "callers": caller.one_caller_too_many,
        "body": lambda: ask(post(f"Content-Length: {10**12}"), b" 413 "),
        "endless body": lambda: ask(post("Transfer-Encoding: chunked") + chunk, b" 413 "),
        "question": lambda: ask(
            caller.head("POST /api/calculate/keywest", "Content-Length: 16385"), b" 413 "
        ),
        "endless head": lambda: ask(b"GET / HTTP/1.1\r\nX: " + b"x" * 17_000, b" 400 "),
        "head": lambda: ask(caller.head("GET /", "X: " + "x" * 17_000), b"HTTP/1.1 4"),
        "streams": caller.one_stream_too_many,
        "connections": caller.one_connection_too_many,
        "guesses": caller.guess_too_fast,
    }


class Caller:
    """Each refusal returns the seconds that it took."""

    def __init__(self, phone):
        self._phone, self.open = phone, ExitStack()

    def head(self, request, *headers, code=None):
        usual = (f"{request} HTTP/1.1", "Host: box", f"Authorization: Bearer {code or self._phone.code}")
        return "\r\n".join((*usual, *headers, "", "")).encode()

    def say(self, data, expected):
        return self._exchange(self._control(), data, expected)

    def ask(self, data, expected):
        return self._exchange(self._web(), data, expected)

    def one_caller_too_many(self):
        for _ in range(control.MAX_CONNECTIONS):
            self._control()
        return self.say(b"", b'"busy"')

    def one_stream_too_many(self):
        for _ in range(stream.MAX_STREAMS):
            self.ask(self.head("GET /api/events"), b" 200 ")
        return self.ask(self.head("GET /api/events"), b" 503 ")

    def one_connection_too_many(self):
        """It need not be the last that is closed: those of the case before may still hold places."""
        held = [self._web() for _ in range(connections.MAX_CONNECTIONS_PER_ADDRESS + 1)]
        began = time.monotonic()
        closed, _, _ = select.select(held, [], [], connections.PATIENCE_SECONDS / 2)
        with suppress(ConnectionError):
            assert closed and closed[0].recv(1) == b""
        return time.monotonic() - began

    def guess_too_fast(self):
        self._phone.daemon.state()  # by when the connections before have been seen to close
        guesses, began = [self._web() for _ in range(20)], time.monotonic()
        for guess in guesses:
            guess.sendall(self.head("GET /api/state", code="WRONG"))
        while b" 429 " not in (first := select.select(guesses, [], [], PATIENCE_SECONDS)[0][0]).recv(4096):
            guesses.remove(first)
        return time.monotonic() - began

    def flood(self, size):
        """One line on the socket; and a body that goes on after its refusal, until it is cut off."""
        line, body = self._control(), self._web()
        body.sendall(self.head("POST /", f"Content-Length: {size}"))
        for _ in range(size // MIB):
            line.sendall(b"x" * MIB)
            with suppress(ConnectionError):
                body.sendall(b"x" * MIB)
        line.sendall(b" undo\nstatus\n")
        answers = line.makefile("rb")
        assert [json.loads(answers.readline())["ok"] for _ in range(2)] == [False, True]

    def _control(self):
        connection = self.open.enter_context(socket.socket(socket.AF_UNIX))
        connection.settimeout(PATIENCE_SECONDS)
        connection.connect(str(self._phone.daemon.state_dir / SOCKET_NAME))
        return connection

    def _web(self):
        address = ("127.0.0.1", self._phone.port)
        return self.open.enter_context(socket.create_connection(address, PATIENCE_SECONDS))

    def _exchange(self, connection, data, expected):
        began = time.monotonic()
        if data:
            connection.sendall(data)
        answer = connection.recv(65536)
        assert expected in answer, (data[:40], answer)
        return time.monotonic() - began


def _commands(trial):
    """How many were refused."""
    (book := trial.folder / "book.toml").write_text('games.safehouse.data = "/dev/zero"')
    long_game = "new safehouse timer=off\nstart\n" + "lay\ndrop\n" * (MAX_STEPS // 2) + "lay"
    cases = [
        (["-", "--config", book], "", "limit of 1 MiB"),
        (["-", "--config", "/dev/zero"], "", "limit of 1 MiB"),
        (["/dev/zero"], "", "limit of 1 MiB"),
        (["-"], "wait 1000000001", "line 1:"),
        (["-"], "new safehouse\nstart\nset open=100", "line 3:"),
        (["-"], long_game, f"line {MAX_STEPS + 3}:"),
    ][: trial.size(None, 1)]
    for arguments, script, expected in cases:
        done = subprocess.run(
            [sys.executable, "-m", "companion", "replay", "--json", *arguments],
            input=script,
            capture_output=True,
            text=True,
            preexec_fn=partial(resource.setrlimit, resource.RLIMIT_AS, (COMMAND_CAP, COMMAND_CAP)),
        )
        assert done.returncode and expected in done.stderr and "Traceback" not in done.stderr, done.stderr
    return len(cases)


def _serial_flood(size):
    decoder, noise = lines.Decoder(), b"x" * 4096
    tracemalloc.start()
    assert not any(any(decoder.messages(noise)) for _ in range(size // len(noise)))
    assert tracemalloc.get_traced_memory()[1] < MIB
    assert list(decoder.messages(lines.encode("idle", 1))) == [["idle", 1]]
