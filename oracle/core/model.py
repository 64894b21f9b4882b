"""The base class of everything that is stored or typed in, and readable messages for validation errors."""

import unicodedata
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError
from pydantic_core import PydanticCustomError

from oracle.core.text import Phrase, printable

MAX_NAME = 200
MAX_TEXT = 20_000


class Model(BaseModel):
    # Each model is built on first use, so that start-up pays only for those that a command needs.
    model_config = ConfigDict(extra="forbid", defer_build=True, allow_inf_nan=False)


def _tidy(text: str) -> str:
    tidied = unicodedata.normalize("NFC", printable(text)).strip()
    if not tidied:
        raise PydanticCustomError("string_too_short", "The text is empty")
    return tidied


@lru_cache(maxsize=4096)  # every name of the state passes here each time that it is loaded
def _one_line(text: str) -> str:
    return " ".join(_tidy(text).split())


Name = Annotated[str, StringConstraints(max_length=MAX_NAME), AfterValidator(_one_line)]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT), AfterValidator(_tidy)]

_FAULTS = {
    "missing": "missing",
    "extra_forbidden": "unknown",
    "greater_than_equal": "at_least",
    "greater_than": "above",
    "less_than_equal": "at_most",
    "string_too_long": "too_long",
    "string_too_short": "empty",
    "too_long": "too_many",
    "too_short": "too_few",
    "literal_error": "choice",
}
_KINDS = ("int", "float", "bool", "string", "list", "dict")


def first_fault(error: ValidationError) -> tuple[tuple[str | int, ...], Phrase]:
    """Where the first validation error is, and how to fix it.

    A misspelt field is reported first, since it is the cause of the field that seems to be missing.
    """
    fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    given = str(fault["input"])[:40]
    if "." in fault["type"]:  # raised by one of our validators, whose error type is a key of rules/text/
        return fault["loc"], Phrase(fault["type"], given=given)
    kind = fault["type"].partition("_")[0].replace("model", "dict").replace("tuple", "list")
    key = _FAULTS.get(fault["type"]) or (kind if kind in _KINDS else "wrong")
    context = dict(fault.get("ctx", {}))
    if key == "choice":
        context["expected"] = context["expected"].replace("'", "").replace(" or ", ", ")
    return fault["loc"], Phrase(f"core.faults.{key}", given=given, **context)
