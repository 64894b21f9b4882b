"""The API's description. Each command's route, body and answer come from its declarations, game by game."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel, Field
from pydantic.json_schema import CoreModeRef, CoreRef, DefsRef, GenerateJsonSchema, models_json_schema

from oracle import games
from oracle.api.rights import file_fields
from oracle.commands import SESSION_COMMANDS
from oracle.core import errors
from oracle.engine.command import Command
from oracle.engine.grammar import Grammar
from oracle.frontends.web.seat import Envelope
from oracle.story.features import ANYWHERE

_REF = "#/components/schemas/{model}"
CAMPAIGN = {"name": "campaign", "in": "path", "required": True, "schema": {"type": "string", "minLength": 1}}


class Fault(BaseModel):
    code: str
    message: str = Field(description="Why, and how to fix it, in the campaign's language")


class Refused(BaseModel):
    error: Fault


class _NamedByGame(GenerateJsonSchema):
    """Games have classes of the same name, so the schema of the pool game's `Trait` is called `PoolTrait`."""

    def get_defs_ref(self, core_mode_ref: CoreModeRef) -> DefsRef:
        ref, mode = core_mode_ref
        named = re.sub(r"^oracle\.games\.(\w+)\.(?:\w+\.)+", lambda path: path[1].title(), ref)
        return super().get_defs_ref((CoreRef(named), mode))


def route_name(command: type[Command]) -> str:
    return command.usage.name.replace(" ", "-")


def free_commands() -> list[type[Command]]:
    return [
        each
        for each in Grammar({**ANYWHERE, **SESSION_COMMANDS}).commands()
        if each.usage.anywhere and not each.usage.local
    ]


def describing(body: type[BaseModel] | None = None, *, campaign: bool = True, plays: bool = False) -> dict[str, Any]:
    """The arguments of a route that reads its own path and body."""
    extra: dict[str, Any] = {"parameters": [CAMPAIGN]} if campaign else {}
    if body:
        extra["requestBody"] = {"required": True, **_json(body.model_json_schema())}
    if plays:
        extra["responses"] = {"200": {"description": "The command's answer", **_named("Answer")}}
    return {"openapi_extra": extra}


def document(app: FastAPI) -> dict[str, Any]:
    spec = get_openapi(title=app.title, version=app.version, summary=app.summary, routes=app.routes)
    components = spec.setdefault("components", {})
    schemas = components.setdefault("schemas", {})
    routes = list(_typed())
    answers = _answers(routes, schemas)
    for path, group, command in routes:
        spec["paths"][path] = {"post": _operation(group, command, answers[path], schemas)}
    schemas["Refused"] = Refused.model_json_schema(ref_template=_REF)
    schemas |= schemas["Refused"].pop("$defs")
    schemas["Fault"]["properties"]["code"] = _ref("ErrorCode")
    schemas["ErrorCode"] = _error_codes()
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
        for command in Grammar({**game.features, **SESSION_COMMANDS}, game.roll_options).commands():
            if not command.usage.local:
                yield f"/api/campaigns/{{campaign}}/{name}/{route_name(command)}", name, command


def _answers(routes: list[tuple[str, str, type[Command]]], schemas: dict[str, Any]) -> dict[str, Any]:
    """The schema of each route's answer. The models that they refer to are added to `schemas`."""
    # Imported here, because the server starts without them and only this document needs them.
    from oracle.api.answers import forms
    from oracle.engine.results import FreeTurn

    of_route = {path: forms(None if group == "oracle" else group, command) for path, group, command in routes}
    models: set[type[BaseModel]] = {FreeTurn, *(form for each in of_route.values() for form in each)}
    refs, found = models_json_schema(
        [(model, "validation") for model in models], ref_template=_REF, schema_generator=_NamedByGame
    )
    for name, schema in found["$defs"].items():
        schema.pop("additionalProperties", None)  # a later release may add fields
        schemas[name] = schema
    about = "The fields that every answer has. Each command's typed route describes its own."
    schemas["Answer"] = schemas.pop("FreeTurn") | {
        "title": "Answer",
        "description": about,
        "additionalProperties": True,
    }
    listed = {path: [refs[form, "validation"] for form in each] for path, each in of_route.items()}
    return {path: each[0] if len(each) == 1 else {"anyOf": each} for path, each in listed.items()}


def _error_codes() -> dict[str, Any]:
    listed = "\n".join(f"- `{code}`: {errors.example(code)}" for code in errors.codes())
    about = "A code keeps its meaning, and later releases may add others. Here is one message of each:"
    return {"title": "ErrorCode", "type": "string", "enum": list(errors.codes()), "description": f"{about}\n\n{listed}"}


def _operation(group: str, command: type[Command], answer: dict[str, Any], schemas: dict[str, Any]) -> dict[str, Any]:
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
        "responses": {"200": {"description": "The command's answer", **_json(answer)}},
    }


def _named(model: str) -> dict[str, Any]:
    return _json(_ref(model))


def _ref(model: str) -> dict[str, Any]:
    return {"$ref": _REF.format(model=model)}


def _json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}
