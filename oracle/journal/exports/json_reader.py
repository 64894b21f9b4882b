"""Reading a JSON object that is too large for memory: one member at a time, and a long list one item at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

CHUNK = 1 << 18
MAX_VALUE = 20_000_000  # characters; a turn takes a few thousand

_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()
_NUMBER_GOES_ON = re.compile(r"[\d.eE+-]*\Z")


class JsonReader:
    """Every method raises ValueError or RecursionError on what is not JSON."""

    def __init__(self, file: TextIO) -> None:
        self._file, self._text, self._at = file, "", 0

    def members(self) -> Iterator[str]:
        """The keys of the file's one object. After each, read its value with `value`, `items` or `skip`."""
        for _ in self._each("{", "}"):
            if not isinstance(key := self.value(), str):
                raise ValueError("a key must be a string")
            self._expect(":")
            yield key
        if self._peek():
            raise ValueError("text follows the object")

    def items(self) -> Iterator[Any]:
        for _ in self._each("[", "]"):
            yield self.value()

    def skip(self) -> None:
        for _ in self.items() if self._peek() == "[" else [self.value()]:
            pass

    def value(self) -> Any:
        self._peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError:
                if not self._read_more():
                    raise
            else:
                if not (_NUMBER_GOES_ON.match(self._text, end) and self._read_more()):
                    self._at = end
                    return value

    def _each(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        if self._peek() != closing:
            yield
            while self._peek() == ",":
                self._at += 1
                yield
        self._expect(closing)

    def _expect(self, sign: str) -> None:
        if self._peek() != sign:
            raise ValueError(f"expected {sign}")
        self._at += 1

    def _peek(self) -> str:
        """The next character that is not a space, or "" at the end of the file."""
        while True:
            spaces = _SPACE.match(self._text, self._at)
            self._at = spaces.end() if spaces else self._at
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _read_more(self) -> bool:
        """Doubles what is held, so that a long value is not parsed again many times."""
        held = len(self._text) - self._at
        if held > MAX_VALUE:
            raise ValueError("a value is too long")
        if more := self._file.read(max(CHUNK, held)):
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
