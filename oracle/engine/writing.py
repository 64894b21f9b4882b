"""Writing a command as the line that a player would type. This is the reverse of parsing.py."""

from functools import cache
from typing import Any

from oracle.core.lines import quote
from oracle.core.text import Lang
from oracle.engine.command import Command, Flag
from oracle.engine.params import Slot, slots


def write(command: Command, lang: Lang = "en") -> str:
    """The line that parses back to this command. It holds only the fields that were given."""
    words = [command.usage.alias if lang == "fr" else command.usage.name]
    given = command.model_fields_set
    for slot in _in_order(type(command)):
        if slot.field in given and (value := getattr(command, slot.field)) is not None:
            words += _words(slot, value, lang)
    return " ".join(words)


@cache
def _in_order(command: type[Command]) -> list[Slot]:
    first = command.first_flags

    def rank(slot: Slot) -> int:
        return -1 if slot.positional else first.index(slot.field) if slot.field in first else len(first)

    return sorted(slots(command), key=rank)


def _words(slot: Slot, value: Any, lang: Lang) -> list[str]:
    if slot.shape == "switch":
        return [slot.label(lang) if value else f"{slot.label(lang)}=false"]
    if slot.shape == "dict":
        values = [f"{_spelt(slot, name, lang)}={each}" for name, each in value.items()]
    else:
        values = [_spelt(slot, each, lang) for each in (value if slot.shape == "list" else [value])]
    if values and isinstance(slot.param, Flag) and slot.param.commas:
        values = [",".join(values)]
    if slot.positional:
        return [quote(each) for each in values]
    return [f"{slot.label(lang)} {quote(each)}" for each in values]


def _spelt(slot: Slot, value: object, lang: Lang) -> str:
    return slot.spelt(str(value), lang) if value in slot.choices else str(value)
