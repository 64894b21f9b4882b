"""The routes through which the page reads a campaign."""

from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field

from oracle.api import rights
from oracle.core.errors import Refusal
from oracle.core.lines import MAX_LINE
from oracle.core.model import Model
from oracle.frontends.web import board, forms, stream
from oracle.frontends.web.guard import answer, read_body
from oracle.frontends.web.openapi import CAMPAIGN, describing
from oracle.frontends.web.seat import Seat
from oracle.frontends.web.service import service_of

router = APIRouter(prefix="/api/campaigns/{campaign}", tags=["table"])


class Preview(Model):
    line: Annotated[str, Field(max_length=MAX_LINE)]


@router.get("/board", summary="The view, the pending decision, and the next moves with their odds", **describing())
async def read_board(request: Request) -> Response:
    service = service_of(request)
    key, room = await service.enter(request)
    seen = await service.quickly(board.board, Seat(key, room))
    narrator = {"model": service.model, "offline": room.offline} if key.role == "gm" else None
    return answer(seen | {"narrator": narrator})


@router.get("/turns", summary="The latest turns that stand, a page at a time", **describing())
async def read_turns(request: Request, before: Annotated[int | None, Query(ge=1)] = None) -> Response:
    service = service_of(request)
    key, room = await service.enter(request)
    return answer(await service.quickly(stream.history, room, Seat(key, room).audience, before))


@router.get(
    "/events",
    summary="Server-sent events: turn, prose and narration",
    response_class=StreamingResponse,
    responses={200: {"content": {"text/event-stream": {}}}},
    openapi_extra={"parameters": [CAMPAIGN]},
)
async def read_events(request: Request, last_event_id: Annotated[str | None, Header()] = None) -> Response:
    service = service_of(request)
    key, room = await service.enter(request)
    if service.streams >= stream.MAX_STREAMS:
        raise Refusal("web.api.too_many_streams", limit=stream.MAX_STREAMS)
    reader = stream.Reader(room, key.player, Seat(key, room).audience)
    await service.quickly(reader.seek, last_event_id or None)
    return StreamingResponse(stream.events(service, reader), media_type="text/event-stream")


@router.get("/commands", summary="The commands that this token may send, as forms", **describing())
async def read_commands(request: Request) -> Response:
    service = service_of(request)
    seat = Seat(*await service.enter(request))

    def described() -> list[object]:
        return [forms.form(each, seat.lang) for each in seat.grammar.commands() if rights.may_send(seat.player, each)]

    return answer({"commands": await service.quickly(described)})


@router.post("/preview", summary="A line's label and odds, without playing it", **describing(Preview))
async def preview(request: Request) -> Response:
    service = service_of(request)
    seat = Seat(*await service.enter(request))
    body = await read_body(request, Preview)
    return answer(await service.quickly(lambda: board.preview(seat, seat.campaign.state(), body.line)))
