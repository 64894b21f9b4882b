"""A surface as a set of lines, `owner | detail`. Later releases may add lines, but not `needs` to an old owner."""

import re

_NEEDS = " | needs "
_FIELD = re.compile(r"[a-z][a-z_]*|[A-Z]{3}")  # any other key is data, such as a name
_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array", dict: "object"}


def broken(frozen, present):
    frozen, present = set(frozen), set(present)
    lost = [f"lost: {line}" for line in frozen - present if _NEEDS not in line]
    demands = [line for line in present - frozen if _NEEDS in line and _settled(line.partition(_NEEDS)[0], frozen)]
    return sorted(lost + [f"newly required: {line}" for line in demands])


def _settled(owner, frozen):
    """A field that took any object may be given a shape: the saves show whether theirs fit it."""
    field = owner.rpartition(".")[0] in frozen and f"{owner} | takes object" in frozen
    return owner in frozen and (not field or any(line.startswith(f"{owner}.") for line in frozen))


def of_schema(owner, schema, root=None, within=()):
    """The fields that a JSON schema accepts, however deep, with their types and enumerated values."""
    root = root or schema
    yield owner
    if (reference := schema.get("$ref")) and reference not in within:
        target = root
        for key in reference.split("/")[1:]:
            target = target[key]
        yield from of_schema(owner, target, root, (*within, reference))
    for each in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
        yield from of_schema(owner, each, root, within)
    if kind := schema.get("type"):
        yield from (f"{owner} | takes {each}" for each in ((kind, "integer") if kind == "number" else (kind,)))
    for value in schema.get("enum", [schema["const"]] if "const" in schema else ()):
        yield f"{owner} | value {value}"
    yield from (f"{owner}{_NEEDS}{name}" for name in schema.get("required", ()))
    inner = {f".{name}": each for name, each in schema.get("properties", {}).items()}
    inner |= {"[]": schema.get("items"), ".*": schema.get("additionalProperties"), "{}": schema.get("propertyNames")}
    for suffix, each in inner.items():
        if isinstance(each, dict):
            yield from of_schema(owner + suffix, each, root, within)


def of_answer(value, path=""):
    """The nested fields of a JSON answer, each with its type unless it is null."""
    if path:
        yield path
        if value is not None:
            yield f"{path} is {_TYPES[type(value)]}"
    if isinstance(value, dict):
        for key, each in value.items():
            yield from of_answer(each, f"{path}.{key if _FIELD.fullmatch(key) else '*'}")
    elif isinstance(value, list):
        for each in value:
            yield from of_answer(each, f"{path}[]")
