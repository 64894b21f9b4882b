"""The routes that play commands: as a line, or as a typed body."""

from collections.abc import Iterable
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from oracle.core.errors import Refusal
from oracle.core.lines import MAX_LINE
from oracle.engine.command import Command
from oracle.engine.parsing import build
from oracle.result import Result
from oracle.web.forms import as_line
from oracle.web.guard import answer, read_body
from oracle.web.openapi import describing, free_commands, route_name
from oracle.web.seat import Envelope, Seat
from oracle.web.service import service_of

lines = APIRouter(tags=["play"])
typed = APIRouter(include_in_schema=False)  # openapi.py describes them, one command at a time


class Play(Envelope):
    line: Annotated[str, Field(max_length=MAX_LINE, description="As typed after `oracle`", examples=["roll 2d6"])]


class Arguments(Envelope, extra="allow"):
    """The fields beside the envelope's are checked by the command's own model."""


@lines.post("/api/campaigns/{campaign}/play", summary="Play one line", **describing(Play, plays=True))
async def play(request: Request) -> Response:
    service = service_of(request)
    key, room = await service.enter(request)
    body = await read_body(request, Play)
    result = await service.play(key, room, body, lambda seat: seat.run(seat.parse_line(body.line), line=body.line))
    return answer(result.json())


@typed.post("/api/campaigns/{campaign}/{game}/{command}")
async def play_typed(request: Request, game: str, command: str) -> Response:
    service = service_of(request)
    key, room = await service.enter(request)
    if game != room.campaign.system.name:
        raise Refusal("web.api.other_game.not_found", game=room.campaign.system.name)
    body = await read_body(request, Arguments)
    result = await service.play(key, room, body, lambda seat: _run(seat, seat.grammar.commands(), command, body))
    return answer(result.json())


@typed.post("/api/oracle/{command}")
async def play_without_campaign(request: Request, command: str) -> Response:
    body = await read_body(request, Arguments)
    key = request.scope["key"]
    result = await service_of(request).play(key, None, body, lambda seat: _run(seat, free_commands(), command, body))
    return answer(result.json())


def _run(seat: Seat, commands: Iterable[type[Command]], name: str, body: Arguments) -> Result:
    kind = next((each for each in commands if route_name(each) == name), None)
    if kind is None:
        raise Refusal("web.api.not_found")
    seat.admit(kind)
    values: dict[str, Any] = body.model_extra or {}
    command = build(kind, values, seat.lang)
    return seat.run(command, line=as_line(command))
