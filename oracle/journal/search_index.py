"""Writing turns into the full-text index, which has a row for each turn and audience. search.py reads it."""

import sqlite3

from oracle.core.audience import GM, TABLE
from oracle.core.names import fold
from oracle.journal.records import Record

ROWS = 1024  # for each turn; the first is the public one, and also holds the narration

fold_text = fold.__wrapped__  # whole paragraphs would only crowd the cache of names


def index(conn: sqlite3.Connection, record: Record, told: str = "") -> None:
    facts: dict[str, list[str]] = {TABLE: []}
    for event in record.seen_by(GM):
        facts.setdefault(event.audience, []).append(event.text)
    for slot, (audience, texts) in zip(range(ROWS), facts.items(), strict=False):
        row = [record.number * ROWS + slot, fold_text("\n".join(texts)), "" if slot else fold_text(told), audience]
        conn.execute("INSERT INTO search (rowid, facts, told, audience) VALUES (?, ?, ?, ?)", row)


def index_narration(conn: sqlite3.Connection, turn: int, told: str) -> None:
    conn.execute("UPDATE search SET told = ? WHERE rowid = ?", [fold_text(told), turn * ROWS])


def last_indexed(conn: sqlite3.Connection) -> int:
    return max(
        (row // ROWS for (row,) in conn.execute("SELECT rowid FROM search ORDER BY rowid DESC LIMIT 1")), default=0
    )
