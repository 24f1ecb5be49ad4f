"""What a real daemon writes to its log."""

import os
import signal
import subprocess
import sys

from tests.api.served import Served
from tests.processes import Headless, daemon_command

# A daemon with a bug: each bid and each `lay` makes a subscriber raise with all that it knows.
BUGGY = """
import sys
from companion.cli import main
from companion.engine.table import Table

usual = Table.__init__

def init(table, *arguments):
    usual(table, *arguments)

    def broken(events):
        if any(event.id in ("keywest.has_bid", "safehouse.laid") for event in events):
            code = open(sys.argv[sys.argv.index("--state-dir") + 1] + "/join-code").read()
            raise KeyError(code, table.session.log.steps[-1].text)

    table.events.subscribe(broken)

Table.__init__ = init
sys.exit(main([*sys.argv[1:], "--verbose"]))
"""
WITH_A_BUG = (sys.executable, "-c", BUGGY)


def test_a_bug_is_logged_with_its_traceback_and_without_the_code(daemons):
    daemon = daemons(program=WITH_A_BUG)
    code = daemon.send("invite")["code"]
    daemon.send("new safehouse", "start", "lay", "key blue2")
    assert "KeyError" in daemon.wait_for("Software:").send("status")["troubles"]["software"]
    assert daemon.end(signal.SIGTERM) == 0
    assert "in broken\nKeyError: ('[table code]\\n', 'lay')" in daemon.log
    assert "Key from 'control': blue2\nMove from 'control': 'witness 2'" in daemon.log
    assert code not in daemon.log


def test_no_sealed_bid_reaches_even_the_verbose_log(daemons):
    served = Served(daemons, program=WITH_A_BUG)
    served.daemon.send("new keywest", "adjust 1 cash=+500")
    assert served.tap("bid 1 437").status_code == 200
    assert served.tap("bid 2 438").status_code == 409
    assert served.tap("bid 1 439 x").status_code == 400
    assert served.daemon.end(signal.SIGTERM) == 0
    log = served.daemon.log.replace(str(served.port), "").partition("\n")[2]
    assert "in broken\nKeyError: [may hold a secret]" in log
    assert not [secret for secret in ("1 437", "2 438", "$438", "1 439", served.code) if secret in log]


def test_the_journal_is_told_the_level_of_each_line(tmp_path):
    command = daemon_command(tmp_path, tmp_path / "state", None, 0, WITH_A_BUG)
    as_systemd_would = 'JOURNAL_STREAM=$(stat -Lc %d:%i /proc/$$/fd/1) exec "$@"'
    daemon = Headless(["sh", "-c", as_systemd_would, "sh", *command], tmp_path / "state")
    try:
        daemon.wait_for("Ready.").send("new safehouse", "start", "lay")
        daemon.wait_for("Software:")
    finally:
        daemon.end(signal.SIGTERM)
    lines = daemon.log.splitlines()
    for beginning in ("<6>Ready.", "<7>Move from", "<3>Traceback", "<3>KeyError", "<4>Software:"):
        assert any(line.startswith(beginning) for line in lines), beginning
    assert all(line.startswith("<") for line in lines)


def test_an_ordinary_log_has_no_levels_and_no_keys(daemons):
    daemon = daemons(env=os.environ | {"JOURNAL_STREAM": "1:2"})
    daemon.send("key red2")
    daemon.end(signal.SIGTERM)
    assert daemon.log.startswith("Ready.")
    assert "Key from" not in daemon.log


def test_verbose_adds_the_traceback_to_an_error():
    def complaint(*flags):
        command = [sys.executable, "-m", "companion", "export", "7", *flags]
        return subprocess.run(command, capture_output=True, text=True).stderr

    assert "Traceback" not in complaint()
    assert complaint("--verbose").endswith(complaint())
    assert "Traceback" in complaint("--verbose")
