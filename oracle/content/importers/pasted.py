"""Lines of text: rows that start with their range, as pasted from a book, or a plain or weighted list."""

import re
from itertools import pairwise

from oracle.content.importers import grid, ranges
from oracle.content.importers.draft import MAX_TEXT, Draft, Entry, Line, excerpt, ignored, split_dice
from oracle.core.errors import Refusal
from oracle.core.text import Phrase

BULLET = re.compile(r"[-*+•·◦▪–—] (?:\[[ x]\] )?")
_W = r"([0-9]{1,9}(?:[.,][0-9]{1,6})?)"
_WEIGHT_BEFORE = re.compile(rf"(?:{_W}\s?[x×%]|[x×]{_W})\s?:?\s(?!de |of )")
_WEIGHT_AFTER = re.compile(
    rf"(?:\s?\^\s?{_W}|\s\(?(?:[x×*]\s?{_W}|(?:weight|poids)\s?[:=]?\s?{_W})\)?|\s\({_W}\s?[x×%]\))$"
)
# These are weights only when every line has one.
_FIGURE_AFTER = re.compile(rf"(?:\s[(\[]{_W}[)\]]|\s?[:=]\s?{_W}\s?%?|\s{_W}\s?%)$")


def read(lines: list[Line]) -> list[Draft]:
    lines = [(number, text.replace("\t", " ").strip()) for number, text in lines]
    rows = {number: entry for number, text in lines if (entry := _numbered(number, text))}
    filled = [line for line in lines if line[1]]
    if not filled:
        return []
    if _are_rows(list(rows.values()), filled):
        return _tables(lines, rows)
    return [_list(filled)]


def _numbered(number: int, text: str) -> Entry | None:
    text = _unbulleted(text).replace("**", "")
    found = None if _WEIGHT_BEFORE.match(text) else ranges.leading(text)
    return Entry(number, found[1], ranges.spans(found[0]), cell=found[0]) if found else None


def _unbulleted(text: str) -> str:
    return text[found.end() :].strip() if (found := BULLET.match(text)) else text


def _are_rows(rows: list[Entry], filled: list[Line]) -> bool:
    """Whether the lines are rows with ranges.

    In a plain list, some entries may also start with a number: "3 wolves".
    """
    if not rows or _all_ones(filled):
        return False
    following = sum(after.spans[0][0] == before.spans[-1][1] + 1 for before, after in pairwise(rows))
    wide = sum(row.spans[0][0] != row.spans[0][1] for row in rows)
    titled = rows[0].spans[0][0] <= 1 and any(split_dice(text)[0] for n, text in filled[:5] if n < rows[0].line)
    if len(rows) >= max(len(filled) - 1, 2) or len(rows) == len(filled) == wide:
        return True
    return titled or following >= 3 or ((following > 0 or wide > 1) and rows[0].spans[0][0] <= 1)


def _all_ones(filled: list[Line]) -> bool:
    """Whether every item is numbered "1.", as Markdown allows."""
    return len(filled) > 1 and all(text.startswith("1. ") for _, text in filled)


def _tables(lines: list[Line], rows: dict[int, Entry]) -> list[Draft]:
    drafts: list[Draft] = []
    waiting: list[Line] = []
    found = list(rows.values())
    following = {row.line: found[at + 1 : at + 4] for at, row in enumerate(found)}
    for number, text in lines:
        row = rows.get(number)
        entries = drafts[-1].entries if drafts else []
        if row is None or _is_stray(row, entries[-1] if entries else None, following[number], waiting):
            waiting.append((number, text))
            continue
        if not drafts:
            drafts.append(_titled(waiting))
        elif row.spans[0][0] <= entries[0].spans[0][0] and (cut := _title_start(waiting)) is not None:
            _carry_on(drafts[-1], waiting[:cut])
            drafts.append(_titled(waiting[cut:]))
        else:
            _carry_on(drafts[-1], waiting)
        drafts[-1].entries.append(row)
        waiting = []
    if drafts:
        _carry_on(drafts[-1], waiting)
    return drafts


