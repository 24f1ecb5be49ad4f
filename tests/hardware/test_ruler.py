"""The ruler, glued together and read against the lights of a game."""

from collections import defaultdict
from itertools import pairwise

import pytest
from pytest import approx

from companion.config import loader
from companion.engine.script import ScriptPlayer
from companion.games import GAMES
from companion.presentation.animator import Animator
from hardware.draw.__main__ import main
from tests.hardware.paper import Shape, pages

OWN_LAYOUT = """
games.safehouse.data = "book.toml"
[strip]
count = 144
[strip.zones]
clock = { offset = 0, length = 30, reversed = true }
case = { offset = 31, length = 25 }
track = { offset = 70, length = 66, reversed = true }
"""


@pytest.fixture
def draw(tmp_path):
    """Returns the exit status."""

    def run(settings="", *options):
        (tmp_path / "book.toml").write_text("harbour = { lowest = 1, symbols = [17] }")
        (tmp_path / "config.toml").write_text(settings)
        return main(
            ["ruler", str(tmp_path / "ruler.pdf"), "--config", str(tmp_path / "config.toml"), *options]
        )

    return run


class Glued:
    """The pieces end to end: where each LED's tick is, and what the five rows say under it."""

    def __init__(self, file):
        self.ticks, self.rows, length = [], defaultdict(list), 0
        for page in pages(file.read_bytes()):
            for piece in (box for box in page.boxes if box.height > 40):
                joins = [mark for mark in page.curves if piece.holds(mark)]
                left, right = piece.x - piece.width / 2, piece.x + piece.width / 2
                tab = [mark.x + mark.width / 2 for mark in joins if mark.x > left + 2]
                assert len(joins) - len(tab) == bool(length), "each piece but the first begins with a mark"
                for tick in (line for line in page.lines if piece.holds(line) and line.height < 3):
                    self.ticks.append(length + tick.x - left)
                    cells = [b for b in page.boxes if piece.holds(b) and b.height < 10]
                    for row in range(5):
                        spot = Shape(tick.x, piece.y + piece.height / 2 - 11 - 8.6 * row, 0, 0)
                        self.rows[row + 1].append("".join(page.letters_in(c) for c in cells if c.holds(spot)))
                length += (tab[0] if tab else right) - left


def lit(owners, script):
    player, frames = ScriptPlayer(GAMES, owners.data), []
    for line in script.split(";"):
        assert not player.run(line).refusal
    Animator(player.table, player.menu, owners.layout)
    player.table.frames.subscribe(frames.append)
    player.run("wait 0.1")
    return frames[-1]


@pytest.mark.parametrize(("settings", "density"), [("", 60), (OWN_LAYOUT, 144), ("strip.count = 40", 30)])
def test_the_glued_ruler_is_true_to_size_and_names_the_witnesss_field(draw, tmp_path, settings, density):
    assert draw(settings, "--leds-per-metre", str(density)) == 0
    ruler, owners = Glued(tmp_path / "ruler.pdf"), loader.load(tmp_path / "config.toml")
    steps = [after - before for before, after in pairwise(ruler.ticks)]
    assert steps == approx([1000 / density] * (owners.settings.strip.count - 1), abs=0.01)
    for field in range(55):
        frame = lit(
            owners, f"new safehouse timer=off; start; set witness={field} pursuer={field - 1}; wait 20"
        )
        (cell,) = {ruler.rows[field // 11 + 1][led] for led, mark in frame.marks.items() if mark == "W"}
        assert cell.translate(str.maketrans("", "", "»*")) == str(field)


@pytest.mark.parametrize("settings", ["", OWN_LAYOUT])
@pytest.mark.parametrize("minutes", [30, 16, 2])
def test_the_last_lit_led_of_the_hourglass_reads_the_minutes_left(draw, tmp_path, settings, minutes):
    draw(settings)
    ruler, owners = Glued(tmp_path / "ruler.pdf"), loader.load(tmp_path / "config.toml")
    frame = lit(owners, f"new safehouse; start; set witness=44 pursuer=39; wait {1830 - 60 * minutes}")
    last = [led for led in owners.layout["clock"] if any(frame.rgb[3 * led : 3 * led + 3])][-1]
    assert ruler.rows[1][last] == f"{minutes}minutesleft"


def test_an_owners_book_and_language_are_on_their_ruler(draw, tmp_path):
    draw('language = "de"' + OWN_LAYOUT)
    rows = Glued(tmp_path / "ruler.pdf").rows
    harbour = [cell for cell in reversed(rows[2][70:]) if cell]
    assert harbour == [{11: "»11", 17: "17*", 22: "[22]"}.get(field, str(field)) for field in range(1, 23)]
    assert [(rows[1][led], rows[2][led]) for led in (32, 54)] == [("1Täter", "2"), ("5Beweis", "4")]


@pytest.mark.parametrize("density", ["10", "160"])
@pytest.mark.parametrize("count", [1, 8, 100])
def test_every_led_of_any_strip_has_its_tick(draw, tmp_path, count, density):
    assert draw(f"strip.count = {count}", "--leds-per-metre", density) == 0
    assert len(Glued(tmp_path / "ruler.pdf").ticks) == count


@pytest.mark.parametrize("density", ["0", "161", "nan", "many"])
def test_a_bad_density_is_refused(draw, capsys, density):
    with pytest.raises(SystemExit, match="2"):
        draw("", "--leds-per-metre", density)
    assert "from 10 to 160" in capsys.readouterr().err


def test_a_bad_config_is_named_and_nothing_is_written(draw, tmp_path, capsys):
    assert draw("strip.zones.track.length = 99") == 2
    assert "strip.zones.track" in capsys.readouterr().err
    assert not (tmp_path / "ruler.pdf").exists()


def test_a_config_given_as_the_output_is_spared(tmp_path, capsys):
    (tmp_path / "config.toml").write_text("# mine")
    assert main(["ruler", str(tmp_path / "config.toml")]) == 2
    assert (tmp_path / "config.toml").read_text() == "# mine"
    assert "ends in .pdf" in capsys.readouterr().err
