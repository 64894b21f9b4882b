"""The ways in which people, and their spreadsheets, write a row's range."""

import re
from fractions import Fraction

Span = tuple[int, int]
OPEN = 10**16  # the far end of "12+" or "2 or less", until the dice are known

_N = r"[-−+]?[0-9]{1,9}"
_TO = r"(?:--?|[–—‑‐‒−~…]|\.{2,3}|to|à|au?)"
_BELOW = r"(?:or (?:less|lower|under|below)|(?:ou|et) moins)"
_ABOVE = r"(?:\+|or (?:more|higher|over|above)|(?:ou|et) plus)"
_SPAN = re.compile(
    rf"(?:de |from )?(?P<low>{_N})(?:[.,]0+)? ?{_TO} ?(?P<high>{_N})(?:[.,]0+)?"
    rf"|(?P<sign>[≤≥]|[<>]=?)? ?(?P<only>{_N})(?:[.,]0+)?(?: ?(?P<below>{_BELOW})| ?(?P<above>{_ABOVE}))?",
    re.IGNORECASE,
)
_ONE = re.sub(r"\?P<\w+>", "?:", _SPAN.pattern)
_LEADING = re.compile(
    rf"[(\[]?((?:{_ONE})(?:,(?:{_ONE})| ?(?:,|or|ou) [0-9]{{1,3}}(?=[,.:)]| (?-i:[A-ZÀ-Ý]))){{0,9}})"
    r"(?: ?[.:)\]](?![0-9]) ?| [-–—=→] | |$)(.*)",
    re.IGNORECASE,
)
_MONTH = r"(?:jan|f[eé][bv]|m[aä]r|a[pv]r|ma[iy]|jui?[nl]|a(?:ug|o[uû])|sep|o[ck]t|nov|d[eé][cz])[a-zéû]{0,6}\.?"
_DATE = re.compile(
    rf"[0-9]{{1,2}}[-/. ]{{1,2}}{_MONTH}(?:[-/ ][0-9]{{2,4}})?|{_MONTH}[-/ ][0-9]{{1,4}}"
    r"|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?:[ T][0-9:]{4,8})?|[0-9]{1,2}/[0-9]{1,2}",
    re.IGNORECASE,
)
_DIGIT = re.compile("[0-9]")
_WEIGHT = re.compile(r"[x×]? ?([0-9]{1,9}(?:[.,][0-9]{1,6})?) ?[%x×]?")


def spans(cell: str) -> list[Span]:
    """The ranges in a cell, such as `01–05`, `96 à 00`, `12+` or `1, 3`; none if it holds anything else."""
    if len(cell) > 60 or not _DIGIT.search(cell):
        return []
    plain = " ".join(cell.split()).strip("=\"'*_`[]().:")
    parts = [plain] if _SPAN.fullmatch(plain) else re.split(r" ?(?:[,;&]|\b(?:or|ou|et|and)\b) ?", plain)
    found = [_SPAN.fullmatch(part) for part in parts]
    return joined([_span(each) for each in found if each]) if all(found) else []


def leading(line: str) -> tuple[str, str] | None:
    """The range that starts a line of pasted text, and the rest of the line."""
    head = re.sub(r"[\xa0\u202f\u2009]", " ", line[:100])
    found = _LEADING.match(head)
    return (found[1], line[found.start(2) :].strip()) if found and spans(found[1]) else None


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def weight(cell: str) -> Fraction | None:
    found = _WEIGHT.fullmatch(" ".join(cell[:40].split()))
    return Fraction(found[1].replace(",", ".")) if found else None


def written(span: Span) -> str:
    low, high = (str(end).replace("-", "−") for end in span)
    return low if low == high else f"{low}–{high}"


def joined(found: list[Span]) -> list[Span]:
    """Merge the ranges that follow each other."""
    runs = found[:1]
    for low, high in found[1:]:
        if low == runs[-1][1] + 1:
            runs[-1] = (runs[-1][0], high)
        else:
            runs.append((low, high))
    return runs


def without(wanted: list[Span], covered: list[Span]) -> list[Span]:
    """The parts of `wanted` that `covered` leaves. Both are sorted."""
    left, index = [], 0
    for low, high in wanted:
        while index < len(covered) and covered[index][0] <= high and low <= high:
            if covered[index][0] > low:
                left.append((low, covered[index][0] - 1))
            low = max(low, covered[index][1] + 1)
            index += covered[index][1] <= high
        if low <= high:
            left.append((low, high))
    return left


def _span(found: re.Match[str]) -> Span:
    if found["low"]:
        low, high = _number(found["low"]), _number(found["high"])
        return low, 10 ** len(found["high"]) if high == 0 < low else high  # 96-00, 9-0
    value, sign = _number(found["only"]), found["sign"] or ""
    if found["below"] or sign in ("≤", "<=", "<"):
        return -OPEN, value - (sign == "<")
    if found["above"] or sign:
        return value + (sign == ">"), OPEN
    return value, value


def _number(text: str) -> int:
    return int(text.replace("−", "-"))
