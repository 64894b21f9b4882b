"""How long a provider is waited for: one deadline, and a few retries within it."""

import asyncio
import random
from collections.abc import Awaitable
from time import monotonic
from typing import TypeVar

from oracle.narrator.providers.failure import ProviderFailure

RETRIES = 2
FIRST_WAIT = 0.5
LONGEST_WAIT = 10  # seconds; a player would rather have offline narration than wait longer

T = TypeVar("T")


class Deadline:
    """One time limit for several requests. A narration and its repair share the same one."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.answered = False  # once a reply has come whole, running out of time is no sign of an outage
        self._end = monotonic() + seconds

    @property
    def left(self) -> float:
        return max(0, self._end - monotonic())

    def check(self) -> None:
        if not self.left:
            raise ProviderFailure("timeout", wait=self.seconds)

    async def bound(self, step: Awaitable[T]) -> T:
        """Limit one wait to the time left.

        A single timeout left open across a `yield` would cancel the caller instead.
        """
        try:
            async with asyncio.timeout(self.left):
                return await step
        except TimeoutError:
            raise ProviderFailure("timeout", wait=self.seconds) from None


def wait_before_retry(failure: ProviderFailure, retries_done: int, deadline: Deadline, at_once: bool) -> float | None:
    """Seconds to wait, or None to give up now. `at_once`: the request has been corrected."""
    if retries_done >= RETRIES or not (failure.retry or at_once):
        return None
    if at_once:
        return 0
    backoff: float = FIRST_WAIT * 2**retries_done * random.uniform(0.75, 1)
    wait = backoff if failure.wait is None else failure.wait
    return wait if wait < min(LONGEST_WAIT, deadline.left) else None
