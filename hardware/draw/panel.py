"""The lid's measures, read from the case's source. Millimetres from the front left corner."""

import re
from dataclasses import dataclass, fields
from pathlib import Path

from companion.errors import CompanionError
from companion.sdk.keys import BLUE, BOTTOM_ROW, RED

HARDWARE = Path(__file__).parents[1]
DIMENSIONS = HARDWARE / "case" / "dimensions.scad"


@dataclass(frozen=True)
class Panel:
    width: float
    depth: float
    corner_radius: float
    screw_inset: float
    screw_hole: float
    key_hole: float
    key_rim: float
    column_pitch: float
    row_pitch: float
    front_row: float

    @property
    def keys(self) -> dict[str, tuple[float, float]]:
        return {
            key: (self.width / 2 + (column - 2) * self.column_pitch, self.front_row + row * self.row_pitch)
            for row, keys in enumerate((BOTTOM_ROW, RED, BLUE))
            for column, key in enumerate(keys)
        }

    @property
    def screws(self) -> list[tuple[float, float]]:
        inset = self.screw_inset
        return [(x, y) for x in (inset, self.width - inset) for y in (inset, self.depth - inset)]


def read_panel(file: Path = DIMENSIONS) -> Panel:
    numbers = dict(re.findall(r"^(\w+) *= *(\d+(?:\.\d+)?) *;", file.read_text("utf-8"), re.MULTILINE))
    try:
        return Panel(**{field.name: float(numbers[field.name]) for field in fields(Panel)})
    except KeyError as missing:
        name = missing.args[0]
        raise CompanionError(f"{file}: {name} is not a plain number. Write it as `{name} = 12.5;`.") from None
