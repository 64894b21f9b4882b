"""The schema of a model's reply to an Order. It has only flat, required strings, which even small models can fill."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, create_model, model_validator
from pydantic_core import PydanticCustomError

from oracle.core import topics
from oracle.core.names import fold
from oracle.core.text import Lang, printable, word
from oracle.engine.events import Order
from oracle.narrator.guard import Expectation, check
from oracle.narrator.providers import Message

LONGEST_NAME = 80
LONGEST_TEXT = 400
FIELDS_AT_ONCE = 24  # a longer schema would crowd a 4k context
_WORD = re.compile(r"\w+")
_SAME = 0.85  # two texts that share this fraction of their words count as duplicates

Fields = Sequence[tuple[str, str]]


def batches(order: Order) -> Iterator[Fields]:
    for start in range(0, len(order.fields), FIELDS_AT_ONCE):
        yield order.fields[start : start + FIELDS_AT_ONCE]


def legend(fields: Fields) -> list[tuple[list[str], str]]:
    """The instructions for the fields. Fields that differ only by a number share one instruction."""
    groups: dict[str, list[tuple[str, str]]] = {}
    for key, wish in fields:
        groups.setdefault(re.sub(r"\d+", "N", wish), []).append((key, wish))
    return [
        ([key for key, _ in group], general if len(group) > 1 else group[0][1]) for general, group in groups.items()
    ]


def example(lang: Lang) -> list[Message]:
    """A sample request and reply. A small model copies a schema that it is shown, but follows an example."""
    asked, answered = (word(f"narrator.example.{part}", lang) for part in ("asked", "answered"))
    return [{"role": "user", "content": asked}, {"role": "assistant", "content": answered}]


def shape(fields: Fields, lang: Lang, excluded: Sequence[str], written: Mapping[str, str]) -> type[BaseModel]:
    """The pydantic model of the reply, to be dumped by alias.

    A field with `name` in its key holds a name, and any other a sentence or two.
    """

    def distinct(self: BaseModel) -> BaseModel:
        earlier = dict(written)
        for key, text in self.model_dump(by_alias=True).items():
            if twin := next((each for each in earlier if _alike(text, earlier[each])), None):
                raise _unfit("repeated", lang, field=key, twin=twin)
            earlier[key] = text
        return self

    declared: dict[str, Any] = {}
    for at, (key, wish) in enumerate(fields):
        is_name = "name" in key.split("_")
        bounds = Field(alias=key, description=wish, min_length=2, max_length=LONGEST_NAME if is_name else LONGEST_TEXT)
        fit = partial(_fit, wish=wish, is_name=is_name, lang=lang, excluded=excluded)
        declared[f"field_{at}"] = Annotated[str, bounds, AfterValidator(fit)]
    validators: dict[str, Any] = {"distinct": model_validator(mode="after")(distinct)}
    return create_model("Invention", __validators__=validators, **declared)


def _fit(given: str, *, wish: str, is_name: bool, lang: Lang, excluded: Sequence[str]) -> str:
    text = " ".join(printable(given).split())
    text = text.strip(' .,;:"«»“”*') if is_name else text
    if len(given) == (LONGEST_NAME if is_name else LONGEST_TEXT) and not given.endswith((".", "!", "?")):
        raise _unfit("too_long", lang)  # a text of exactly the maximum length was probably cut by the server
    if not re.search(r"[^\W\d_]{2}", text) or _alike(text, wish) or (len(text) > 25 and fold(text) in fold(wish)):
        raise _unfit("unwritten", lang)
    if len(text) > 12 and fold(text) in fold(word("narrator.example.answered", lang)):
        raise _unfit("unwritten", lang)
    if topic := topics.mentions(text, excluded, lang):
        raise _unfit("topic", lang, topic=topic)
    fault = check(text, Expectation(lang))
    if fault and fault.kind in ("language", "leak", "mechanics"):
        raise _unfit(fault.kind, lang)
    return text


def _alike(one: str, other: str) -> bool:
    first, second = (set(_WORD.findall(fold(text))) for text in (one, other))
    return len(first & second) > _SAME * len(first | second)


def _unfit(why: str, lang: Lang, **args: object) -> PydanticCustomError:
    return PydanticCustomError("unfit", "{why}", {"why": word(f"narrator.unfit.{why}", lang, **args)})
