"""Rows of cells, from a sheet or a Markdown table: find the tables in them, and what each column holds."""

import re
from fractions import Fraction
from itertools import zip_longest

from oracle.content.importers import ranges
from oracle.content.importers.draft import Draft, Entry, split_dice
from oracle.core.errors import Refusal
from oracle.core.names import fold
from oracle.core.text import Phrase

Cells = tuple[int, list[str]]  # a line number and its cells

MAX_COLUMNS = 200
_LABELS = {
    "min": r"min(?:imum)?|from|low|floor|start|de|debut",
    "max": r"max(?:imum)?|to|high|ceiling|end|a|fin",
    "weight": r"weights?|poids|ponderation|chances?|probabilit(?:y|e)|frequenc[ey]|odds|%",
    "roll": r"rolls?|range|dice|die|des?|jets?|plage|tirage|score|lancer",
    "index": r"id|index|#|n[o°]?\.?|unnamed: 0",
    "text": r"results?|resultats?|texte?|entry|entree|description|outcome",
}
_LABEL = re.compile("|".join(f"(?P<{role}>{words})" for role, words in _LABELS.items()))


def role(label: str) -> str | None:
    """What a heading says that its column holds."""
    if len(label) > 40:
        return None
    dice, rest = split_dice(label)
    found = _LABEL.fullmatch(fold(rest))
    return found.lastgroup if found else "roll" if dice and not rest else None


def is_figure(cell: str) -> bool:
    return bool(ranges.spans(cell)) or ranges.weight(cell) is not None or ranges.is_date(cell)


def is_label_or_figure(cell: str) -> bool:
    return is_figure(cell) or role(cell) is not None


def read(rows: list[Cells]) -> list[Draft]:
    rows = [(line, cells) for line, cells in rows if any(cells)]
    for line, cells in rows:
        if any(cells[MAX_COLUMNS:]):
            raise Refusal("importers.too_many_columns", line=line, most=MAX_COLUMNS)
        del cells[MAX_COLUMNS:]
    if not any(_first_figure(cells) is not None for _, cells in rows):
        return _lists(rows)
    return [draft for above, body in _blocks(rows) for draft in _tables(above, body)]


def _first_figure(cells: list[str]) -> str | None:
    return next((cell for cell in cells if cell and is_figure(cell)), None)


def _lists(rows: list[Cells]) -> list[Draft]:
    """Read a grid that has no numbers: each column is a list, named by its heading."""
    drafts = []
    for label, *cells in zip_longest(*(cells for _, cells in rows), fillvalue=""):
        entries = [Entry(line, cell) for (line, _), cell in zip(rows[1:], cells, strict=True) if cell]
        dice, name = split_dice(label)
        drafts.append(Draft("" if role(label) else name, dice, entries))
    return [draft for draft in drafts if draft.entries]


def _blocks(rows: list[Cells]) -> list[tuple[list[Cells], list[Cells]]]:
    """Split a grid into tables, each with its headings and rows.

    A new table starts where the numbering restarts under a heading.
    """
    blocks: list[tuple[list[Cells], list[Cells]]] = []
    waiting: list[Cells] = []
    start: list[ranges.Span] = []
    for row in rows:
        figure = _first_figure(row[1])
        if figure is None or (not blocks and _is_title(row[1], figure)):
            waiting.append(row)
            continue
        spans = ranges.spans(figure)
        if not blocks or (waiting and spans and start and spans[0][0] <= start[0][0]):
            blocks.append((waiting, []))
            start = spans
        else:
            blocks[-1][1].extend(each for each in waiting if each[1] not in (c for _, c in blocks[-1][0]))
        blocks[-1][1].append(row)
        waiting = []
    if blocks:
        blocks[-1][1].extend(waiting)
    return blocks


def _is_title(cells: list[str], figure: str) -> bool:
    """Whether a number above the table is a title, such as a year or the date of an export."""
    spans = ranges.spans(figure)
    dated = ranges.is_date(figure) and figure != next(filter(None, cells))
    return dated or (sum(map(bool, cells)) == 1 and (not spans or spans[0][0] > 111))


def _tables(above: list[Cells], body: list[Cells]) -> list[Draft]:
    above, header, body = _headed(above, body)
    labels = dict(enumerate(header))
    columns = dict(enumerate(zip_longest(*(cells for _, cells in body), fillvalue="")))
    lines = [line for line, _ in body]
    drafts: list[Draft] = []
    layouts = _layouts({i: cells for i, cells in columns.items() if any(cells)}, labels)
    for figures, texts in layouts:
        label = labels.get(figures[0], "")
        weighted = role(label) == "weight" and not any("-" in c or "–" in c for c in columns[figures[0]])
        weighted |= all(cell.endswith("%") for cell in columns[figures[0]])
        entries = [
            _entry(line, [columns[i][at] for i in figures], [columns[i][at] for i in texts], weighted)
            for at, line in enumerate(lines)
        ]
        draft = Draft(entries=[entry for entry in entries if entry.text or entry.cell])
        draft.title([(line, " ".join(filter(None, cells))) for line, cells in above])
        draft.dice = split_dice(label)[0] or draft.dice
        draft.figures_last = not label and bool(texts) and texts[-1] < figures[0]
        if len(texts) > 1:
            draft.warnings.append(Phrase("importers.joined_columns", columns=[i + 1 for i in texts]))
        if drafts and _continues(drafts[-1], draft):
            drafts[-1].entries += draft.entries
            continue
        shared = sum(texts == others for _, others in layouts) > 1
        _label(draft, label if shared else labels.get(texts[0], "") if len(texts) == 1 else "", len(layouts))
        drafts.append(draft)
    return drafts