def _is_stray(row: Entry, before: Entry | None, after: list[Entry], waiting: list[Line]) -> bool:
    """Whether a number breaks the sequence of the rows around it, like a page number or a wrapped line that starts with
    one.
    """
    low, high = row.spans[0]
    starts = [each.spans[0][0] for each in after]
    if before is None:
        return low > 1 and starts[:1] == [1] and (not row.text or low > 111)
    expected = before.spans[-1][1] + 1
    if low == expected and starts[:1] != [expected]:
        return False
    if row.text and not before.text and not any(text for _, text in waiting):
        return True
    resumes = expected in starts if after else low != 0 and (low < expected or not row.text)
    resumes &= low > 1 or starts[:1] == [expected]  # a 1 may start another table
    return low == high and resumes and (not row.text or (row.text[0].islower() and before.text[:1].isupper()))


def _title_start(waiting: list[Line]) -> int | None:
    """The last paragraph before a new table is its title; with no blank line, the last line."""
    filled = [at for at, (_, text) in enumerate(waiting) if text]
    if not filled:
        return None
    blanks = [at for at, (_, text) in enumerate(waiting[: filled[-1]]) if not text]
    return blanks[0] if blanks else filled[-1]


def _titled(lines: list[Line]) -> Draft:
    draft = Draft()
    draft.title([(number, _heading(text)) for number, text in lines if text])
    return draft


def _heading(text: str) -> str:
    """Read a title line. In a line of column labels, such as "d20 Result", only the dice matter."""
    dice, rest = split_dice(text)
    return dice if all(grid.role(word) for word in rest.split()) else text


def _carry_on(draft: Draft, lines: list[Line]) -> None:
    """Join lines that have no range to the row above, unless they follow a blank line and start with a capital."""
    entry, apart = draft.entries[-1], False
    for number, text in lines:
        first, _, rest = text.partition(" ")
        if not text:
            apart = True
        elif "-" in first and ranges.is_date(first):
            raise Refusal("importers.date_for_range", line=number, cell=first, text=excerpt(rest))
        elif text.isdigit() or (entry.text and apart and not text[0].islower()) or len(entry.text) > MAX_TEXT:
            draft.warnings.append(ignored(number, text))
        else:
            if entry.text and not text[0].islower():
                draft.warnings.append(Phrase("importers.joined_line", line=number, text=excerpt(text)))
            broken = entry.text[-2:-1].isalpha() and entry.text.endswith(("-", "\xad"))
            entry.text += text if broken else f" {text}"
            apart = False


def _list(filled: list[Line]) -> Draft:
    if _all_ones(filled):
        filled = [(number, text[3:]) for number, text in filled]
    start = _first_item(filled)
    draft = _titled(filled[:start])
    items = [(number, _unbulleted(text)) for number, text in filled[start:]]
    if start and draft.name:
        draft.warnings.append(Phrase("importers.read_as_title", line=filled[0][0], text=excerpt(filled[0][1])))
    every = len(items) > 1 and all(_FIGURE_AFTER.search(text[-40:]) for _, text in items)
    draft.entries = [_weighted(number, text, _FIGURE_AFTER if every else _WEIGHT_AFTER) for number, text in items]
    return draft


def _first_item(filled: list[Line]) -> int:
    """How many lines of title come before a list's items."""
    bullets = [at for at, (_, text) in enumerate(filled) if BULLET.match(text)]
    if len(bullets) * 2 > len(filled):
        return bullets[0]
    if len(filled) < 3:
        return 0
    first = filled[0][1]
    dice = split_dice(first)[0]
    spaced = [after[0] - before[0] > 1 for before, after in pairwise(filled)]
    counted = dice.lower().removeprefix("1") == f"d{len(filled) - 1}"
    if first.endswith(":") or grid.role(first) or counted or (spaced[0] and not any(spaced[1:])):
        return 1 + bool(grid.role(filled[1][1]))
    return 2 if grid.role(filled[1][1]) == "text" else 0


def _weighted(number: int, text: str, after: re.Pattern[str]) -> Entry:
    found = _WEIGHT_BEFORE.match(text) or after.search(text, max(len(text) - 40, 0))
    if not found:
        return Entry(number, text)
    rest = text[: found.start()] + text[found.end() :]
    return Entry(number, rest, weight=ranges.weight(found[found.lastindex or 0]))
