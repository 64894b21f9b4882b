"""Commands as a page needs them: a form for each, a readable label for a line, and a line for a body."""

import json
from typing import Any

from oracle import bundled
from oracle.api.rights import file_fields, only_reads
from oracle.core.grammar import capitalised
from oracle.core.text import Lang
from oracle.engine.command import Command
from oracle.engine.params import Slot, slots

_GROUPS = {"games": "game", "commands": "tools"}  # by the package that declares the command


def title(command: type[Command], lang: Lang) -> str:
    """A short label for a button. A command that has none uses its line of help."""
    return _short(command.usage.name.replace(" ", "_"), lang, getattr(command.usage, lang))


def form(command: type[Command], lang: Lang) -> dict[str, Any]:
    usage = command.usage
    return {
        "name": usage.name,
        "alias": usage.alias,
        "title": title(command, lang),
        "help": getattr(usage, lang),
        "group": _GROUPS.get(command.__module__.split(".")[1], "story"),
        "reads": only_reads(command),
        "acts": usage.acts,
        "fields": [_field(command, slot, lang) for slot in slots(command) if slot.field not in file_fields(command)],
    }


def details(command: Command, lang: Lang, understood: str | None = None) -> list[str]:
    """The command's arguments in words: `Inès`, `DEX`, `difficulty 2`. The actor is left out if it is `understood`."""
    found = []
    for slot in slots(type(command)):
        value = getattr(command, slot.field)
        if slot.field not in command.model_fields_set or value is None or value is False:
            continue
        if slot.field == command.usage.acts and value == understood:
            continue
        said = ", ".join(_choice(slot, each, lang) if each in slot.choices else each for each in _words(slot, value))
        if slot.shape == "switch":
            found.append(_short(f"{command.usage.name}_{slot.field}", lang, _label(slot, lang)))
        elif slot.positional or slot.param.names or said[:1].isupper():
            found.append(said)
        else:
            found.append(f"{_label(slot, lang)} {said}")
    return found


def _short(key: str, lang: Lang, otherwise: str = "") -> str:
    return str(bundled.load("text/web/moves").get(key, {}).get(lang) or otherwise or key)


def _words(slot: Slot, value: Any) -> list[str]:
    if slot.shape == "dict":
        return [f"{name}={each}" for name, each in value.items()]
    return [str(each) for each in (value if slot.shape == "list" else [value])]


def _label(slot: Slot, lang: Lang) -> str:
    return slot.label(lang).lstrip("-").lower().replace("-", " ").replace("_", " ").strip()


def _choice(slot: Slot, choice: str, lang: Lang) -> str:
    return _short(choice, lang) if choice.isupper() else slot.spelt(choice, lang).replace("_", " ")


def _field(command: type[Command], slot: Slot, lang: Lang) -> dict[str, Any]:
    info = command.model_fields[slot.field]
    default = None if slot.required else info.get_default(call_default_factory=True)
    return {
        "name": slot.field,
        "flag": None if slot.positional else slot.flag,
        "label": capitalised(getattr(slot.param, lang)),
        "shape": slot.shape,
        "required": slot.required,
        "choices": [{"value": choice, "label": _choice(slot, choice, lang)} for choice in slot.choices],
        "names": slot.param.names,
        "type": _type(command, slot),
        "default": json.loads(json.dumps(default, default=str)),
    }


def _type(command: type[Command], slot: Slot) -> str:
    """The kind of input: `number`, `choice` if only the listed values are allowed, or else `text`."""
    schema = _schema(command)["properties"].get(slot.field, {})
    kinds = [each for each in schema.get("anyOf", [schema]) if each.get("type") != "null"]
    if all(each.get("type") in ("integer", "number") for each in kinds):
        return "number"
    return "choice" if all("enum" in each or "const" in each for each in kinds) else "text"


_schemas: dict[type[Command], dict[str, Any]] = {}


def _schema(command: type[Command]) -> dict[str, Any]:
    if command not in _schemas:
        _schemas[command] = command.model_json_schema()
    return _schemas[command]
