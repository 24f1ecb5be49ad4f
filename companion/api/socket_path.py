"""Where the control socket is, for the daemon and for its callers."""

from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

SOCKET_NAME = "control.sock"
_LONGEST_ADDRESS = 100


@contextmanager
def socket_address(state_dir: Path) -> Iterator[str]:
    """A socket's address holds only about 100 bytes, so a deeper one is reached from its own folder."""
    path = state_dir / SOCKET_NAME
    if len(bytes(path)) <= _LONGEST_ADDRESS:
        yield str(path)
    else:
        with chdir(state_dir):
            yield SOCKET_NAME
