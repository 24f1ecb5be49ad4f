"""Redraws everything in hardware/, or draws a ruler for your own strip and book."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.config import loader
from companion.errors import CompanionError
from hardware.draw.pictures import pictures
from hardware.draw.printables import FOLDER, printables
from hardware.draw.ruler import DENSEST, LEDS_PER_METRE, SPARSEST, ruler
from hardware.draw.words import Words


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m hardware.draw", description=__doc__)
    own = parser.add_subparsers(dest="only").add_parser("ruler", help="only a ruler, for your own config")
    own.add_argument("output", type=Path, metavar="FILE.pdf")
    own.add_argument("--config", type=Path, metavar="FILE", help="default: the one the companion would read")
    own.add_argument(
        "--leds-per-metre", type=_density, default=LEDS_PER_METRE, metavar="N", help="default: %(default)s"
    )
    asked = parser.parse_args(arguments)
    try:
        if asked.only:
            _own_ruler(asked.output, asked.config, asked.leds_per_metre)
        else:
            _redraw()
    except (CompanionError, OSError) as problem:
        print(problem, file=sys.stderr)
        return 2
    return 0


def _density(word: str) -> float:
    with suppress(ValueError):
        if SPARSEST <= (density := float(word.replace(",", "."))) <= DENSEST:
            return density
    raise argparse.ArgumentTypeError(f"write a number from {SPARSEST} to {DENSEST}, not {word!r}")


def _own_ruler(output: Path, config_file: Path | None, leds_per_metre: float) -> None:
    if output.suffix.lower() != ".pdf":
        raise CompanionError(f"{output} would be overwritten with the ruler. Name a file that ends in .pdf.")
    owners = loader.load(config_file)
    _write(output, ruler(owners, Words(owners.language), leds_per_metre))


def _redraw() -> None:
    for name, pdf in printables():
        _write(FOLDER / name, pdf)
    for picture in pictures():
        if not picture.is_fresh():
            picture.save()
            print(picture.path)


def _write(path: Path, pdf: bytes) -> None:

    path.write_bytes(pdf)
    print(path)


if __name__ == "__main__":
    sys.exit(main())
