"""From the words after a command's name to its validated model."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from pydantic import ValidationError

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.lines import Quoted
from oracle.core.model import first_fault
from oracle.core.text import Lang, printable
from oracle.engine.command import Arg, Command, Flag
from oracle.engine.params import Slot, slots, synopsis

C = TypeVar("C", bound=Command)


def parse(command: type[C], words: Sequence[str], lang: Lang = "en") -> C:
    values: dict[str, Any] = {}
    positional = _read_flags(command, iter(words), values, lang)
    for slot in slots(command):
        if slot.positional and positional:
            taken = slot.shape == "list" or (isinstance(slot.param, Arg) and slot.param.rest)
            mine, positional = (positional, []) if taken else (positional[:1], positional[1:])
            for word in mine if slot.shape == "list" else [" ".join(mine)]:
                _store(values, slot, word)
    if positional:
        raise Refusal("engine.extra_word", word=positional[0][:40], usage=synopsis(command, lang))
    return build(command, values, lang)


def build(command: type[C], values: dict[str, Any], lang: Lang = "en") -> C:
    try:
        return command.model_validate(values)
    except ValidationError as error:
        place, fault = first_fault(error)
        labels = {slot.field: slot.label(lang) for slot in slots(command)}
        label = labels.get(str(place[0]), place[0]) if place else command.usage.name
        if fault.key.endswith(".missing"):
            raise Refusal("engine.missing_argument", label=label, usage=synopsis(command, lang)) from None
        raise Refusal("engine.bad_argument", label=label, fault=fault) from None


def _read_flags(command: type[Command], words: Iterator[str], values: dict[str, Any], lang: Lang) -> list[str]:
    """Store the flags, and return the other words."""
    flags = {spelling: slot for slot in slots(command) if not slot.positional for spelling in slot.spellings()}
    positional: list[str] = []
    for word in words:
        name, equals, attached = word.partition("=")
        slot = None if isinstance(word, Quoted) else flags.get(names.fold(name[:60]))
        if slot is None and _is_flag(word):
            raise _unknown_flag(command, name, lang)
        if slot is None:
            positional += words if word == "--" and not isinstance(word, Quoted) else [word]
        elif slot.shape == "switch":
            values[slot.field] = attached if equals else True
        else:
            value = attached if equals else next(words, None)
            if value is None or (not equals and _is_flag(value)):
                raise Refusal("engine.missing_value", flag=name)
            _store(values, slot, value)
    return positional


def _is_flag(word: str) -> bool:
    return not isinstance(word, Quoted) and bool(re.fullmatch(r"--[^\W\d][\w-]*(=.*)?", word, re.DOTALL))


def _unknown_flag(command: type[Command], flag: str, lang: Lang) -> Refusal:
    known = [slot.label(lang) for slot in slots(command) if not slot.positional]
    if close := names.closest(flag, known + [slot.flag for slot in slots(command) if not slot.positional]):
        return Refusal("core.close.unknown_flag", flag=flag[:40], close=close)
    return Refusal("engine.unknown_flag", flag=flag[:40], usage=synopsis(command, lang, flags=True))


def _store(values: dict[str, Any], slot: Slot, word: str) -> None:
    word = printable(word)
    if slot.shape == "dict":
        key, equals, value = word.rpartition("=")
        if not equals:
            raise Refusal("engine.not_a_pair", flag=slot.flag, word=word[:40])
        values.setdefault(slot.field, {})[slot.canonical(key.strip())] = value
    elif slot.shape == "list":
        commas = isinstance(slot.param, Flag) and slot.param.commas
        parts = re.split(r"\s*[,;]\s*|\s+", word.strip()) if commas else [word]
        values.setdefault(slot.field, []).extend(map(slot.canonical, parts))
    elif slot.field in values:
        raise Refusal("engine.repeated_flag", flag=slot.flag)
    else:
        values[slot.field] = slot.canonical(word)
