"""Where the shipped sounds are: NAME.wav, and the speech clips as LANGUAGE/NAME.mp3."""

from pathlib import Path

from companion.sdk.game import Games

_PACKAGE = Path(__file__).resolve().parents[1]
SHARED = _PACKAGE / "sounds" if (_PACKAGE / "sounds").is_dir() else _PACKAGE.parent / "sounds"


def sound_folders(games: Games) -> list[Path]:
    """The shared folder, then each game's, which need not exist. The first that has a file counts."""
    return [SHARED, *(game.folder / "sounds" for game in games.values())]
