"""The user's imported tables: one versioned JSON file each, in the data folder."""

import json
import re
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path

from oracle import folders
from oracle.core.errors import Refusal
from oracle.core.names import fold, resolve
from oracle.core.text import Phrase
from oracle.notation.tables import Table, from_json, renamed, to_json

VERSION = 1


def holds(name: str) -> bool:
    return _path(name).exists()


def find(name: str) -> Table | None:
    """The table of exactly this name, case and accents aside."""
    return _read(_path(name)) if holds(name) else None


def get(name: str) -> Table:
    """The table that the user means by `name`, which may be only part of its name."""
    if table := find(name):
        return table
    tables = {table.name: table for table in listing()[0]}
    if not tables:
        raise Refusal("tables.no_tables")
    return tables[resolve(name, tables)]


def listing() -> tuple[list[Table], list[Phrase]]:
    """Every table by name, and a warning for each file that cannot be read."""
    tables, warnings = [], []
    for path in sorted(folders.tables_dir().glob("*.json")):
        try:
            tables.append(_read(path))
        except Refusal as refusal:
            warnings.append(refusal.phrase)
    return sorted(tables, key=lambda table: fold(table.name)), warnings


def add(tables: Sequence[Table], *, replace: bool = False) -> list[Table]:
    """Store tables, and return them as stored. A name that is taken gets a number, unless `replace` is set."""
    stored = list(tables) if replace else _numbered(tables)
    try:
        for table in stored:
            data = {"version": VERSION, **to_json(table)}
            folders.write_atomically(_path(table.name), json.dumps(data, ensure_ascii=False, indent=1) + "\n")
    except OSError as error:
        raise _unwritable(error) from error
    return stored


def remove(name: str) -> str:
    """Delete a table, given its whole name: a partial name could delete the wrong one."""
    table = get(name)
    if fold(table.name) != fold(name):
        raise Refusal("tables.whole_name", name=table.name)
    try:
        _path(table.name).unlink()
    except OSError as error:
        raise _unwritable(error) from error
    return table.name


def clashes(table: Table) -> bool:
    """Whether storing this table would lose a different one."""
    try:
        held = find(table.name)
    except Refusal:
        return True
    return held is not None and (held.dice, held.rows) != (table.dice, table.rows)


def _numbered(tables: Sequence[Table]) -> list[Table]:
    """Number the tables whose names are taken. That changes the tables that refer to them, which may then clash too."""
    own = {fold(table.name) for table in tables}
    moved: dict[str, str] = {}
    number = 2
    while True:
        names = {key: f"{name} ({number})" for key, name in moved.items()}
        result = [renamed(table, names) for table in tables] if names else list(tables)
        clashing = {fold(old.name): old.name for old, new in zip(tables, result, strict=True) if clashes(new)}
        if clashing.keys() & moved.keys() or own & {fold(name) for name in names.values()}:
            number += 1
        elif not clashing:
            return result
        moved |= clashing


def _path(name: str) -> Path:
    """The file for a table. Its name is safe on any file system, whatever the table is called."""
    key = fold(name)
    slug = re.sub(r"[^a-z0-9]+", "-", key)[:40].strip("-") or "table"
    digest = blake2b(key.encode(errors="replace"), digest_size=8).hexdigest()
    return folders.tables_dir() / f"{slug}-{digest}.json"


def _read(path: Path) -> Table:
    try:
        data = json.loads(path.read_bytes())
        if data["version"] > VERSION:
            raise Refusal("tables.newer_table", path=str(path))
        table = from_json(data)
    except (
        OSError,
        LookupError,
        TypeError,
        AttributeError,
        ValueError,
        OverflowError,
        RecursionError,
    ) as error:
        raise Refusal("tables.damaged_table", path=str(path)) from error
    if not table.rows:
        raise Refusal("tables.damaged_table", path=str(path))
    return table


def _unwritable(error: OSError) -> Refusal:
    return Refusal("tables.unwritable_folder", path=str(folders.tables_dir()), reason=error.strerror)
