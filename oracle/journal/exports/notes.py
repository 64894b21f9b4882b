"""Writing each note only once in a JSON export, so that a program that reads or counts notes meets no duplicate.

A note stands in `entries`. Where the history would repeat it, it says `{note 12}` for the note of turn 12, or
`{note 12 0:5}` for that note's first five characters. A literal `{note` is written `{note}`.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from oracle.journal.exports.json_reader import MAX_VALUE

MAX_DEPTH = 60
_MENTION = re.compile(r"\{note(?: (\d{1,9})(?: (\d{1,9}):(\d{1,9}))?)?\}")


class Notes:
    def __init__(self) -> None:
        self._by_turn: dict[int, str] = {}
        self._turn_of: dict[str, int] = {}

    def collect(self, entry: dict[str, Any]) -> None:
        """Remember the note of one of the export's `entries`, if it has one."""
        notes = [line["text"] for line in entry["lines"] if line["tag"] == "note"]
        if notes:
            self._by_turn[entry["turn"]], self._turn_of[notes[-1]] = notes[-1], entry["turn"]

    def shortened(self, number: int, body: dict[str, Any]) -> Any:
        """A turn's body, with mentions in place of the notes."""
        turn = _reworded(body, self._shorten)
        if self._by_turn.get(number):
            turn["line"] = "".join(self._shorten_typed(body["line"], number))
        return turn

    def restored(self, body: Any) -> Any:
        """The reverse of `shortened`."""
        room = MAX_VALUE

        def note_for(mention: re.Match[str]) -> str:
            nonlocal room
            note = self._by_turn[int(mention[1])] if mention[1] else "{note"
            if mention[2]:
                note = note[int(mention[2]) : int(mention[3])]
            if (room := room - len(note)) < 0:
                raise ValueError("too long once the notes are put back")
            return note

        return _reworded(body, lambda said: _MENTION.sub(note_for, said) if "{note" in said else said)

    def _shorten(self, said: str) -> str:
        return f"{{note {self._turn_of[said]}}}" if said in self._turn_of else said.replace("{note", "{note}")

    def _shorten_typed(self, line: str, turn: int) -> Iterator[str]:
        """Quotes, flags or spacing may break a note up in the line that made it."""
        note, done = self._by_turn[turn], 0
        if note in line:
            yield from map(self._shorten, line.rpartition(note))
            return
        for word in re.finditer(r'[^\s"\\]+', note):
            if (at := line.find(word[0], done)) >= 0:
                yield f"{self._shorten(line[done:at])}{{note {turn} {word.start()}:{word.end()}}}"
                done = at + len(word[0])
        yield self._shorten(line[done:])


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
