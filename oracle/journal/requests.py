"""What was sent to a model, and what it cost. It is not part of the story, so no export or prompt reads it."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import NamedTuple

from oracle.journal.connection import Connection
from oracle.journal.records import dumps

PROMPTS_KEPT = 200  # older requests keep their figures only, or prompts would outweigh the story tenfold


class Request(NamedTuple):
    task: str
    secret: bool
    model: str
    prompt_tokens: int
    completion_tokens: int
    cached_tokens: int
    estimated: bool
    messages: list[dict[str, str]]


class Spending(NamedTuple):
    requests: int
    prompt_tokens: int
    completion_tokens: int
    cached_tokens: int
    estimated: bool


_FIELDS = ", ".join(Request._fields)
_SUMS = "count(*), total(prompt_tokens), total(completion_tokens), total(cached_tokens), total(estimated)"
_MOST_TOKENS = 2**31  # the counts come from a server, which could send any number


def add(journal: Connection, turn: int, requests: Sequence[Request]) -> None:
    """Call inside `writing`."""
    for request in requests:
        values = [min(each, _MOST_TOKENS) if isinstance(each, int) else each for each in request[:-1]]
        sql = f"INSERT INTO requests (turn, {_FIELDS}) VALUES (?{', ?' * len(request)})"
        number = journal.conn.execute(sql, [turn, *values, dumps(request.messages)]).lastrowid or 0
        journal.conn.execute("UPDATE requests SET messages = '[]' WHERE id = ?", [number - PROMPTS_KEPT])


def last_turn(journal: Connection) -> int | None:
    return next((turn for (turn,) in journal.query("SELECT turn FROM requests ORDER BY id DESC LIMIT 1")), None)


def of_turn(journal: Connection, turn: int) -> list[Request]:
    rows = journal.query(f"SELECT {_FIELDS} FROM requests WHERE turn = ? ORDER BY id", turn)
    return [
        Request(task, bool(secret), model, prompt, completion, cached, bool(estimated), json.loads(messages))
        for task, secret, model, prompt, completion, cached, estimated, messages in rows
    ]


def total(journal: Connection) -> Spending:
    """Undone turns count: their tokens were spent."""
    return _spending(journal.query(f"SELECT {_SUMS} FROM requests")[0])


def by_turn(journal: Connection, count: int) -> dict[int, Spending]:
    """The last turns that used a model, oldest first."""
    rows = journal.query(f"SELECT turn, {_SUMS} FROM requests GROUP BY turn ORDER BY turn DESC LIMIT ?", count)
    return {row[0]: _spending(row[1:]) for row in reversed(rows)}


def _spending(row: Sequence[float]) -> Spending:
    requests, prompt, completion, cached, estimated = map(int, row)
    return Spending(requests, prompt, completion, cached, bool(estimated))
