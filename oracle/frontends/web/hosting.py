"""The routes of whoever runs the server: campaigns, links and the choice of narrator."""

from contextlib import suppress
from typing import Any, Literal

from fastapi import APIRouter, Request, Response

from oracle.api.campaign import Campaign
from oracle.commands.campaigns import free_path
from oracle.content import packs
from oracle.content import universe as universes
from oracle.core.errors import Refusal
from oracle.core.model import Model, Name
from oracle.core.text import Lang
from oracle.engine.state import Mode
from oracle.frontends.web.guard import answer, read_body
from oracle.frontends.web.openapi import describing
from oracle.frontends.web.service import require_gm, service_of
from oracle.games import SystemName

router = APIRouter(prefix="/api", tags=["campaigns"])


class NewCampaign(Model):
    name: Name | None = None
    system: SystemName = "pool"
    variant: Literal["blockbuster", "raw"] | None = None
    mode: Mode = "solo"
    universe: packs.PackId | None = None
    lang: Lang = "en"
    seed: Name | None = None
    offline: bool = False


class Narrator(Model):
    offline: bool


@router.get("/me", summary="What this token is")
async def me(request: Request) -> Response:
    service, key = service_of(request), request.scope["key"]
    player = key.player
    if player.character:
        player = await service.quickly(service.rooms.get(key.campaign).check_present, key.player)
    campaign = key.campaign or service.keyring.table.campaign
    model = service.model if key.role == "gm" else None
    return answer({"role": key.role, "campaign": campaign, "character": player.character, "model": model})


@router.get("/universes", summary="Each universe's title, tone and ready character")
async def list_universes(request: Request, lang: Lang = "en") -> Response:
    def described() -> list[dict[str, Any]]:
        found = []
        for pack in packs.available():
            with suppress(Refusal):  # a pack that is faulty, or not written in this language, is not offered
                content = universes.load(pack.id, lang)
                hero = {"name": content.hero.name, "concept": content.hero.concept}
                found.append({"id": pack.id, "title": content.title, "tone": content.tone, "hero": hero})
        return found

    found = await service_of(request).quickly(described)
    return answer({"universes": found})


@router.get("/campaigns", summary="The campaigns that can be resumed")
async def list_campaigns(request: Request) -> Response:
    require_gm(request)
    service = service_of(request)
    return answer({"campaigns": await service.quickly(service.rooms.listing)})


@router.post("/campaigns", summary="Create a campaign", status_code=201, **describing(NewCampaign, campaign=False))
async def create_campaign(request: Request) -> Response:
    require_gm(request)
    service, body = service_of(request), await read_body(request, NewCampaign)

    def create() -> str:
        options = body.model_dump(exclude={"offline"})
        room = service.host(Campaign.create(free_path(body.name or body.universe or body.system), **options))
        room.choose_offline(body.offline)
        return room.id

    campaign = await service.quickly(create)
    return answer({"campaign": campaign, "table_token": service.keyring.guest(campaign).token}, 201)


@router.get("/campaigns/{campaign}/links", summary="The players' token, and each character's", **describing())
async def links(request: Request) -> Response:
    require_gm(request)
    service = service_of(request)
    _, room = await service.enter(request)
    state = await service.quickly(room.campaign.state)
    characters = [
        {"name": name, "token": service.keyring.guest(room.id, name, state.joined.get(name, 0)).token}
        for name in room.campaign.system.names(state, "pc")
    ]
    return answer({"table_token": service.keyring.guest(room.id).token, "characters": characters})


@router.put("/campaigns/{campaign}/narrator", summary="Play offline, or with the model", **describing(Narrator))
async def choose_narrator(request: Request) -> Response:
    require_gm(request)
    service = service_of(request)
    _, room = await service.enter(request)
    await service.quickly(room.choose_offline, (await read_body(request, Narrator)).offline)
    return answer({"model": service.model, "offline": room.offline})
