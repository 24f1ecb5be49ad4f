"""The join code, and the link that carries it."""

import os
import re
import socket
from contextlib import suppress
from pathlib import Path

from companion.config.settings import WebSettings

CODE_FILE = "join-code"
CODE_LENGTH = 10
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # 5 bits each, and no two that look alike
_AS_MEANT = str.maketrans("OIL", "011", " -")


class Invitation:
    def __init__(self, settings: WebSettings, state_dir: Path) -> None:
        self.settings = settings
        self._file = state_dir / CODE_FILE
        self.code = ""
        self.kept = True
        """False if the disk refused the code, which then lasts only as long as this process."""
        with suppress(OSError):
            self.code = as_meant(self._file.read_text(errors="replace").strip())
        if not re.fullmatch(f"[{_ALPHABET}]{{{CODE_LENGTH}}}", self.code):
            self.renew()

    def renew(self) -> None:
        self.code = "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in os.urandom(CODE_LENGTH))
        fresh = self._file.with_suffix(".new")
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with os.fdopen(os.open(fresh, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o640), "w") as file:
                print(self.code, file=file, flush=True)
                os.fsync(file.fileno())
            fresh.replace(self._file)
            self.kept = True
        except OSError:
            self.kept = False

    def home(self, *, lasting: bool = False) -> str:
        """A `lasting` one goes by name, because a router may hand out another address next week."""
        host = self.settings.address or "127.0.0.1"
        if self.settings.network and not self.settings.address:
            name = f"{socket.gethostname().partition('.')[0]}.local"
            host = name if lasting else _own_address() or name
        return f"http://{host}:{self.settings.port}/"

    def link(self, *, lasting: bool = False) -> str:
        """A browser never sends what follows the #, so the code is in no request line and no log."""
        return f"{self.home(lasting=lasting)}#{self.code}"

    def details(self) -> dict[str, str | int | bool]:
        links = {"url": self.link(), "card_url": self.link(lasting=True), "code": self.code}
        return {**links, "port": self.settings.port, "network": self.settings.network, "kept": self.kept}


def as_meant(typed: str) -> str:
    return typed.upper().translate(_AS_MEANT)


def _own_address() -> str | None:
    """Connecting a datagram socket only looks the route up: nothing is sent."""
    # The second is in the net of NetworkManager's hotspot, where there is no default route.
    for somewhere in ("192.0.2.1", "10.42.0.2"):
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((somewhere, 9))
            return str(probe.getsockname()[0])
    return None
