"""The API's description. Each command's route and body derive from its declaration, game by game."""

from collections.abc import Iterator
from typing import Any, Literal, get_args

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel, Field

from oracle import games
from oracle.api.rights import file_fields
from oracle.commands import TOOLS
from oracle.engine.command import Command
from oracle.engine.grammar import Grammar
from oracle.frontends.web.seat import Envelope
from oracle.story.features import ANYWHERE

_REF = "#/components/schemas/{model}"
CAMPAIGN = {"name": "campaign", "in": "path", "required": True, "schema": {"type": "string", "minLength": 1}}


class Fault(BaseModel):
    code: str
    message: str


class Refused(BaseModel):
    error: Fault


class Line(BaseModel):
    text: str
    tag: str
    faces: list[dict[str, Any]] = []
    secret: bool = False


class Told(BaseModel):
    text: str
    source: Literal["model", "tables", "user"]


class Answer(BaseModel, extra="allow"):
    """What `--json` prints: these fields, and the command's own."""

    turn: int | None = Field(None, description="Absent for a command that only looks")
    lines: list[Line]
    pending: dict[str, Any] | None
    next: list[str]
    narration: Told | None


def route_name(command: type[Command]) -> str:
    return command.usage.name.replace(" ", "-")


def free_commands() -> list[type[Command]]:
    return [each for each in Grammar({**ANYWHERE, **TOOLS}).commands() if each.usage.anywhere and not each.usage.local]


def describing(body: type[BaseModel] | None = None, *, campaign: bool = True, plays: bool = False) -> dict[str, Any]:
    """The arguments of a route that reads its own path and body."""
    extra: dict[str, Any] = {"parameters": [CAMPAIGN]} if campaign else {}
    if body:
        extra["requestBody"] = {"required": True, **_json(body.model_json_schema())}
    return {"openapi_extra": extra, "responses": {200: {"model": Answer}} if plays else {}}


def document(app: FastAPI) -> dict[str, Any]:
    spec = get_openapi(title=app.title, version=app.version, summary=app.summary, routes=app.routes)
    components = spec.setdefault("components", {})
    schemas = components.setdefault("schemas", {})
    for path, group, command in _typed():
        spec["paths"][path] = {"post": _operation(group, command, schemas)}
    schemas["Refused"] = Refused.model_json_schema(ref_template=_REF)
    schemas |= schemas["Refused"].pop("$defs")
    for operation in (each for path in spec["paths"].values() for each in path.values()):
        operation["responses"].pop("422", None)
        operation["responses"]["4XX"] = {"description": "Refused: nothing has changed", **_named("Refused")}
    for unused in ("HTTPValidationError", "ValidationError"):
        schemas.pop(unused, None)
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return spec | {"security": [{"token": []}]}


def _typed() -> Iterator[tuple[str, str, type[Command]]]:
    for command in free_commands():
        yield f"/api/oracle/{route_name(command)}", "oracle", command
    for name in get_args(games.SystemName):
        game = games.load(name)
        for command in Grammar({**game.features, **TOOLS}, game.roll_options).commands():
            if not command.usage.local:
                yield f"/api/campaigns/{{campaign}}/{name}/{route_name(command)}", name, command


def _operation(group: str, command: type[Command], schemas: dict[str, Any]) -> dict[str, Any]:
    body = command.model_json_schema(ref_template=_REF)
    schemas |= body.pop("$defs", {})
    body.pop("description", None)
    files = file_fields(command)
    body["properties"] = {name: each for name, each in body["properties"].items() if name not in files}
    if group != "oracle":
        body["properties"] |= Envelope.model_json_schema()["properties"]
    name = f"{group}_{command.usage.name}".replace(" ", "_").replace("-", "_")
    schemas[name] = body | {"title": name}
    return {
        "tags": [group],
        "summary": command.usage.en,
        "operationId": name,
        "parameters": [] if group == "oracle" else [CAMPAIGN],
        "requestBody": {"required": True, **_named(name)},
        "responses": {"200": {"description": "The command's answer", **_named("Answer")}},
    }


def _named(model: str) -> dict[str, Any]:
    return _json({"$ref": _REF.format(model=model)})


def _json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}
