"""Reading a request: its language and its body; and what is answered if it won't do."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec
from starlette.datastructures import QueryParams
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Scope

from companion.api.answers import failure
from companion.i18n.language import LANGUAGES
from companion.i18n.translator import Translator
from companion.sdk import Event, Games

MAX_HEAD_BYTES = 16 * 1024
MAX_BODY_BYTES = 16 * 1024
MAX_NAME = 128

Body = TypeVar("Body")


class Translators:
    """Each phone reads its own language. One that names none gets the box's."""

    def __init__(self, games: Games, usual: str) -> None:
        self._usual = usual
        self._by_language = {language: Translator(games, language) for language in LANGUAGES}
        for translator in self._by_language.values():
            translator.add("web.", Path(__file__).parent)

    def asked_for(self, scope: Scope) -> Translator:
        language = QueryParams(scope["query_string"]).get("language", "")
        return self._by_language.get(language) or self._by_language[self._usual]


class Problem(Exception):
    def __init__(self, status: int, kind: str, id: str, /, **args: Any) -> None:
        self._status, self._kind, self._why = status, kind, Event(id, **args)

    def response(self, translator: Translator) -> Response:
        response = json_response(failure(self._kind, self._why, translator), self._status)
        if self._status == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
        return response


def json_response(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")


def check_head(scope: Scope) -> None:
    """h11 limits only a head that arrives in pieces."""
    fields = sum(len(name) + len(value) for name, value in scope["headers"])
    if len(scope["raw_path"]) + len(scope["query_string"]) + fields > MAX_HEAD_BYTES:
        raise Problem(413, "malformed", "web.too_large", limit=MAX_HEAD_BYTES)


async def body(request: Request, kind: type[Body]) -> Body:
    raw = bytearray()
    try:
        if int(request.headers.get("content-length", 0)) <= MAX_BODY_BYTES:
            async for chunk in request.stream():
                raw += chunk
                if len(raw) > MAX_BODY_BYTES:
                    break
            else:
                return msgspec.json.decode(raw, type=kind)
    except (msgspec.MsgspecError, ValueError, RecursionError, ClientDisconnect) as error:
        raise Problem(400, "malformed", "web.bad_request", problem=str(error)) from None
    raise Problem(413, "malformed", "web.too_large", limit=MAX_BODY_BYTES)
