"""Results for people, or as JSON. Text is never markup here, and never holds a control character."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from oracle.core.audience import GM
from oracle.core.errors import Refusal
from oracle.core.text import Lang, printable, word

if TYPE_CHECKING:
    from oracle.api.result import Result

_STYLES = {
    "scene": "1",
    "action": "1",
    "question": "1",
    "result": "1;33",
    "roll": "33",
    "prose": "36",
    "secret": "35",
    "change": "32",
    "hint": "2",
}
_WIDEST = 100


class Screen:
    def __init__(self, *, as_json: bool) -> None:
        self.as_json = as_json
        self.typed = False  # the player's own words are on the screen already, so they are not repeated
        self._terminal = sys.stdout.isatty()
        self._colour = self._terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self._column: int | None = None  # where the prose has got to, while some is being written

    def mechanics(self, result: Result) -> None:
        if self.as_json:
            return
        for event in result.events:
            if event.fact and event.audience == GM:
                self.line(word("cli.secret", result.lang, text=event.text), "secret")
            elif event.tag != "option" and not event.is_change and not (self.typed and event.name == "plain.declared"):
                self.line(event.text, event.tag)
        if "document" in result.fields:
            print(printable(result.fields["document"]).rstrip("\n"))
        sys.stdout.flush()

    def document(self, result: Result, pieces: Iterable[str]) -> None:
        """Print a result whose field `document` is too long to hold in memory."""
        if not self.as_json:
            sys.stdout.writelines(map(printable, pieces))
        else:
            before, _, after = _json({**result.fields, "document": "", **result.json()}).partition('"document": ""')
            sys.stdout.write(f'{before}"document": "')
            sys.stdout.writelines(_json(piece)[1:-1] for piece in pieces)
            sys.stdout.write(f'"{after}\n')
        sys.stdout.flush()

    def prose(self, text: str) -> None:
        if self.as_json:
            return
        column, pieces = self._column or 0, []
        for piece in re.findall(r"\n|[^\S\n]*(?:« )?\S+(?: [»:;?!]\S*)*|[^\S\n]+", printable(text)):
            if piece == "\n" or (self._terminal and piece[0] == " " and column + len(piece) > self._width()):
                pieces.append("\n")
                column, piece = 0, piece.lstrip()
            pieces.append(piece)
            column += len(piece)
        self._column = column
        print(self._styled("".join(pieces), "prose"), end="", flush=True)

    def finish(self, result: Result, translate: Callable[[str], str], *, hints: bool, numbered: bool = False) -> None:
        if self.as_json:
            self._print_json(result.json())
            return
        self._end_prose()
        for notice in result.notices:
            print(printable(notice), file=sys.stderr)
        for event in result.events:
            if event.is_change and event.audience != GM:
                self.line(f"  · {event.text}", "change")
        for event in result.events:
            if event.tag == "option":
                self.line(event.text)
        if result.pending:
            self.line(result.pending["question"], "question")
            for number, option in enumerate(result.pending["options"], 1):
                self.line(f"  {number}. {option['text']}")
        if hints and result.next:
            self._moves([translate(line) for line in result.next], numbered=numbered)
        sys.stdout.flush()

    def refuse(self, refusal: Refusal, lang: Lang, where: str = "") -> None:
        self._end_prose()
        message = " ".join(printable(refusal.message(lang)).split())
        print(where + message, file=sys.stderr, flush=True)
        if self.as_json:
            self._print_json({"error": {"code": refusal.code, "message": message}})

    def line(self, text: str, style: str = "") -> None:
        text = printable(text)
        if self._terminal and style != "art" and len(text) > self._width():
            from textwrap import fill

            text = "\n".join(
                fill(part, self._width(), subsequent_indent="  ", break_on_hyphens=False) for part in text.split("\n")
            )
        print(self._styled(text, style))

    def _moves(self, moves: list[str], *, numbered: bool) -> None:
        """As many to a row as fit, and none cut in two."""
        rows, width = ["→"], self._width() if self._terminal else _WIDEST
        for number, move in enumerate(moves, 1):
            shown = f"[{number}] {move}" if numbered else move
            if number == 1:
                rows[0] += f" {shown}"
            elif len(rows[-1]) + len(shown) + 3 <= width:
                rows[-1] += f"   {shown}" if numbered else f" · {shown}"
            else:
                rows.append(f"  {shown}")
        for row in rows:
            self.line(row, "hint")

    def _end_prose(self) -> None:
        if self._column is not None:
            print()
        self._column = None

    def _width(self) -> int:
        return min((os.get_terminal_size().columns or 80) - 1, _WIDEST)

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self._colour and style in _STYLES else text

    def _print_json(self, value: object) -> None:
        print(_json(value), flush=True)


def _json(value: object) -> str:
    # Terminals obey these characters and some readers break lines at them, so they are escaped too.
    text = json.dumps(value, ensure_ascii=False)
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda sign: f"\\u{ord(sign[0]):04x}", text)
