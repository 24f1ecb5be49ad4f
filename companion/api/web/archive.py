"""The stored games, for the pages that look back. The disk is read off the loop."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from companion.api import answers
from companion.api.web.requests import Problem, answered, json_response, number_in, translator_of
from companion.engine import entries, script
from companion.engine.port import TablePort
from companion.engine.session import Session
from companion.engine.store import Record
from companion.host.timers import SECOND
from companion.sdk import Json, Refusal
from companion.storage import sqlite

GAMES_A_PAGE = 50


class Archive:
    def __init__(self, port: TablePort, state_dir: Path) -> None:
        self._port = port
        self._games = port.games
        self._file = state_dir / sqlite.FILE_NAME
        self._one_at_a_time = asyncio.Lock()  # more threads would only take turns with the keys

    async def list(self, request: Request) -> Response:
        limit = number_in(request.query_params.get("before", ""))
        records = await self._read(lambda reader: reader.summaries(GAMES_A_PAGE + 1, before=limit))
        games = [_summary(record) for record in records[:GAMES_A_PAGE]]
        return json_response({"games": games, "more": len(records) > GAMES_A_PAGE})

    async def totals(self, request: Request) -> Response:
        def add_up(reader: sqlite.Reader) -> Json:
            return {name: game.review.totals(reader.results(name)) for name, game in self._games.items()}

        return json_response(await self._read(add_up))

    async def one(self, request: Request) -> Response:
        record = await self._record(request)

        def look_back() -> Json:
            try:
                session = Session.restore(record, self._games)
            except Refusal:  # its result stands, but today's rules can't retrace it
                return {"moves": [], "more": False, "corrections": [], "review": None}
            return entries.listing(session.log) | {
                "review": session.game.review.story(session.log.timeline())
            }

        async with self._one_at_a_time:
            return json_response(
                _summary(record) | await asyncio.to_thread(look_back), say=translator_of(request).say
            )

    async def script(self, request: Request) -> Response:
        record = await self._record(request)
        if script.gives_secrets_away(record, self._games):
            raise Problem(403, "refused", "web.has_secrets")
        async with self._one_at_a_time:
            lines = await asyncio.to_thread(script.export, record, self._games)
        saved_as = {"Content-Disposition": f'attachment; filename="{record.game}-{record.id}.txt"'}
        return PlainTextResponse("\n".join([*lines, ""]), headers=saved_as)

    async def delete(self, request: Request) -> Response:
        outcome = self._port.delete_game((await self._record(request)).id)
        return answered(await answers.answer(outcome, self._port, translator_of(request)))

    async def _record(self, request: Request) -> Record:
        asked = request.path_params["id"]
        game_id = number_in(asked)
        record = await self._read(lambda reader: reader.get(game_id)) if game_id else None
        if record is None or record.game not in self._games:
            raise Problem(404, "refused", "no_such_game", id=asked)
        return record

    async def _read(self, look_up: Callable[[sqlite.Reader], sqlite.Found]) -> sqlite.Found:
        await answers.stored(self._port)
        try:
            async with self._one_at_a_time:
                return await asyncio.to_thread(sqlite.read, self._file, look_up)
        except sqlite.StoreError as error:
            raise Problem(503, "busy", "cannot_read", problem=str(error)) from None


def _summary(record: Record) -> Json:
    return {
        "id": record.id,
        "game": record.game,
        "began": record.began,
        "elapsed": record.elapsed / SECOND,
        "options": record.options,
        "state": record.state if record.finished else None,
    }
