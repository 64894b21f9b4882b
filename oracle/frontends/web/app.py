"""Builds the FastAPI application from the routers, and turns every error into a refusal."""

from collections.abc import Collection
from functools import cache

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from oracle.core.errors import Refusal
from oracle.frontends.web import hosting, openapi, page, playing, reading
from oracle.frontends.web.guard import Guard, dumps, refused
from oracle.frontends.web.service import Service


def create_app(service: Service, *, names: Collection[str] = (), loopback: bool = True) -> ASGIApp:
    """`names` are the host names that the server accepts, in addition to `localhost` and its IP addresses."""
    app = FastAPI(
        title="Oracle",
        summary="A game master's helper and solo-play oracle",
        version="1",
        openapi_url=None,
        redirect_slashes=False,
    )
    app.state.service = service
    for router in (playing.lines, playing.typed, reading.router, hosting.router, page.router):
        app.include_router(router)
    app.mount("/static", page.static_files())
    described = cache(lambda: dumps(openapi.document(app)))

    @app.get("/openapi.json", include_in_schema=False)
    async def description() -> Response:
        return Response(await service.quickly(described), media_type="application/json")

    for kind in (Refusal, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _refuse)
    return Guard(app, service.keyring, names, loopback)


async def _refuse(request: Request, error: Exception) -> Response:
    refusal = _as_refusal(error)
    if room := request.scope.get("room"):
        refusal.lang = room.campaign.lang
    if refusal.phrase.key.startswith("journal.") and "file" in refusal.phrase.args:
        # A client is never told where the server keeps its files.
        refusal.phrase.args["file"] = request.path_params.get("campaign", "…")
    response = refused(refusal)
    response.headers.update(getattr(error, "headers", None) or {})
    return response


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, RequestValidationError):
        return Refusal("web.api.bad_parameter", name=str(error.errors()[0]["loc"][-1]))
    if isinstance(error, HTTPException):
        return Refusal("web.api.method_not_allowed") if error.status_code == 405 else Refusal("web.api.not_found")
    return Refusal("web.api.malformed") if isinstance(error, ClientDisconnect) else Refusal("web.api.fault")
