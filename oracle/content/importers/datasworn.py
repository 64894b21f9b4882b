"""Datasworn oracles: 0.1, 0.0.x and Dataforged before them. Plain rows of min, max and text read alike."""

import re

from oracle.content.importers import fields
from oracle.content.importers.draft import Draft, Entry
from oracle.content.importers.fields import Fields
from oracle.content.importers.markup import from_markdown
from oracle.notation.tables import MAX_ROLLS, Nested, is_dice

ROWS = ("rows", "table", "Table")
_PLACEHOLDER = re.compile(r"\{\{(?:(?:text|result)[>:]|(?![a-z_0-9]{1,20}[>:]))([^{}]{1,300})\}\}")
_MACRO = re.compile(r"\{\{[^{}]{1,300}\}\}")


def read(table: Fields, parents: tuple[Fields, ...]) -> Draft:
    rows = enumerate(fields.listed(table, *ROWS), 1)
    names = [name for each in parents if (name := fields.text(each, "name", "Name"))]
    credits = [fields.part(each, "_source", "source", "Source") for each in (table, *reversed(parents))]
    credits += parents[:1]  # a package's own title and licence
    credit = next((each for each in credits if fields.text(each, "title", "Title")), {})
    return Draft(
        name=fields.text(table, "name", "Name") or (names.pop() if names else ""),
        dice=fields.text(table, "dice"),
        entries=[_entry(rank, fields.row(row)) for rank, row in rows],
        source=_source(credit) or fields.text(table, "source"),
        licence=next(filter(None, (fields.text(each, "license", "licence") for each in (*credits, table))), ""),
        parent=" / ".join(names[-2:]),
        keys=[key] if (key := fields.text(table, "_id", "id", "$id")) else [],
    )


def _source(credit: Fields) -> str:
    authors = [fields.text(fields.row(each), "name", "text") for each in fields.listed(credit, "authors", "Authors")]
    return ", ".join(filter(None, (fields.text(credit, "title", "Title"), *authors)))


def _entry(rank: int, row: Fields) -> Entry:
    ends = fields.part(row, "roll") or row
    span = fields.span(ends.get("min", ends.get("Floor")), ends.get("max", ends.get("Ceiling")))
    template = fields.text(fields.part(row, "template", "Roll template"), "text", "result", "Result")
    columns = (
        template or fields.text(row, "text", "result", "Result"),
        fields.text(row, "text2", "detail", "summary", "Summary"),
        fields.text(row, "text3"),
    )
    text = " — ".join(from_markdown(column) for column in columns if column)
    text = _MACRO.sub("", _PLACEHOLDER.sub(r"[[\1]]", text)).replace("⏵", "")
    then = tuple(each for each in _nested(row) if not each.table or each.table not in template)
    return Entry(rank, text, span, fields.weight(row), then)


def _nested(row: Fields) -> list[Nested]:
    rolls = [
        {"oracle": each} if isinstance(each, str) else each
        for each in fields.listed(row, "oracle_rolls", "Oracle rolls")
    ]
    if multiple := fields.part(row, "Multiple rolls"):
        duplicates = "keep" if multiple.get("Allow duplicates") else "reroll"
        rolls.append({"number_of_rolls": multiple.get("Amount"), "duplicates": duplicates})
    return [_roll(each) for each in rolls if isinstance(each, dict)]


def _roll(roll: Fields) -> Nested:
    times, dice = roll.get("number_of_rolls", roll.get("times")), fields.text(roll, "dice")
    return Nested(
        table=fields.text(roll, "oracle"),
        times=min(max(times, 1), MAX_ROLLS) if isinstance(times, int) else 1,
        distinct=fields.text(roll, "duplicates", "method") in ("", "reroll", "no_duplicates"),
        dice=dice if is_dice(dice) else "",
    )
