"""One companion to a state directory."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path


@contextmanager
def lock(state_dir: Path) -> Iterator[bool]:
    """False if another process holds it. It is on the folder itself, so it needs no room on the disk."""
    with ExitStack() as cleanup:
        try:
            cleanup.callback(os.close, folder := os.open(state_dir, os.O_RDONLY | os.O_DIRECTORY))
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
            is_ours = True
        except OSError as error:
            is_ours = not isinstance(error, BlockingIOError)  # a bad disk is for the store to report
        yield is_ours
