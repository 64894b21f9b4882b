"""From a pydantic model to a schema that strict vendors accept, and from a reply back to the model."""

import json
import re
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from oracle.narrator.providers.wire import Json

M = TypeVar("M", bound=BaseModel)

_PORTABLE = ("type", "enum", "description")
_BOUNDS = ("minItems", "maxItems", "minLength", "maxLength", "minimum", "maximum")
_MAX_OBJECTS = 20


class _NotStrict(Exception):
    """The schema cannot be made strict: it has recursion, free keys, tuples or untyped values."""


def strict(schema: Json, *, bounds: bool) -> Json | None:
    """References inlined, objects closed, every field required; None if that cannot be done.

    Patterns are always dropped, and bounds unless asked for: the reply is validated here anyway.
    """
    try:
        rewritten = _rewritten(schema, schema.get("$defs", {}), _PORTABLE + (_BOUNDS if bounds else ()), ())
    except _NotStrict:
        return None
    return rewritten if rewritten.get("type") == "object" else None


def _rewritten(node: Json, definitions: Json, kept: tuple[str, ...], within: tuple[str, ...]) -> Json:
    if "$ref" in node:
        name = node["$ref"].rpartition("/")[2]
        if name in within:
            raise _NotStrict
        siblings = {key: value for key, value in node.items() if key != "$ref"}
        return _rewritten(definitions[name] | siblings, definitions, kept, (*within, name))
    out = {key: node[key] for key in kept if key in node}
    if "const" in node:
        out["enum"] = [node["const"]]
    if options := node.get("anyOf") or node.get("oneOf"):
        out["anyOf"] = [_rewritten(each, definitions, kept, within) for each in options]
    if node.get("type") == "array":
        out["items"] = _rewritten(node.get("items", {}), definitions, kept, within)
    if node.get("type") == "object":
        if "properties" not in node:
            raise _NotStrict
        fields = {name: _rewritten(each, definitions, kept, within) for name, each in node["properties"].items()}
        out |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    if not out.keys() & {"type", "enum", "anyOf"}:
        raise _NotStrict
    return out


def described(schema: Json) -> str:
    """The schema for a prompt, bounds included, in few tokens."""
    return json.dumps(strict(schema, bounds=True) or schema, ensure_ascii=False, separators=(",", ":"))


def parse(text: str, model: type[M]) -> M:
    """The first JSON object in `text` that fits, fenced or amid chatter. ValueError says what is wrong."""
    complaint, end = "", 0
    for opening in list(re.finditer(r'\{\s*["}]', text))[:_MAX_OBJECTS]:
        if opening.start() < end:
            continue
        try:
            _, end = json.JSONDecoder().raw_decode(text, opening.start())
            return model.model_validate_json(text[opening.start() : end])
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:5])
            complaint = complaint or "; ".join(faults)
        except (ValueError, RecursionError):
            break  # an object nested in a broken one is not the answer
    raise ValueError(complaint or "invalid JSON")
