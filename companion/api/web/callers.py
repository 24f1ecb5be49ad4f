"""Who a request comes from, as far as the box can tell."""

import hashlib
import secrets
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

_COOKIE = "companion-browser"
_COOKIE_SECONDS = 365 * 24 * 3600


class Caller(NamedTuple):
    """What isn't known of it is empty."""

    phone: str
    browser: str = ""
    address: str = ""

    def may_be(self, other: "Caller") -> bool:
        """A second name in one browser shares its cookie, and a private tab its address."""
        return any(mine and mine == theirs for mine, theirs in zip(self, other, strict=True))


def caller_of(request: Request) -> Caller:
    address, own = (request.client or [""])[0], (request.scope.get("server") or [""])[0]
    # Behind a proxy on this computer every phone has the computer's address, so that tells nothing.
    return Caller(phone_of(request), request.cookies.get(_COOKIE, ""), "" if address == own else address)


def phone_of(request: Request) -> str:
    """A phone's name is its key to its seat, so only a digest of it is kept. Empty if it gave none."""
    name = request.headers.get("companion-device")
    return hashlib.blake2s(name.encode(), digest_size=16).hexdigest() if name else ""


def mark_browser(request: Request, response: Response) -> Response:
    """The cookie opens nothing. It only shows that two names are one browser."""
    if _COOKIE not in request.cookies:
        response.set_cookie(_COOKIE, secrets.token_hex(8), _COOKIE_SECONDS, httponly=True, samesite="strict")
    return response
