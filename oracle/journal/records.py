"""A turn as the journal keeps it."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from hashlib import blake2b
from typing import Any, Literal

from oracle import bundled
from oracle.core.audience import sees
from oracle.core.errors import Refusal
from oracle.core.patch import Patch
from oracle.engine.events import Event

VERSION = 1  # of a turn's body

Kind = Literal["start", "play", "undo", "redo", "rename"]


def dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


@dataclass
class Record:
    number: int
    kind: Kind
    patch: Patch
    line: str = ""  # as typed, so it may hold secrets
    target: int | None = None  # the turn that an undo or a redo names
    redo: int | None = None  # the undo that a redo would now reverse
    events: list[Event] = field(default_factory=list)
    dice: list[Any] = field(default_factory=list)  # for each roll: purpose, sides, faces, whether typed in
    fields: dict[str, Any] = field(default_factory=dict)
    brief: dict[str, Any] | None = None

    def seen_by(self, audience: str) -> list[Event]:
        return [event for event in self.events if event.fact and sees(audience, event.audience)]

    def body(self) -> str:
        events = [event.stored() for event in self.events]
        return dumps({**vars(self), "events": events, "version": VERSION})

    @classmethod
    def from_body(cls, number: int, body: str | bytes) -> "Record":
        try:
            stored = json.loads(unpacked(number, body))
            if stored.pop("version") > VERSION:
                raise Refusal("journal.newer_turn", number=number)
            return cls(**{**stored, "events": [Event(*event) for event in stored["events"]]})
        except (ValueError, TypeError, KeyError, AttributeError):
            raise Refusal("journal.damaged_turn", number=number) from None


@cache
def _phrases() -> bytes:
    """What most turns repeat, which a compressed turn only points to. Saves need the file, so it never changes."""
    return bundled.read("journal-phrases.txt").encode()


def packed(body: str) -> bytes:
    packer = zlib.compressobj(zdict=_phrases())
    return packer.compress(body.encode()) + packer.flush()


def unpacked(number: int, stored: str | bytes) -> str:
    """A turn's JSON, from what its `body` column holds: compressed bytes, or the plain text of format 1."""
    try:
        if isinstance(stored, str):
            return stored
        unpacker = zlib.decompressobj(zdict=_phrases())
        body = unpacker.decompress(stored)
        if not unpacker.eof:
            raise ValueError("it is cut short")
        return body.decode()
    except (zlib.error, TypeError, ValueError):
        raise Refusal("journal.damaged_turn", number=number) from None


def digest(previous: str, body: str) -> str:
    """Given the previous turn's digest, the result covers this turn and all those before it."""
    return blake2b((previous + body).encode(), digest_size=12).hexdigest()


@dataclass(frozen=True)
class Narration:
    text: str
    source: Literal["model", "tables", "user"]


def told_digest(narrations: Iterable[Narration], previous: str = "") -> str:
    """One digest for all the narrations of a turn, in order. It is empty for a turn that has none."""
    for narration in narrations:
        previous = digest(previous, f"{narration.source}:{narration.text}")
    return previous


@dataclass(frozen=True)
class Passage:
    """A turn as one audience may read it."""

    turn: int
    events: list[Event]
    narration: Narration | None

    @property
    def text(self) -> str:
        return "\n".join([event.text for event in self.events] + ([self.narration.text] if self.narration else []))
