"""The routes that play commands: as a line, or as a typed body."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from oracle.core.errors import Refusal
from oracle.core.lines import MAX_LINE
from oracle.core.model import Text
from oracle.engine.command import Command
from oracle.engine.parsing import build
from oracle.engine.writing import write
from oracle.frontends.web.guard import answer, read_body
from oracle.frontends.web.openapi import describing, free_commands, route_name
from oracle.frontends.web.seat import Envelope, Seat
from oracle.frontends.web.service import Service, service_of

lines = APIRouter(tags=["play"])
typed = APIRouter(include_in_schema=False)  # openapi.py describes them, one command at a time


class Play(Envelope):
    line: Annotated[str, Field(max_length=MAX_LINE, description="As typed after `oracle`", examples=["roll 2d6"])]
    intent: Annotated[Text | None, Field(max_length=1000, description="The player's own words, for the narrator")] = (
        None
    )


class Arguments(Envelope, extra="allow"):
    """A typed route's body. The command's own model checks every field that is not in the Envelope."""


@lines.post("/api/campaigns/{campaign}/play", summary="Play one line", **describing(Play, plays=True))
async def play(request: Request) -> Response:
    service = service_of(request)
    key, room = await service.enter(request)
    body = await read_body(request, Play)
    seat = Seat(key, room, body)
    result = await service.play(seat, seat.parse_line(body.line), body.line, body.intent or "")
    return answer(result.json())


@typed.post("/api/campaigns/{campaign}/{game}/{command}")
async def play_typed(request: Request, game: str, command: str) -> Response:
    service = service_of(request)
    key, room = await service.enter(request)
    if game != room.campaign.system.name:
        raise Refusal("web.api.other_game.not_found", game=room.campaign.system.name)
    body = await read_body(request, Arguments)
    seat = Seat(key, room, body)
    return await _play_body(service, seat, await service.quickly(seat.grammar.commands), command, body)


@typed.post("/api/oracle/{command}")
async def play_without_campaign(request: Request, command: str) -> Response:
    service, body = service_of(request), await read_body(request, Arguments)
    seat = Seat(request.scope["key"], None)
    return await _play_body(service, seat, await service.quickly(free_commands), command, body)


async def _play_body(service: Service, seat: Seat, known: list[type[Command]], name: str, body: Arguments) -> Response:
    kind = next((each for each in known if route_name(each) == name), None)
    if kind is None:
        raise Refusal("web.api.not_found")
    seat.admit(kind)
    command = build(kind, body.model_extra or {}, seat.lang)
    return answer((await service.play(seat, command, write(command))).json())
