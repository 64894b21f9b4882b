"""A table as it was read from a file, before its ranges are checked."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from oracle.content.importers.ranges import Span
from oracle.core.errors import Refusal
from oracle.core.text import Phrase, printable
from oracle.notation.tables import Nested, is_dice

MAX_BYTES = 20_000_000
MAX_TABLES = 2_000
MAX_ROWS = 100_000
MAX_CELLS = 2_000_000
MAX_TEXT = 10_000
MAX_NAME = 80

Line = tuple[int, str]

# Until every table has its final name, a reference is `[[key|label]]`, or `[[?key|label]]` if it
# may be to something else than a table.
_REFERENCE = re.compile(r"\[\[([^\[\]|]{1,300})(?:\|([^\[\]]{0,300}))?\]\]")
_DICE = re.compile(
    r"(?:dice: ?)?(?<![\w'’])([0-9]{0,3}d(?:[0-9]{1,6}|%|f)(?:[-+][0-9d]{1,6}){0,3})(?!\w)", re.IGNORECASE
)
_SPACES = re.compile(r"(?:[ \t\n\u2028\u2029]|(?<!«)[\xa0\u202f](?![:;?!»%]))+")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\xad": ""})


@dataclass
class Entry:
    line: int  # in a JSON file, the row's position in the table
    text: str
    spans: list[Span] = field(default_factory=list)
    weight: Fraction | None = None
    then: tuple[Nested, ...] = ()
    cell: str = ""  # the range as written


@dataclass
class Draft:
    name: str = ""
    dice: str = ""
    entries: list[Entry] = field(default_factory=list)
    warnings: list[Phrase] = field(default_factory=list)
    source: str = ""
    licence: str = ""
    parent: str = ""
    keys: list[str] = field(default_factory=list)  # what other tables of the file call this one
    overlapping: bool = False  # the format means overlapping rows to be drawn together
    figures_last: bool = False  # unlabelled numbers come after the text, as weights usually do
    named_by_column: bool = False  # the name came from a column's heading, so a title above the table should replace it

    def title(self, lines: list[Line]) -> None:
        """Take the name and the dice from the lines above the rows, and report the others."""
        for number, text in lines:
            dice, name = split_dice(text)
            self.dice = dice or self.dice
            if name and self.name:
                self.warnings.append(ignored(number, text))
            self.name = self.name or name

    def link(self, names: Mapping[str, str]) -> None:
        def target(found: re.Match[str]) -> str:
            key, label = found.groups()
            if name := key if is_dice(key) else names.get(key.removeprefix("?")):
                return f"[[{name}]]"
            return label if label and key.startswith("?") else f"[[{tidy_name(label or key)}]]"

        for entry in self.entries:
            entry.text = _REFERENCE.sub(target, entry.text)
            entry.then = tuple(
                each._replace(table=names.get(each.table) or tidy_name(each.table)) for each in entry.then
            )


def split_dice(heading: str) -> tuple[str, str]:
    """`Troubles (d100)` is the dice `d100` and the name `Troubles`."""
    found = _DICE.search(heading[:300])
    if not found or not is_dice(found[1]):
        return "", heading.strip(" :*_`")
    rest = f"{heading[: found.start()].rstrip(' ([')} {heading[found.end() :].lstrip(' )]')}"
    return found[1], rest.strip(" :-–—,*_`")


def too_large() -> Refusal:
    return Refusal("importers.too_many_rows", rows=MAX_ROWS, tables=MAX_TABLES, cells=MAX_CELLS)


def ignored(number: int, text: str) -> Phrase:
    return Phrase("importers.ignored_line", line=number, text=excerpt(text))


def tidy(text: str) -> str:
    """One line of plain text. No-break spaces stay only beside the punctuation that French gives them."""
    plain = unicodedata.normalize("NFC", printable(text).translate(_LIGATURES))
    return _SPACES.sub(" ", plain).strip()


def tidy_name(name: str) -> str:
    """A name that can be typed in a command line and written between `[[` and `]]`."""
    plain = tidy(name[: MAX_NAME * 4]).translate(str.maketrans("[]|", "()/", '"'))
    plain = plain.lstrip("- ")[:MAX_NAME].strip()
    return f"Table {plain}" if is_dice(plain) else plain


def excerpt(text: str) -> str:
    return tidy(text[:60]) + "…" * (len(text) > 60)
