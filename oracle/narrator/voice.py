"""A blocking wrapper around the async client, usable from the shell, a server's thread or inside an event loop."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Generator, Sequence
from contextlib import aclosing, suppress
from queue import Empty, SimpleQueue
from typing import Any

from oracle.core.text import Lang
from oracle.narrator.providers import Client, Message, Reply
from oracle.narrator.providers.schema import M
from oracle.narrator.settings import Settings

_SMALL_REPLY = 1000  # with the default prompt budget, it fits a 4k context
_REASONED_REPLY = 4000  # hosted models have a larger context, and their reasoning counts against the limit
_SECONDS_TO_HANG_UP = 2
_END = object()

Emit = Callable[[object], None]


class Voice:
    """A connection to the model. All its requests share one deadline, which starts when it is created."""

    def __init__(self, settings: Settings) -> None:
        self.client = Client(settings)
        self.deadline = self.client.deadline()
        hosted = not settings.vendor.local and settings.base_url == settings.vendor.base_url
        self._limit = _REASONED_REPLY if hosted else _SMALL_REPLY

    def stream(self, messages: Sequence[Message]) -> Generator[str | Reply, None, None]:
        """Yield pieces of text, then one Reply. Closing the iterator disconnects."""

        async def work(emit: Emit) -> None:
            async with aclosing(self.client.stream(messages, deadline=self.deadline, max_tokens=self._limit)) as pieces:
                async for piece in pieces:
                    emit(piece)

        return self._relayed(work)

    def structured(
        self, messages: Sequence[Message], shape: type[M], lang: Lang, extra_tokens: int, *, explained: bool = False
    ) -> M:
        async def work(emit: Emit) -> None:
            limit = self._limit + extra_tokens
            emit(
                await self.client.structured(
                    messages, shape, lang=lang, deadline=self.deadline, max_tokens=limit, explained=explained
                )
            )

        found: list[M] = list(self._relayed(work))
        return found[0]

    def models(self) -> list[str]:
        async def work(emit: Emit) -> None:
            for name in await self.client.models():
                emit(name)

        return list(self._relayed(work))

    def _relayed(self, work: Callable[[Emit], Awaitable[None]]) -> Generator[Any, None, None]:
        """Run the request in its own thread and event loop, so that callbacks and Ctrl-C stay with the caller."""
        queue: SimpleQueue[object] = SimpleQueue()

        async def request() -> None:
            try:
                async with self.client:
                    await work(queue.put)
            except Exception as error:
                queue.put(error)

        loop = asyncio.new_event_loop()
        task = loop.create_task(request())
        task.add_done_callback(lambda _: queue.put(_END))
        thread = threading.Thread(target=_drive, args=(loop, task), daemon=True)
        thread.start()
        try:
            while (item := _next(queue)) is not _END:
                if isinstance(item, Exception):
                    raise item
                yield item
        finally:
            with suppress(RuntimeError):  # the loop has already closed
                loop.call_soon_threadsafe(task.cancel)
            thread.join(_SECONDS_TO_HANG_UP)


def _drive(loop: asyncio.AbstractEventLoop, task: asyncio.Task[None]) -> None:
    with suppress(asyncio.CancelledError):
        loop.run_until_complete(task)
    loop.run_until_complete(loop.shutdown_asyncgens())
    loop.close()


def _next(queue: SimpleQueue[object]) -> object:
    while True:
        with suppress(Empty):
            return queue.get(timeout=0.2)  # on Windows, Ctrl-C cannot interrupt a wait that has no timeout