def _label(draft: Draft, label: str, tables: int) -> None:
    """Name a table after its column's heading, if it has no title or is one of several."""
    name = "" if role(label) else split_dice(label)[1]
    if name and (tables > 1 or not draft.name):
        draft.parent, draft.name = draft.name, name
        draft.named_by_column = tables == 1


def _headed(above: list[Cells], body: list[Cells]) -> tuple[list[Cells], list[str], list[Cells]]:
    """Split a block into titles, header and rows.

    Lines between the header and the first range are rows with no range.
    """
    wide = [at for at, (_, cells) in enumerate(above) if sum(map(bool, cells)) > 1]
    known = [at for at, (_, cells) in enumerate(above) if any(map(role, cells))]
    if not (candidates := [at for at in wide if at in known] or known or wide):
        return above, [], body
    at = candidates[-1]
    return above[:at], above[at][1], above[at + 1 :] + body


def _layouts(columns: dict[int, tuple[str, ...]], labels: dict[int, str]) -> list[tuple[list[int], list[int]]]:
    """For each table, the columns of its ranges (one, or min and max) and those of its text."""
    roles = {i: role(labels.get(i, "")) for i in columns}
    numeric = [i for i, cells in columns.items() if roles[i] != "text" and _mostly_figures(cells)]
    numeric = numeric or [i for i in columns if roles[i] == "roll"] or [next(iter(columns))]
    if len(numeric) == len(columns) > 1:
        numeric.pop()  # the last column of numbers is the result, as in a table of amounts
    by_role = {roles[i]: i for i in numeric}
    texts = [i for i in columns if i not in numeric]
    if "min" in by_role and "max" in by_role and list(roles.values()).count("min") == 1:
        groups = [[by_role["min"], by_role["max"]]]
    elif len(numeric) > 1 and not any(labels.values()) and numeric[1] == numeric[0] + 1:
        groups = [numeric[:2]]
    else:
        groups = _groups(numeric, roles, columns)
    if len(groups) > 1 and all(group[-1] + 1 in texts for group in groups):  # side by side
        ends = [group[0] for group in groups[1:]] + [MAX_COLUMNS]
        return [(g, [i for i in columns if g[-1] < i < end]) for g, end in zip(groups, ends, strict=True)]
    used = {i for group in groups for i in group}
    told = [i for i in columns if i not in used and (i in texts or not _is_bookkeeping(i, roles, columns))]
    return [(group, told) for group in groups]


def _groups(numeric: list[int], roles: dict[int, str | None], columns: dict[int, tuple[str, ...]]) -> list[list[int]]:
    """The columns that hold ranges. Other figures, such as prices, are part of the text."""
    pairs = [[i, i + 1] for i in numeric if roles[i] == "min" and roles.get(i + 1) == "max"]
    rolls = [i for i in numeric if roles[i] == "roll"]
    weights = [i for i in numeric if roles[i] == "weight"]
    others = [i for i in numeric if not _is_bookkeeping(i, roles, columns)]
    first = (rolls or weights or others or numeric)[0]
    more = [i for i in numeric if i > first and (i in rolls or _counts_on(columns[i]))]
    if first + 1 in numeric and not rolls and _are_ends(columns[first], columns[first + 1]):
        return pairs or [[first, first + 1]]
    return pairs or [[i] for i in (first, *more)]


def _is_bookkeeping(i: int, roles: dict[int, str | None], columns: dict[int, tuple[str, ...]]) -> bool:
    """Whether a column can be ignored, because it holds row numbers or weights that repeat the ranges."""
    return roles[i] in ("index", "weight") or (i == 0 and columns[i] == tuple(map(str, range(len(columns[i])))))


def _are_ends(lows: tuple[str, ...], highs: tuple[str, ...]) -> bool:
    pairs = [(high, low) for high, low in zip(highs, lows[1:], strict=False) if high and low]
    return bool(pairs) and sum(_counts_on(pair) for pair in pairs) * 2 >= len(pairs)


def _counts_on(cells: tuple[str, ...]) -> bool:
    spans = [span for cell in cells for span in ranges.spans(cell)]
    return len(spans) > 1 and len(ranges.joined(spans)) * 2 <= len(spans)


def _mostly_figures(cells: tuple[str, ...]) -> bool:
    filled = [cell for cell in cells if cell.strip("-–—")][:200]
    return sum(map(is_figure, filled)) * 2 > len(filled)


def _entry(line: int, figures: list[str], texts: list[str], weighted: bool) -> Entry:
    text = " — ".join(filter(None, texts))
    cell = next(filter(ranges.is_date, figures), "-".join(filter(None, figures)))
    if not weighted:
        return Entry(line, text, ranges.spans(cell), cell=cell)
    return Entry(line, text, weight=ranges.weight(cell) or Fraction(0), cell=cell)


def _continues(first: Draft, second: Draft) -> bool:
    """Whether this is the second half of a long table that was printed in two columns."""
    lows = [[span[0] for entry in draft.entries for span in entry.spans] for draft in (first, second)]
    return all(lows) and not {*lows[0]} & {*lows[1]} and min(lows[1]) > 1
