"""Text that is neither Markdown nor JSON. It is read as CSV or TSV if it has a separator, and else as pasted text."""

import csv
import re

from oracle.content.importers import grid, pasted, ranges
from oracle.content.importers.draft import Draft, Line
from oracle.content.importers.grid import Cells

_SEPARATORS = "\t;|,"
_SAMPLE = 300


def read(lines: list[Line]) -> list[Draft]:
    if re.fullmatch(r'"?sep=."?', lines[0][1]):
        lines = lines[1:]
    sample = [line for line in lines if line[1].strip(_SEPARATORS + ' "')][:_SAMPLE]
    scores = {each: _ranged(_split(sample, each)) for each in _SEPARATORS}
    headed = [each for each in _SEPARATORS if any(_is_header(cells) for _, cells in _split(sample[:5], each))]
    separator = max(headed or scores, key=scores.__getitem__)
    # Commas also occur in ordinary text: "1-5 Rats, 3" is a pasted row, and one "Gold, 20" does not make a list CSV.
    firsts = [cells[0] for _, cells in _split(sample, separator) if cells]
    rivals = sum(bool(ranges.leading(cell)) and not grid.is_figure(cell) for cell in firsts)
    if headed or (scores[separator] * 3 >= len(sample) + (separator == ",") and scores[separator] > rivals):
        return grid.read(_split(lines, separator))
    if sample and sum("\t" in text.strip() for _, text in sample) * 2 > len(sample):
        return grid.read(_split(lines, "\t"))
    return pasted.read([(number, _single_cell(text)) for number, text in lines])


def _is_header(cells: list[str]) -> bool:
    return len(cells) > 1 and bool(cells[1]) and grid.role(cells[0]) in ("roll", "min", "weight")


def _ranged(rows: list[Cells]) -> int:
    """How many rows have several cells, one of which is a range or a range that a spreadsheet turned into a date."""
    return sum(sum(map(bool, cells)) > 1 and any(grid.is_figure(cell) for cell in cells[:20]) for _, cells in rows)


def _split(lines: list[Line], separator: str) -> list[Cells]:
    texts = [text + "\n" for _, text in lines]
    rows, at = [], 0
    while at < len(lines):
        # A quoted cell may run over several lines; a stray quote must not swallow the next rows.
        reader = csv.reader(texts[at : at + 50], delimiter=separator, strict=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            cells, used = texts[at].split(separator), 1
        if separator == "," and '"' not in texts[at]:
            cells = _prose_rejoined(cells)
        elif f'{separator} "' in texts[at] and texts[at].count('"') % 2 == 0 and len(texts[at]) < 100_000:
            cells = next(csv.reader(texts[at : at + used], delimiter=separator, skipinitialspace=True))
        rows.append((lines[at][0], [cell.strip() for cell in cells]))
        at += used
    return rows


def _prose_rejoined(cells: list[str]) -> list[str]:
    """In a CSV typed by hand, a comma between words, with a space after it, belongs to the sentence."""
    groups: list[list[str]] = []
    for cell in cells:
        words = groups and groups[-1][-1].strip() and cell.strip() and cell.startswith(" ")
        if words and not grid.is_figure(cell.strip()) and not grid.is_label_or_figure(groups[-1][-1].strip()):
            groups[-1].append(cell)
        else:
            groups.append([cell])
    return [",".join(group) for group in groups]


def _single_cell(text: str) -> str:
    """Read a line of a one-column sheet, which may still have quotes and trailing separators."""
    text = text.strip(" \t;|")
    text = text.rstrip(",") if text.endswith((",,", '",')) or text == "," else text
    if len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('""', ""):
        return text[1:-1].replace('""', '"')
    return text
