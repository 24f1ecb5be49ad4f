"""Finds and loads the sounds: those that ship, and an owner's in their place."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from stat import S_ISREG
from typing import TYPE_CHECKING, NamedTuple, cast

from companion.engine.sounds import HORN
from companion.errors import CompanionError, nearest
from companion.host.timers import SECOND

if TYPE_CHECKING:
    from pygame.mixer import Sound

RATE = 44_100
SUFFIXES = (".wav", ".ogg", ".mp3", ".flac")
MAX_MEBIBYTES = 2
MAX_SECONDS = 10
MAX_STRAYS_NAMED = 5
FORMATS = "WAV, Ogg Vorbis, MP3 or FLAC"
_REINSTALL = "Install table-companion again."


class Clip(NamedTuple):
    name: str
    sound: Sound
    peak: float
    """No sample is further from zero than this share of full scale."""

    @property
    def length(self) -> int:
        return round(self.sound.get_length() * SECOND)


class Unusable(Exception):
    """Why a file can't be played, and the cure."""


def load_clips(shipped: list[Path], folder: str | None, notice: Callable[[str], None]) -> dict[str, Clip]:
    """Every sound by name, decoded now so that no cue waits for the SD card. The mixer must be open."""
    paths = {path.stem: path for place in reversed(shipped) for path in place.glob("*.wav")}
    if HORN not in paths:
        raise CompanionError(f"No sound: {shipped[0]} holds no horn. {_REINSTALL}")
    clips = _load_owners(Path(folder), set(paths), notice) if folder else {}
    for name in paths.keys() - clips.keys():
        try:
            clips[name] = _load(name, paths[name])
        except Unusable:
            raise CompanionError(f"No sound: {paths[name]} is damaged. {_REINSTALL}") from None
    return clips


def load_speech(
    shipped: list[Path], folder: str | None, notice: Callable[[str], None], language: str, name: str
) -> Clip | None:
    """The owner's clip, else ours, else nothing. Decoded afresh each time, to spare memory."""
    for path in (Path(folder, language, name + suffix) for suffix in SUFFIXES) if folder else ():
        if os.path.lexists(path):
            try:
                return _load(name, path)
            except Unusable as problem:
                notice(f"{path}: {problem} The built-in voice says it instead.")
    paths = [place / language / f"{name}.mp3" for place in shipped]
    try:
        return _load(name, next(filter(os.path.exists, paths), paths[0]))
    except Unusable:
        lost = f"The clip {language}/{name}.mp3" if paths[0].parent.is_dir() else paths[0].parent
        notice(f"{lost} is missing or damaged, so speech is left out. {_REINSTALL}")
        return None


def check_file(path: Path) -> int:
    """The size of a file that is worth handing to pygame, which would not say what is wrong with it."""
    if path.suffix.lower() not in SUFFIXES:
        raise Unusable(f"the name must end in one of {', '.join(SUFFIXES)}. Convert it.")
    with decoding():
        status = path.stat()
        if not S_ISREG(status.st_mode):  # opening a pipe would wait for ever
            raise Unusable(f"not a file. Replace it with a {FORMATS} file.")
        path.open("rb").close()
    return status.st_size


def read_ahead(path: Path, size: int) -> None:
    """SDL stops all sound while it decodes or seeks, so it must find the bytes in the kernel's cache."""
    with path.open("rb", buffering=0) as file:
        while file.tell() < size and file.read(1 << 16):
            pass


@contextmanager
def decoding() -> Iterator[None]:
    import pygame

    try:
        yield
    except OSError as error:
        raise Unusable(f"{error.strerror or error}. Check that it exists and who may read it.") from None
    except pygame.error as error:
        raise Unusable(f"can't be decoded ({error}). Save it again as {FORMATS}.") from None


def _load_owners(folder: Path, names: set[str], notice: Callable[[str], None]) -> dict[str, Clip]:
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        strays = [path for path in paths if path.stem.lower() not in names and not path.is_dir()]
    except OSError as error:
        notice(f"{folder}: {error.strerror}. Check sound.folder. The built-in sounds play instead.")
        return {}

    for path in strays[:MAX_STRAYS_NAMED]:
        guess = nearest(path.name.partition(".")[0], sorted(names)) + path.suffix
        notice(f"{path}: no sound has this name. Rename it (to {guess}?) or move it away.")
    if len(strays) > MAX_STRAYS_NAMED:
        notice(f"{folder}: {len(strays)} files in all match no sound. Is sound.folder the right folder?")

    clips: dict[str, Clip] = {}
    problems: dict[Path, Unusable] = {}
    for path in paths:
        name = path.stem.lower()
        if name in clips:
            notice(f"{path}: not used, since another file here replaces {name}. Keep one of them.")
        elif name in names:
            try:
                clips[name] = _load(name, path)
            except Unusable as problem:
                problems[path] = problem
    for path, cause in problems.items():
        name = path.stem.lower()
        notice(f"{path}: {cause} {'Your other' if name in clips else 'The built-in'} {name} plays instead.")
    return clips


def _load(name: str, path: Path) -> Clip:
    import pygame

    if (size := check_file(path)) > MAX_MEBIBYTES * 1024 * 1024:
        raise Unusable(f"larger than the limit of {MAX_MEBIBYTES} MiB. Shorten it, or save it as Ogg.")
    with decoding():
        read_ahead(path, size)
        sound = pygame.mixer.Sound(path)
    if not sound.get_length():
        raise Unusable(f"holds no sound. Save it again as {FORMATS}.")
    if sound.get_length() > MAX_SECONDS:
        raise Unusable(f"longer than the limit of {MAX_SECONDS} seconds. Shorten it.")
    return Clip(name, sound, _peak(memoryview(cast(bytes, sound)).cast("B")))


def _peak(samples: memoryview) -> float:
    """From the high bytes alone, rounded up: several times faster than looking at every sample."""
    return max(high + 1 if high < 128 else 256 - high for high in set(samples[1::2])) / 128
