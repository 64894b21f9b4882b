"""Markdown notes: pipe tables and lists, named by the heading above them."""

import re
from itertools import groupby

from oracle.content.importers import grid, pasted, ranges, sheets
from oracle.content.importers.draft import MAX_TABLES, Draft, Line, ignored, split_dice, too_large
from oracle.content.importers.markup import from_markdown
from oracle.core.text import Phrase

_HEADING = re.compile(r"#{1,6} +(\S.*)")
_RULE = re.compile(r"\|? *+:?-++:? *+(?:\| *+:?-++:? *+)*+\|?")
_BLOCK_ID = re.compile(r"\^[\w-]+")
_PROPERTY = re.compile(r"(source|licen[sc]e|title) *: *(.+)", re.IGNORECASE)


def recognises(lines: list[Line]) -> bool:
    texts = (_unquoted(text) for _, text in lines)
    return lines[0][1].strip() == "---" or any(_HEADING.match(text) or _is_rule(text) for text in texts)


def read(lines: list[Line], warnings: list[Phrase]) -> list[Draft]:
    properties, lines = _front_matter([(number, _unquoted(text)) for number, text in lines])
    sections: list[tuple[str, list[Line]]] = [(properties.get("title", ""), [])]
    for number, text in lines:
        if heading := _HEADING.match(text):
            sections.append((from_markdown(heading[1].rstrip("# ")), []))
        elif not text.startswith("```") and text not in ("---", "***"):
            sections[-1][1].append((number, text))
    if len(sections) > 10 * MAX_TABLES:
        raise too_large()
    structured = any(_is_rule(text) or _is_item(text) for _, text in lines)
    drafts = []
    for title, body in sections:
        dice, name = split_dice(title)
        found = _section(body, warnings) if structured else sheets.read(body) if body else []
        for draft in found:
            if name and (not draft.name or (draft.named_by_column and len(found) == 1)):
                draft.name = name
            draft.dice, draft.parent = draft.dice or dice, name or draft.parent
            draft.source = properties.get("source", "")
            draft.licence = properties.get("licence") or properties.get("license", "")
        drafts += found
    return drafts


def _unquoted(text: str) -> str:
    """Remove the quote marks at the start of lines, since tables are often put in a callout."""
    return text.strip().removeprefix("> ")


def _is_rule(text: str) -> bool:
    return "|" in text and bool(_RULE.fullmatch(text))


def _is_item(text: str) -> bool:
    return bool(pasted.BULLET.match(text) or re.match(r"[0-9]{1,4}[.)] ", text))


def _front_matter(lines: list[Line]) -> tuple[dict[str, str], list[Line]]:
    fences = [at for at, (_, text) in enumerate(lines[:200]) if text == "---"]
    if len(fences) < 2 or any(text for _, text in lines[: fences[0]]):
        return {}, lines
    found = (_PROPERTY.fullmatch(text) for _, text in lines[: fences[1]])
    return {each[1].lower(): each[2].strip("\"'") for each in found if each}, lines[fences[1] + 1 :]


def _section(body: list[Line], warnings: list[Phrase]) -> list[Draft]:
    drafts: list[Draft] = []
    for kind, run in _runs(body):
        if kind == "table":
            drafts += grid.read([(number, _cells(text)) for number, text in run if not _is_rule(text)])
        elif kind == "list":
            drafts += pasted.read([(number, from_markdown(text)) for number, text in run])
        elif kind == "id" and drafts:
            drafts[-1].keys.append(run[0][1])
        elif kind == "prose":
            warnings += [ignored(number, text) for number, text in run]
    return drafts


def _runs(body: list[Line]) -> list[tuple[str, list[Line]]]:
    """Group the lines into tables, lists, block ids and prose.

    Blank lines do not end a group: a table ends at the next header.
    """
    filled = [line for line in body if line[1]]
    piped = any(_is_rule(text) for _, text in filled)
    kinds: list[tuple[str, int]] = []
    tables = 0
    for at, (number, text) in enumerate(filled):
        tables += at + 1 < len(filled) and _is_rule(filled[at + 1][1])
        wrapped = at and kinds[-1][0] == "list" and filled[at - 1][0] == number - 1
        if text.startswith("|") or (piped and "|" in text and not _is_item(text)):
            kinds.append(("table", tables))
        elif _BLOCK_ID.fullmatch(text):
            kinds.append(("id", at))
        else:
            kinds.append(("list" if _is_item(text) or ranges.leading(text) or wrapped else "prose", 0))
    runs = groupby(zip(kinds, filled, strict=True), key=lambda each: each[0])
    return [(kind, [line for _, line in run]) for (kind, _), run in runs]


def _cells(text: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|(?![^\[\]]{0,200}\]\])", text.removeprefix("|"), maxsplit=grid.MAX_COLUMNS)
    return [from_markdown(cell.strip().replace("\\|", "|")).strip() for cell in cells]
