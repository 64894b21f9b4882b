"""Turning what a pack's file holds into models, or into a refusal that names the file, the field and the fix."""

import unicodedata
from collections.abc import Collection
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from oracle.core.errors import Refusal
from oracle.core.model import first_fault
from oracle.core.text import SLOT, Phrase, printable

T = TypeVar("T")
Location = tuple[str | int, ...]

MAX_ENTRIES = 1000
MAX_DEPTH = 8
MAX_TEXT = 2000
MAX_NAME = 120
_NAMES = frozenset(["id", "name", "title", "role", "m", "f", "trait", "flaw", "edge", "en", "fr"])
_SLOT_FORMS = (None, "cap", "de", "à", "que")


def fault(file: str, where: Location, problem: Phrase) -> Refusal:
    """`("places", 2, "at")` is shown as `places[3].at`, since authors count from 1."""
    parts = [f"[{part + 1}]" if isinstance(part, int) else f".{part[:40]}" for part in where if part != "[key]"]
    return Refusal("packs.bad_pack", file=file, field=printable("".join(parts).lstrip(".")), fault=problem)


def validated(schema: TypeAdapter[T], value: Any, file: str, where: Location = (), slots: Collection[str] = ()) -> T:
    """`slots` are those that its texts may hold."""
    try:
        return schema.validate_python(_tidied(value, file, where, slots))
    except ValidationError as error:
        inside, problem = first_fault(error)
        raise fault(file, (*where, *inside), problem) from None


def _tidied(value: Any, file: str, where: Location, slots: Collection[str]) -> Any:
    if isinstance(value, str):
        text = unicodedata.normalize("NFC", printable(value)).strip()
        if "\n" in text:  # an author may wrap a long text over several lines
            text = " ".join(line.strip() for line in text.split("\n") if line.strip())
        if where[-1] == "name":  # players type names, so a non-breaking space would never match
            text = " ".join(text.split())
        if problem := _text_problem(text, where[-1], slots):
            raise fault(file, where, problem)
        return text
    if not isinstance(value, list | dict):
        return value
    if len(where) > MAX_DEPTH:
        raise fault(file, where, Phrase("packs.nested_too_deep", most=MAX_DEPTH))
    if len(value) > MAX_ENTRIES:
        raise fault(file, where, Phrase("core.faults.too_many", max_length=MAX_ENTRIES))
    if isinstance(value, list):
        return [_tidied(each, file, (*where, at), slots) for at, each in enumerate(value)]
    return {key: _tidied(each, file, (*where, key), slots) for key, each in value.items()}


def _text_problem(text: str, field: str | int, slots: Collection[str]) -> Phrase | None:
    if not text and field != "tags":
        return Phrase("core.faults.empty")
    if len(text) > (most := MAX_NAME if field in _NAMES else MAX_TEXT):
        return Phrase("core.faults.too_long", max_length=most)
    if "{" not in text:
        return None
    usable = () if field == "name" else slots
    for slot in SLOT.finditer(text):
        if not usable:
            return Phrase("packs.no_slots_here", given=slot[0][:40])
        if slot[1] not in usable or slot[2] not in _SLOT_FORMS:
            return Phrase("packs.unknown_slot", given=slot[0][:40], slots=[f"{{{each}}}" for each in usable])
    return None
