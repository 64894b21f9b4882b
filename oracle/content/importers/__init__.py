"""Importing random tables from other formats. It takes a file's bytes, and returns tables and warnings."""

import re
from collections import Counter
from typing import NamedTuple

from oracle.content.importers import documents, markdown, sheets
from oracle.content.importers.build import build
from oracle.content.importers.decoding import decode
from oracle.content.importers.draft import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_ROWS,
    MAX_TABLES,
    MAX_TEXT,
    Draft,
    tidy_name,
    too_large,
)
from oracle.core.errors import Refusal
from oracle.core.names import fold
from oracle.core.text import Phrase
from oracle.notation.tables import Table, renamed

__all__ = ["MAX_BYTES", "Imported", "read"]

# A code fence or comment lines may come first, when it was copied from a page.
_JSON = re.compile(r'\s*+(?:(?:```|//)[^\n]*+\s*+)*+(?=\{\s*["}]|\[\s*[{"\]])')


class Imported(NamedTuple):
    tables: list[Table]
    warnings: list[Phrase]


def read(data: bytes, filename: str = "", name: str = "") -> Imported:
    """Read a file in any known format, which is recognised from its content.

    `name` names the table, or is a prefix if there are several. A faulty table is left out with a warning. If every
    table is faulty, the file is refused.
    """
    if len(data) > MAX_BYTES:
        raise Refusal("importers.file_too_large", most=MAX_BYTES // 1_000_000)
    warnings: list[Phrase] = []
    drafts = _drafts(decode(data, warnings), warnings)
    if len(drafts) > MAX_TABLES or sum(len(draft.entries) for draft in drafts) > MAX_ROWS:
        raise too_large()
    _name(drafts, tidy_name(filename.rpartition(".")[0] or filename) or "Table")
    tables, faults = [], []
    for draft in drafts:
        noted: list[Phrase] = []
        try:
            tables.append(build(draft, noted))
        except Refusal as fault:
            faults.append(fault)
            noted = [Phrase("importers.left_out", fault=fault.phrase)]
        if len(drafts) > 1:
            noted = [Phrase("importers.in_table", name=draft.name, warning=each) for each in noted]
        warnings += noted
    if not tables:
        raise faults[0] if faults else Refusal("importers.no_table")
    if name := tidy_name(name):
        names = {fold(each.name): f"{name} / {each.name}" if len(drafts) > 1 else name for each in tables}
        tables = [renamed(table, names) for table in tables]
    return Imported([table._replace(source=table.source or tidy_name(filename)) for table in tables], warnings)


def _drafts(text: str, warnings: list[Phrase]) -> list[Draft]:
    if max(map(text.count, ",;|\t[{")) > MAX_CELLS:
        raise too_large()
    if start := _JSON.match(text):
        return documents.read(text.rstrip().removesuffix("```"), start.end())
    if text.count("\n") > 2 * MAX_ROWS:
        raise too_large()
    lines = list(enumerate(text.split("\n"), 1))
    for number, line in lines:
        if len(line) > 10 * MAX_TEXT:
            raise Refusal("importers.row_too_long", line=number, most=MAX_TEXT)
    if markdown.recognises(lines):
        return markdown.read(lines, warnings)
    return sheets.read(lines)


def _name(drafts: list[Draft], default: str) -> None:
    """Make the tables' names unique, by adding their collection's name or a number.

    Then resolve references to those names.
    """
    counts = Counter(fold(tidy_name(draft.name)) for draft in drafts)
    taken: set[str] = set()
    for draft in drafts:
        base = tidy_name(draft.name)
        if draft.parent and counts[fold(base)] > 1:
            base = tidy_name(f"{draft.parent} / {base}")
        base = draft.name = base or default
        number = 1
        while fold(draft.name) in taken:
            number += 1
            draft.name = f"{base} {number}"
        taken.add(fold(draft.name))
    names = {key: draft.name for draft in drafts for key in draft.keys}
    for draft in drafts:
        draft.link(names)
