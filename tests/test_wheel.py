import os
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from companion.presentation.sound_folders import SHARED
from tests.recording import shipped_files


def test_the_wheel_runs_outside_the_checkout_with_its_sounds_and_data(daemons, recording, tmp_path):
    builder = WheelBuilder(str(Path(__file__).parents[1]))
    with zipfile.ZipFile(next(builder.build(directory=str(tmp_path), versions=["standard"]))) as wheel:
        wheel.extractall(tmp_path / "site")
    program = "import companion.cli; print(companion.__file__, flush=True); companion.cli.main()"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    daemon = daemons(program=(sys.executable, "-c", program), env=environment, cwd=tmp_path)
    assert daemon.log.startswith(str(tmp_path / "site"))
    daemon.send("new safehouse interval=1", "start")
    recording.wait_for("horn")
    packed = {path.relative_to(tmp_path / "site") for path in (tmp_path / "site").rglob("*")}
    for path in shipped_files("*.wav") + shipped_files("*/*.mp3") + shipped_files("CREDITS.md"):
        in_checkout = path.relative_to(SHARED.parent)
        assert ("companion" / in_checkout if SHARED in path.parents else in_checkout) in packed
