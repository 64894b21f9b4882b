"""JSON: the story for other programs and, with the secrets, the history from which `import` rebuilds a campaign.

A turn's body is carried as a string. Its digest covers the order of keys and the spelling of numbers, which another
program would be free to change in an object.
"""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from oracle.api.result import line_json
from oracle.core.errors import Refusal
from oracle.core.model import Model
from oracle.engine.events import Tag
from oracle.engine.state import Brief
from oracle.journal.exports.book import Book
from oracle.journal.exports.json_reader import MAX_VALUE, JsonReader
from oracle.journal.exports.notes import Notes
from oracle.journal.history import StoredTurn
from oracle.journal.records import Kind, Narration, dumps, told_digest

FORMAT = "oracle-campaign"
VERSION = 2  # version 1 has no keyed rows, and no digest of its narrations
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_MALFORMED = (ValueError, TypeError, LookupError, RecursionError)


def write(book: Book, history: Iterable[StoredTurn] | None = None) -> Iterator[str]:
    notes = Notes()
    # Pins and their panel would repeat the notes.
    view = {key: value for key, value in book.view.items() if key not in ("pins", "panels")}
    yield "{\n"
    for key, value in {"format": FORMAT, "version": VERSION, **view}.items():
        yield f"{_json(key)}:{_json(value)},\n"
    yield from _list("entries", _entries(book, notes))
    if history is not None:
        yield ",\n"
        yield from _list("history", _history(history, notes))
    yield "\n}\n"


def _json(value: object) -> str:
    return _UNPRINTABLE.sub(lambda sign: f"\\u{ord(sign[0]):04x}", dumps(value))


def _list(key: str, items: Iterable[object]) -> Iterator[str]:
    yield f'"{key}":[\n'
    for at, item in enumerate(items):
        yield (",\n" if at else "") + _json(item)
    yield "\n]"


def _entries(book: Book, notes: Notes) -> Iterator[dict[str, Any]]:
    for passage in book.passages():
        lines = [line_json(event) for event in passage.events]
        entry = {"turn": passage.turn, "lines": lines, "narration": passage.narration and vars(passage.narration)}
        notes.collect(entry)
        yield entry


def _history(history: Iterable[StoredTurn], notes: Notes) -> Iterator[dict[str, Any]]:
    for number, turn in enumerate(history):
        body = dumps(notes.shortened(number, json.loads(turn.body)))
        narrations = [vars(each) for each in turn.narrations]
        yield {**vars(turn), "body": body, "narrations": narrations, "told": told_digest(turn.narrations)}


class Archive:
    """An export on disk. Its keys may come in any order, so it is read twice: once now, and once for its turns."""

    def __init__(self, path: Path, typed: str) -> None:
        self._path, self._typed = path, typed
        self._encoding = "utf-8-sig"
        self._notes = Notes()
        self._bad_entries = False
        try:
            try:
                found = self._survey()
            except UnicodeDecodeError:  # a Windows shell or editor has saved it in its own way
                with path.open("rb") as file:
                    self._encoding = "utf-16" if file.read(2) in (codecs.BOM_LE, codecs.BOM_BE) else "cp1252"
                found = self._survey()
            if found["format"] != FORMAT:
                raise ValueError(found["format"])
            newer = found["version"] > VERSION
        except _MALFORMED:
            raise Refusal("commands.exports.not_an_export", file=typed) from None
        if newer:
            raise Refusal("journal.newer_format", file=typed, version=found["version"], known=VERSION)
        if "history" not in found:
            raise Refusal("commands.exports.no_history", file=typed)
        setup = found.get("campaign")
        self.title = str(setup.get("name", "")) if isinstance(setup, dict) else ""

    def turns(self) -> Iterator[StoredTurn]:
        """Well-formed turns. Whether each follows from those before is for `history.Replay` to say."""
        number, requests = 0, set[str | None]()
        try:
            if self._bad_entries:
                raise ValueError("the notes cannot be read")
            for item in self._history():
                turn = self._turn(_Stored.model_validate(item))
                if turn.request_id is not None and turn.request_id in requests:
                    raise ValueError("a request answered twice")
                requests.add(turn.request_id)
                yield turn
                number += 1
        except _MALFORMED:
            raise Refusal("commands.exports.damaged", file=self._typed, number=number) from None

    @contextmanager
    def _reader(self) -> Iterator[JsonReader]:
        try:
            with self._path.open(encoding=self._encoding, newline="") as file:
                yield JsonReader(file)
        except OSError:
            raise Refusal("commands.files.unreadable", file=self._typed) from None

    def _survey(self) -> dict[str, Any]:
        """Collect the notes, and give the members that say what the file is."""
        found: dict[str, Any] = {}
        with self._reader() as reader:
            for key in reader.members():
                if key == "entries":
                    for entry in reader.items():
                        try:
                            self._notes.collect(entry)
                        except _MALFORMED:
                            self._bad_entries = True
                elif key in ("format", "version", "campaign"):
                    found[key] = reader.value()
                else:
                    reader.skip()
                    if key == "history":
                        found[key] = True
        return found

    def _history(self) -> Iterator[Any]:
        with self._reader() as reader:
            for key in reader.members():
                if key == "history":
                    yield from reader.items()
                    return
                reader.skip()

    def _turn(self, stored: "_Stored") -> StoredTurn:
        restored = self._notes.restored(json.loads(stored.body))
        body = json.dumps(restored, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
        for _, sides, faces, _ in _Body.model_validate_json(body, strict=True).dice:
            if not all(1 <= face <= sides for face in faces):
                raise ValueError("an impossible face")
        narrations = [Narration(narration.text, narration.source) for narration in stored.narrations]
        if stored.told not in (None, told_digest(narrations)):
            raise ValueError("a narration was edited")
        return StoredTurn(body, stored.digest, stored.at, stored.request_id, narrations)


_Count = Annotated[int, Field(ge=0, lt=2**53)]
_Said = Annotated[str, Field(max_length=MAX_VALUE)]


class _Told(Model):
    text: _Said
    source: Literal["model", "tables", "user"]


class _Stored(Model):
    body: str
    digest: str
    at: _Count
    request_id: _Said | None
    narrations: list[_Told]
    told: str | None = None  # the digest of the narrations, which version 1 lacks


class _Face(Model):
    value: int
    sides: int
    mark: str | None


class _Body(Model):
    version: int
    number: _Count
    kind: Kind
    patch: list[list[Any]]
    line: _Said
    target: _Count | None
    redo: _Count | None
    events: list[tuple[str, _Said, str, Tag, bool, list[_Face]]]
    dice: list[tuple[str, _Count, list[int], bool]]
    fields: dict[str, Any]
    brief: Brief | None
