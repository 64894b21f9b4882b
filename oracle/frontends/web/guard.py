"""Checks the Host, Origin, token and size of every request, and writes every answer and refusal as JSON."""

import json
import re
from collections.abc import Collection
from ipaddress import ip_address
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from oracle.core.errors import Refusal
from oracle.core.model import first_fault
from oracle.core.text import printable
from oracle.frontends.web.keys import Keyring
from oracle.language import user_language

MAX_BODY = 256_000

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-store"),
]
_STATUS = {
    "malformed": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "stale_turn": 409,
    "too_large": 413,
    "too_many_streams": 429,
    "fault": 500,
}
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?")

M = TypeVar("M", bound=BaseModel)


def dumps(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "replace")


def answer(value: object, status: int = 200) -> Response:
    return Response(dumps(value), status, media_type="application/json")


def refused(refusal: Refusal) -> Response:
    message = " ".join(printable(refusal.message(user_language())).split())
    response = answer({"error": {"code": refusal.code, "message": message}}, _STATUS.get(refusal.code, 422))
    if response.status_code == 401:
        response.headers["www-authenticate"] = "Bearer"
    return response


async def read_body(request: Request, model: type[M]) -> M:
    received = bytearray()
    async for chunk in request.stream():
        received += chunk
        if len(received) > MAX_BODY:
            raise Refusal("web.api.too_large", kilobytes=MAX_BODY // 1000)
    try:
        return model.model_validate_json(received or b"{}")
    except ValidationError as error:
        place, fault = first_fault(error)
        if not place:
            raise Refusal("web.api.malformed") from None
        raise Refusal("engine.bad_argument", label=str(place[0])[:40], fault=fault) from None


class Guard:
    """Keeps other sites' pages from calling this server, even through a domain name that points at this machine."""

    def __init__(self, app: ASGIApp, keyring: Keyring, names: Collection[str], loopback: bool) -> None:
        self.app = app
        self.keyring = keyring
        self.names = {"localhost", *(name.lower() for name in names)}
        self.loopback = loopback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        app = self.app
        if scope["type"] == "http":
            try:
                self._admit(scope)
            except Refusal as refusal:
                app = refused(refusal)
        await app(scope, receive, send_with_policy)

    def _admit(self, scope: dict[str, Any] | Scope) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        host = headers.get(b"host", "").lower()
        if not self.is_ours(host):
            raise Refusal("web.api.foreign_host")
        if headers.get(b"origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}"):
            raise Refusal("web.api.foreign_origin")
        if scope["path"].startswith("/api/"):
            scheme, _, token = headers.get(b"authorization", "").partition(" ")
            scope["key"] = self.keyring.find(token.strip())
            if scheme.lower() != "bearer" or scope["key"] is None:
                raise Refusal("web.api.unauthorized")

    def is_ours(self, host: str) -> bool:
        if not (found := _AUTHORITY.fullmatch(host)):
            return False
        name = found[1] or found[2]
        try:
            return name in self.names or ip_address(name).is_loopback or not self.loopback
        except ValueError:
            return False
