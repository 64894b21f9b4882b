"""A random table, and rolling on it with its nested tables and inline dice."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from oracle import notation  # its parser is slow to import, and is loaded on first use
from oracle.core.dice import Dice
from oracle.core.errors import Refusal
from oracle.core.names import fold
from oracle.notation.tree import pools

MAX_DEPTH = 20
MAX_ROLLS = 500
_TRIES = 50  # attempts to roll a different row, before a repeat is accepted

LINK = re.compile(r"\[\[([^\[\]]{1,200})\]\]")
# Bare dice are rolled when they count something: "1d6 wolves", but not "roll 1d6" or "1d8 fire damage".
_QUANTITY = (
    r"(?<![\w+-])(?<![Rr]oll )(?<![Rr]oll a )(?<![Ll]ancez )(?<![Jj]etez )(?<![Jj]et de )"
    r"((?:[0-9]{1,3}[dD]|d)[0-9]{1,4}(?: ?[-+−x×*] ?[0-9]{1,6}){0,2})"
    r"(?= (?:[^\W\d]{2}|d['’]))(?! (?:\S{1,20} ){0,2}(?:damage|dmg|dégâts?|dommages?)\b)"
)
_INLINE = re.compile(f"{LINK.pattern}|{_QUANTITY}")


class Nested(NamedTuple):
    """Further rolls that a row asks for. Their results are added after its text."""

    table: str = ""  # if empty, the row's own table
    times: int = 1
    distinct: bool = True
    dice: str = ""  # if empty, that table's own dice


class Row(NamedTuple):
    min: int
    max: int
    text: str
    then: tuple[Nested, ...] = ()


class Table(NamedTuple):
    name: str
    dice: str
    rows: tuple[Row, ...]
    source: str = ""
    licence: str = ""


class Step(NamedTuple):
    table: str | None  # None for dice within a row's text
    dice: str
    total: int


class Draw(NamedTuple):
    text: str
    steps: list[Step]
    missing: list[str]  # nested tables that were not found; the text shows their names instead


Lookup = Callable[[str], Table | None]


def draw(table: Table, dice: Dice, lookup: Lookup, purpose: str = "table") -> Draw:
    drawing = _Drawing(dice, lookup, purpose)
    text = drawing.text(table, drawing.rows(table, table.dice, []), ())
    return Draw(text, drawing.steps, drawing.missing)


def expand(table: Table, row: Row, dice: Dice, lookup: Lookup, purpose: str = "table") -> str:
    """The text of a row chosen some other way, with its dice and nested tables rolled."""
    return _Drawing(dice, lookup, purpose).text(table, [row], ())


def is_dice(text: str) -> bool:
    try:
        expression = notation.parse(text)
    except Refusal:
        return False
    return not expression.label and any(pools(expression.root))


def references(table: Table) -> list[str]:
    """The names of the tables that this one refers to."""
    names = [nested.table for row in table.rows for nested in row.then if nested.table]
    names += [name for row in table.rows for name in LINK.findall(row.text)]
    return [name for name in dict.fromkeys(names) if not is_dice(name)]


def family(table: Table, lookup: Lookup) -> list[Table]:
    """A table, then every table that rolling it may reach."""
    found, seen = [table], {fold(table.name)}
    for member in found:
        for name in references(member):
            if fold(name) not in seen and (nested := lookup(name)):
                found.append(nested)
            seen.add(fold(name))
    return found


def renamed(table: Table, names: Mapping[str, str]) -> Table:
    """The table with its name and its references changed. `names` is keyed by folded name."""

    def new(name: str) -> str:
        return names.get(fold(name), name)

    rows = tuple(
        row._replace(
            text=LINK.sub(lambda link: f"[[{new(link[1])}]]", row.text),
            then=tuple(nested._replace(table=new(nested.table)) for nested in row.then),
        )
        for row in table.rows
    )
    return table._replace(name=new(table.name), rows=rows)


def to_json(table: Table) -> dict[str, Any]:
    rows = [
        {"min": row.min, "max": row.max, "text": row.text}
        | ({"then": [nested._asdict() for nested in row.then]} if row.then else {})
        for row in table.rows
    ]
    return table._asdict() | {"rows": rows}


def from_json(data: Mapping[str, Any]) -> Table:
    """The reverse of `to_json`. Damaged data raises LookupError, TypeError or ValueError."""

    def nested(each: Mapping[str, Any]) -> Nested:
        return Nested(str(each["table"]), int(each["times"]), bool(each["distinct"]), str(each["dice"]))

    rows = tuple(
        Row(int(row["min"]), int(row["max"]), str(row["text"]), tuple(map(nested, row.get("then", ()))))
        for row in data["rows"]
    )
    return Table(str(data["name"]), str(data["dice"]), rows, str(data["source"]), str(data["licence"]))


class _Drawing:
    def __init__(self, dice: Dice, lookup: Lookup, purpose: str) -> None:
        self.dice, self.lookup, self.purpose = dice, lookup, purpose
        self.steps: list[Step] = []
        self.missing: list[str] = []

    def rows(self, table: Table, dice: str, avoided: list[Row]) -> list[Row]:
        """The rows that one roll gives: several where ranges overlap, the nearest if it is off the table."""
        for _ in range(_TRIES):
            total = notation.roll(notation.parse(dice), self.dice, self.purpose).total
            rows = [row for row in table.rows if row.min <= total <= row.max]
            rows = rows or [min(table.rows, key=lambda row: min(abs(row.min - total), abs(row.max - total)))]
            if not any(row in avoided for row in rows):
                break
        self.steps.append(Step(table.name, dice, total))
        return rows

    def text(self, table: Table, rows: list[Row], path: tuple[str, ...]) -> str:
        path = (*path, table.name)
        if len(path) > MAX_DEPTH:
            raise Refusal("tables.endless_table", names=list(dict.fromkeys(path))[:6], most=MAX_DEPTH)
        told = []
        for row in rows:
            self.spare(path)
            text = _INLINE.sub(lambda found: self.inline(found, table, path), row.text)
            more = [each for nested in row.then for each in self.nested(nested, table, row, path)]
            told.append(f"{text} → {' / '.join(more)}" if more else text)
        return " / ".join(told)

    def inline(self, found: re.Match[str], table: Table, path: tuple[str, ...]) -> str:
        self.spare(path)
        inner = found[1] or found[2]
        if is_dice(inner):
            total = notation.roll(notation.parse(inner), self.dice, self.purpose).total
            self.steps.append(Step(None, inner, total))
            return str(total)
        if found[1] and (other := self.find(inner, table)):
            return self.text(other, self.rows(other, other.dice, []), path)
        return inner

    def nested(self, nested: Nested, table: Table, row: Row, path: tuple[str, ...]) -> list[str]:
        other = self.find(nested.table or table.name, table)
        if other is None:
            return []
        avoided, told = [row] if other is table else [], []
        for _ in range(nested.times):
            rows = self.rows(other, nested.dice or other.dice, avoided)
            avoided += rows if nested.distinct else []
            told.append(self.text(other, rows, path))
        return told

    def find(self, name: str, current: Table) -> Table | None:
        table = current if fold(name) == fold(current.name) else self.lookup(name)
        if table is None and name not in self.missing:
            self.missing.append(name)
        return table

    def spare(self, path: tuple[str, ...]) -> None:
        if len(self.steps) > MAX_ROLLS:
            raise Refusal("tables.too_many_rolls", name=path[0], most=MAX_ROLLS)
