"""Foundry VTT RollTables: `text` and numbered types up to v12, `name` and `description` since v13."""

import re

from oracle.content.importers import fields
from oracle.content.importers.draft import Draft, Entry, tidy_name
from oracle.content.importers.fields import Fields
from oracle.content.importers.markup import from_html

_ROLL = re.compile(r"\[\[(?:/[a-z]{1,12} )?([^\[\]#]{1,200})(?:#[^\[\]]{0,200})?\]\](?:\{[^{}]{0,200}\})?")
_LINK = re.compile(r"@(\w{1,20})\[([^\[\]]{1,300})\](?:\{([^{}]{0,300})\})?")


def read(table: Fields, parents: tuple[Fields, ...]) -> Draft:
    origin = fields.text(fields.part(fields.part(table, "_stats"), "exportSource"), "uuid")
    flagged = fields.text(fields.part(fields.part(table, "flags"), "core"), "sourceId")
    keys = [key.rpartition(".")[2] for key in (fields.text(table, "_id"), origin, flagged) if key]
    results = enumerate(fields.listed(table, "results"), 1)
    entries = [_entry(rank, fields.row(result)) for rank, result in results]
    name, dice = fields.text(table, "name"), fields.text(table, "formula")
    return Draft(name, dice, entries, keys=keys, overlapping=True)


def _entry(rank: int, result: Fields) -> Entry:
    name = fields.text(result, "name", "text")
    uuid = fields.text(result, "documentUuid")
    if fields.text(result, "documentCollection", "collection") == "RollTable" or "RollTable." in uuid:
        name = _reference(uuid or fields.text(result, "documentId", "resultId"), name)
    elif (key := fields.text(result, "documentId", "resultId")) and name:
        name = f"[[?{key}|{tidy_name(name)}]]"  # a compendium's entry, which may be a table of this file
    else:
        name = _plain(name)
    parts = dict.fromkeys(filter(None, (name, _plain(fields.text(result, "description")))))
    ends = fields.listed(result, "range") or [result.get("rangeL"), result.get("rangeH")]
    return Entry(rank, " — ".join(parts), fields.span(*ends), fields.weight(result))


def _plain(text: str) -> str:
    return _LINK.sub(_link, _ROLL.sub(r"[[\1]]", from_html(text))).strip()


def _link(found: re.Match[str]) -> str:
    kind, target, label = found.groups()
    return _reference(target, label or "") if "RollTable" in kind + target else label or target


def _reference(uuid: str, label: str) -> str:
    return f"[[{uuid.rpartition('.')[2] or tidy_name(label)}|{tidy_name(label)}]]"
