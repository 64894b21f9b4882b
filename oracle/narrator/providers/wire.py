"""What both protocols have in common: messages in; text, a finish and a token count out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypedDict

from oracle.narrator.settings import Settings

Json = dict[str, Any]
Finish = Literal["stop", "length", "cut"]  # `cut`: the reply ended without saying why


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Usage:
    """Tokens. `prompt` includes `cached`; `estimated` means that some were not reported."""

    prompt: int = 0
    completion: int = 0
    cached: int = 0
    estimated: bool = False

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.prompt + other.prompt,
            self.completion + other.completion,
            self.cached + other.cached,
            self.estimated or other.estimated,
        )


@dataclass(frozen=True)
class Reply:
    text: str
    finish: Finish
    usage: Usage


@dataclass
class Progress:
    """What a reply has said about itself so far."""

    finish: Finish = "cut"
    usage: Usage | None = None
    refused: bool = False
    ended: bool = False
    characters: int = 0


class Dialect(Protocol):
    """The functions that each protocol provides. chat.py and messages.py implement them."""

    PATH: str

    def headers(self, key: str | None) -> dict[str, str]: ...

    def body(self, settings: Settings, messages: Sequence[Message], limit: int | None, stream: bool) -> Json: ...

    def bound_to(self, settings: Settings, name: str, schema: Json) -> Json:
        """The request fields that make the provider enforce `schema`."""

    def read(self, payload: object, progress: Progress) -> str:
        """The text of one event, or of a whole reply. The rest goes into `progress`."""
