"""JSON: the story for other programs and, with the secrets, the history that `import` rebuilds a campaign from.

A note stands once, in `entries`. Where the history repeats it, it says `{note 12}` for the note of turn 12,
or `{note 12 0:5}` for its first five characters.
A turn's body is carried as a string: its digest covers the order of keys and the spelling of numbers, which another
program is free to change in an object.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from oracle.api.result import line_json
from oracle.core.errors import Refusal
from oracle.core.model import Model
from oracle.engine.events import Tag
from oracle.engine.state import Brief
from oracle.journal.exports.book import Book
from oracle.journal.history import Row
from oracle.journal.records import VERSION, Kind, Narration, dumps

FORMAT = "oracle-campaign"
MAX_BYTES = 300_000_000  # 20,000 turns take about 50 MB
MAX_DEPTH = 60
_MENTION = re.compile(r"\{note(?: (\d{1,9})(?: (\d{1,9}):(\d{1,9}))?)?\}")
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def write(book: Book, history: Iterable[Row] | None = None) -> str:
    entries = [
        {
            "turn": passage.turn,
            "lines": [line_json(event) for event in passage.events],
            "narration": passage.narration and vars(passage.narration),
        }
        for passage in book.passages
    ]
    # Pins and their panel would repeat the notes.
    standing = {key: value for key, value in book.view.items() if key not in ("pins", "panels")}
    parts = [
        f"{dumps(key)}:{dumps(value)}" for key, value in {"format": FORMAT, "version": VERSION, **standing}.items()
    ]
    parts.append(f'"entries":{_listed(entries)}')
    if history is not None:
        parts.append(f'"history":{_listed(_packed(history, _notes(entries)))}')
    return _UNPRINTABLE.sub(lambda sign: f"\\u{ord(sign[0]):04x}", "{\n" + ",\n".join(parts) + "\n}\n")


def read(content: str, file: str) -> list[Row]:
    """The rows, well formed. Whether each follows from those before is for `history.Replay` to say."""
    try:
        document = json.loads(content)
        if document["format"] != FORMAT:
            raise ValueError(document["format"])
        newer, version = document["version"] > VERSION, document["version"]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Refusal("tools.exports.not_an_export", file=file) from None
    if newer:
        raise Refusal("journal.newer_format", file=file, version=version, known=VERSION)
    if "history" not in document:
        raise Refusal("tools.exports.no_history", file=file)
    rows: list[Row] = []
    try:
        rows += _unpacked(document["history"], _notes(document["entries"]))
    except (ValueError, TypeError, LookupError, RecursionError):
        raise Refusal("tools.exports.damaged", file=file, number=len(rows)) from None
    return rows


def _listed(items: Iterable[object]) -> str:
    return "[\n" + ",\n".join(map(dumps, items)) + "\n]"


def _notes(entries: list[dict[str, Any]]) -> dict[int, str]:
    return {entry["turn"]: line["text"] for entry in entries for line in entry["lines"] if line["tag"] == "note"}


def _reworded(value: Any, change: Callable[[str], str], depth: int = 0) -> Any:
    if isinstance(value, str):
        return change(value)
    if depth > MAX_DEPTH:
        raise ValueError("nested too deep")
    if isinstance(value, list):
        return [_reworded(each, change, depth + 1) for each in value]
    if isinstance(value, dict):
        return {key: _reworded(each, change, depth + 1) for key, each in value.items()}
    return value


def _packed(history: Iterable[Row], notes: dict[int, str]) -> Iterator[dict[str, Any]]:
    turns = {note: turn for turn, note in notes.items()}

    def shorten(said: str) -> str:
        return f"{{note {turns[said]}}}" if said in turns else said.replace("{note", "{note}")

    def typed(line: str, turn: int) -> Iterator[str]:
        """Quotes, flags or spacing may break a note up in the line that made it."""
        note, done = notes[turn], 0
        if note in line:
            yield from map(shorten, line.rpartition(note))
            return
        for word in re.finditer(r'[^\s"\\]+', note):
            if (at := line.find(word[0], done)) >= 0:
                yield f"{shorten(line[done:at])}{{note {turn} {word.start()}:{word.end()}}}"
                done = at + len(word[0])
        yield shorten(line[done:])

    for number, row in enumerate(history):
        stored = json.loads(row.body)
        turn = _reworded(stored, shorten)
        if notes.get(number):
            turn["line"] = "".join(typed(stored["line"], number))
        yield {**vars(row), "body": dumps(turn), "narrations": [vars(each) for each in row.narrations]}


def _unpacked(history: list[Any], notes: dict[int, str]) -> Iterator[Row]:
    room, requests = MAX_BYTES, set[str | None]()

    def mentioned(mention: re.Match[str]) -> str:
        nonlocal room
        note = notes[int(mention[1])] if mention[1] else "{note"
        if mention[2]:
            note = note[int(mention[2]) : int(mention[3])]
        if (room := room - len(note)) < 0:
            raise ValueError("too long once the notes are put back")
        return note

    for each in history:
        stored = _Row.model_validate(each)
        if stored.request_id is not None and stored.request_id in requests:
            raise ValueError("a request answered twice")
        requests.add(stored.request_id)
        turn = _reworded(json.loads(stored.body), lambda said: _MENTION.sub(mentioned, said))
        body = json.dumps(turn, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
        for _, sides, faces, _ in _Turn.model_validate_json(body, strict=True).dice:
            if not all(1 <= face <= sides for face in faces):
                raise ValueError("an impossible face")
        told = [Narration(narration.text, narration.source) for narration in stored.narrations]
        yield Row(body, stored.digest, stored.at, stored.request_id, told)


_Count = Annotated[int, Field(ge=0, lt=2**53)]
_Said = Annotated[str, Field(max_length=1_000_000)]


class _Told(Model):
    text: _Said
    source: Literal["model", "tables", "user"]


class _Row(Model):
    body: str
    digest: str
    at: _Count
    request_id: _Said | None
    narrations: list[_Told]


class _Face(Model):
    value: int
    sides: int
    mark: str | None


class _Turn(Model):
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
