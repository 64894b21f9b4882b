"""Turns that arrive together share one transaction, and so one wait for the disk. None is answered before it ends."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor

from oracle.api.result import Result
from oracle.core.errors import Refusal
from oracle.journal.store import Journal

MOST_TOGETHER = 50

Work = Callable[[], Result]


class Batches:
    """A campaign's queue of turns that need no model. It takes one thread, however long it grows."""

    def __init__(self, journal: Journal, threads: Executor) -> None:
        self._journal = journal
        self._threads = threads
        self._waiting: list[tuple[Work, asyncio.Future[Result]]] = []
        self._draining: asyncio.Task[None] | None = None

    def submit(self, work: Work) -> asyncio.Future[Result]:
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, answer))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return answer

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:MOST_TOGETHER], self._waiting[MOST_TOGETHER:]
            works = [work for work, _ in batch]
            outcomes = await asyncio.get_running_loop().run_in_executor(self._threads, commit, self._journal, works)
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)


def commit(journal: Journal, works: list[Work]) -> list[Result | Exception]:
    """Each turn's result, or its exception. A refusal affects only its own turn; a disk failure refuses them all."""
    outcomes: list[Result | Exception] = []
    try:
        with journal.writing():
            for work in works:
                try:
                    outcomes.append(work())
                except Exception as error:
                    if isinstance(error, Refusal) and not journal.conn.in_transaction:
                        raise
                    outcomes.append(error)
    except Refusal as refusal:
        return [refusal] * len(works)
    return outcomes
