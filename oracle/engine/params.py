"""A command's fields, as they are typed on a line."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.engine.command import Arg, Command, Flag, Param

Shape = Literal["one", "switch", "list", "dict"]


@dataclass(frozen=True)
class Slot:
    """One field of a command: a positional argument or a flag."""

    field: str
    param: Param
    shape: Shape
    required: bool
    literals: tuple[str, ...]
    decimal: bool

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(self.param.choices()) if self.param.choices else self.literals

    @property
    def positional(self) -> bool:
        return isinstance(self.param, Arg)

    @property
    def flag(self) -> str:
        return "--" + self.field.rstrip("_").replace("_", "-")

    def label(self, lang: Lang = "en") -> str:
        alias = self.param.alias if lang == "fr" else None
        if self.positional:
            return (alias or self.field).upper()
        return f"--{alias}" if alias else self.flag

    def spellings(self) -> Iterator[str]:
        yield self.flag
        yield fold(self.label("fr"))
        if isinstance(self.param, Flag) and self.param.short:
            yield f"-{self.param.short}"

    def canonical(self, word: str) -> str:
        """The choice that this word names, in any case or language. Any other word is returned as it is."""
        if self.decimal:
            return word.replace(",", ".")
        spelt = {choice: choice for choice in self.choices} | dict(self.param.values)
        return next((choice for spelling, choice in spelt.items() if fold(spelling) == fold(word)), word)

    def spelt(self, choice: str, lang: Lang) -> str:
        """A choice as it is typed in that language. Abbreviations such as FOR are the same in both."""
        french = (spelling for spelling, meant in self.param.values.items() if meant == choice)
        return next(french, choice) if lang == "fr" and not choice.isupper() else choice

    def synopsis(self, lang: Lang) -> str:
        text = self.label(lang)
        if self.positional and 0 < len(self.choices) <= 6:
            text = "|".join(self.spelt(choice, lang) for choice in self.choices)
        elif not self.positional and self.shape != "switch":
            text += " X=N" if self.shape == "dict" else " …"
        text += "…" if self.positional and self.shape == "list" else ""
        return text if self.required else f"[{text}]"


@cache
def slots(command: type[Command]) -> tuple[Slot, ...]:
    """The positional arguments, then the flags. In each group the required ones come first."""
    found = []
    for name, info in command.model_fields.items():
        param = [each for each in info.metadata if isinstance(each, Param)][-1]
        kinds = list(_kinds(info.annotation))
        shapes: dict[object, Shape] = {bool: "switch", list: "list", dict: "dict"}
        choices = tuple(kind for kind in kinds if isinstance(kind, str))
        found.append(Slot(name, param, shapes.get(kinds[0], "one"), info.is_required(), choices, float in kinds))
    return tuple(sorted(found, key=lambda slot: (not slot.positional, not slot.required)))


def synopsis(command: type[Command], lang: Lang, *, flags: bool = False) -> str:
    name = command.usage.alias if lang == "fr" else command.usage.name
    shown = [slot for slot in slots(command) if flags or slot.positional or slot.required]
    return " ".join([name, *(slot.synopsis(lang) for slot in shown)])


def _kinds(annotation: Any) -> Iterator[Any]:
    """The containers, types and literal values in an annotation, outermost first."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner = inner[:1]
    elif origin not in (Union, UnionType, Literal):
        yield origin or annotation
    for each in inner:
        yield from _kinds(each)
