"""The client for a model: it streams text, fetches a validated object, or lists the models."""

import asyncio
import re
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import aclosing, contextmanager
from dataclasses import replace
from typing import Self
from urllib.parse import urlencode

import httpx
from pydantic import BaseModel, ValidationError

from oracle.core.text import Lang, printable, word
from oracle.narrator.providers import chat, exchange, schema
from oracle.narrator.providers import messages as anthropic
from oracle.narrator.providers.breaker import Breaker
from oracle.narrator.providers.failure import ProviderFailure
from oracle.narrator.providers.patience import Deadline, wait_before_retry
from oracle.narrator.providers.reasoning import Sieve
from oracle.narrator.providers.schema import M
from oracle.narrator.providers.wire import Dialect, Json, Message, Progress, Reply, Usage
from oracle.narrator.settings import Settings

MAX_CHARACTERS = 200_000  # of one reply, inline reasoning included
_MAX_PAGES = 10
_CHARACTERS_PER_TOKEN = 4
_OUTAGES = ("unreachable", "dropped", "unavailable", "rate_limit", "billing", "timeout")


class _Model(BaseModel):
    id: str


class _Page(BaseModel):
    data: list[_Model] | None  # null from an Ollama with no model yet
    has_more: bool = False


class Client:
    """Use it in `async with`. Whatever goes wrong is a ProviderFailure; cancelling it is safe.

    `usage` and `requests` add up all that it has spent, failed and abandoned replies included.
    A method's `max_tokens` yields to the user's setting.
    """

    def __init__(self, settings: Settings, transport: httpx.AsyncBaseTransport | None = None) -> None:
        self.settings = settings
        self.breaker = Breaker(settings)
        self.usage = Usage()
        self.requests = 0
        self.log: list[tuple[list[dict[str, str]], Usage]] = []  # each prompt as it was sent, and its cost
        self._dialect: Dialect = anthropic if settings.vendor.protocol == "messages" else chat
        self._transport = transport
        self._http: httpx.AsyncClient | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._http:
            await self._http.aclose()
            self._http = None

    def deadline(self) -> Deadline:
        return Deadline(self.settings.timeout)

    async def stream(
        self, messages: Sequence[Message], *, deadline: Deadline | None = None, max_tokens: int | None = None
    ) -> AsyncGenerator[str | Reply, None]:
        """Pieces of text, then one Reply. To stop early, wrap it in `contextlib.aclosing`."""
        deadline = deadline or self.deadline()
        with self._watched(deadline):
            async with aclosing(self._retried(self._body(messages, max_tokens, True), deadline)) as pieces:
                async for piece in pieces:
                    yield piece

    async def complete(
        self, messages: Sequence[Message], *, deadline: Deadline | None = None, max_tokens: int | None = None
    ) -> Reply:
        deadline = deadline or self.deadline()
        with self._watched(deadline):
            return await self._whole(self._body(messages, max_tokens, False), deadline)

    async def structured(
        self,
        messages: Sequence[Message],
        model: type[M],
        *,
        lang: Lang = "en",
        deadline: Deadline | None = None,
        max_tokens: int | None = None,
        explained: bool = False,
    ) -> M:
        """Ask for an object that fits a schema, and ask once more if it is invalid.

        The provider is asked to enforce the schema; if it refuses, the prompt alone describes it. The schema is added
        to the prompt unless `explained` says that it is already there.
        """
        deadline = deadline or self.deadline()
        shape = model.model_json_schema()
        note = word("narrator.structured.shape", lang, schema=schema.described(shape))
        asked = list(messages) if explained else _with_note(messages, note)
        strict = schema.strict(shape, bounds=self.settings.vendor.local)
        name = re.sub(r"[^A-Za-z0-9_-]", "_", model.__name__)[:64]
        binding = self._dialect.bound_to(self.settings, name, strict) if strict else {}
        with self._watched(deadline):
            for _ in range(2):
                reply = await self._bound(self._body(asked, max_tokens, False), binding, deadline)
                try:
                    return schema.parse(reply.text, model)
                except ValueError as error:
                    if reply.finish == "length":
                        raise ProviderFailure("token_limit") from None
                    if reply.text:
                        asked = [*asked, {"role": "assistant", "content": reply.text[:2000]}]
                    asked = _with_note(asked, word("narrator.structured.repair", lang, errors=str(error)))
            raise ProviderFailure("invalid")

    async def models(self) -> list[str]:
        """The provider's model names, sorted.

        This works with no model chosen, and even while the provider is paused.
        """
        deadline, names = self.deadline(), set[str]()
        query = {"limit": "1000"} if self.settings.vendor.protocol == "messages" else {}
        with self._signed():
            for _ in range(_MAX_PAGES):
                path = f"/models?{urlencode(query)}" if query else "/models"
                found = [payload async for payload in self._send(path, None, deadline)]
                page = _Page.model_validate(found[0] if found else None)
                names.update(" ".join(printable(each.id).split()) for each in page.data or [])
                if not (page.has_more and page.data):
                    break
                query["after_id"] = printable(page.data[-1].id)
        prefix = "models/" if self.settings.provider == "gemini" else ""
        return sorted(name.removeprefix(prefix) for name in names)

    def _body(self, messages: Sequence[Message], max_tokens: int | None, stream: bool) -> Json:
        return self._dialect.body(self.settings, messages, self.settings.max_tokens or max_tokens, stream)

    async def _bound(self, body: Json, binding: Json, deadline: Deadline) -> Reply:
        """Send a request with the schema enforced.

        If the provider refuses, `binding` is emptied so that it is not tried again.
        """
        if binding:
            try:
                return await self._whole(body | binding, deadline)
            except ProviderFailure as failure:
                # OpenRouter says 404 when no route takes a schema; llama.cpp, 500 when its grammar breaks.
                if failure.kind not in ("rejected", "not_found") and failure.status not in (500, 501):
                    raise
                binding.clear()
        return await self._whole(body, deadline)

    async def _whole(self, body: Json, deadline: Deadline) -> Reply:
        pieces = [piece async for piece in self._retried(body, deadline)]
        return next(piece for piece in pieces if isinstance(piece, Reply))

    async def _retried(self, body: Json, deadline: Deadline) -> AsyncGenerator[str | Reply, None]:
        retries, shown = 0, False
        while True:
            try:
                async with aclosing(self._attempt(body, deadline)) as pieces:
                    async for piece in pieces:
                        shown = "stream" in body
                        yield piece
                return
            except ProviderFailure as failure:
                adapted = _adapted(body, failure)
                wait = wait_before_retry(failure, retries, deadline, at_once=adapted != body)
                if shown or wait is None:
                    raise
            await asyncio.sleep(wait)
            body, retries = adapted, retries + 1

    async def _attempt(self, body: Json, deadline: Deadline) -> AsyncGenerator[str | Reply, None]:
        progress, sieve, before = Progress(), Sieve(self.settings.api_key), self.requests
        try:
            async with aclosing(self._send(self._dialect.PATH, body, deadline)) as payloads:
                async for payload in payloads:
                    text = self._dialect.read(payload, progress)
                    progress.characters += len(text)
                    if progress.refused or progress.characters > MAX_CHARACTERS:
                        raise ProviderFailure("refused" if progress.refused else "too_big")
                    if shown := sieve.feed(printable(text)):
                        yield shown
                    if progress.ended:
                        break
        finally:
            usage = _spent(body, progress)
            self.usage += usage
            if self.requests > before:
                system = [{"role": "system", "content": body["system"]}] if "system" in body else []
                self.log.append((system + body["messages"], usage))
        if rest := sieve.close():
            yield rest
        if not sieve.text and progress.finish != "stop":
            raise ProviderFailure("token_limit" if progress.finish == "length" else "garbled")
        deadline.answered = True
        self.breaker.reset()
        yield Reply(sieve.text.strip(), progress.finish, usage)

    def _send(self, path: str, body: Json | None, deadline: Deadline) -> AsyncGenerator[object, None]:
        settings = self.settings
        if not (settings.api_key or settings.vendor.local) and settings.base_url == settings.vendor.base_url:
            raise ProviderFailure("no_key")
        self._http = self._http or exchange.connect(settings.base_url, self._transport)
        self.requests += 1
        headers = self._dialect.headers(settings.api_key)
        return exchange.payloads(self._http, settings.base_url + path, headers, body, deadline)

    @contextmanager
    def _signed(self) -> Iterator[None]:
        try:
            try:
                yield
            except ValidationError:
                raise ProviderFailure("garbled") from None
        except ProviderFailure as failure:
            failure.sign(self.settings)
            failure.__context__ = None  # it may quote the request or the reply
            raise

    @contextmanager
    def _watched(self, deadline: Deadline) -> Iterator[None]:
        with self._signed():
            if not self.settings.model and self.settings.provider != "llamacpp":  # llama.cpp serves only one model
                raise ProviderFailure("no_model")
            if seconds := self.breaker.seconds_left():
                raise ProviderFailure("paused", wait=seconds)
            try:
                yield
            except ProviderFailure as failure:
                if failure.kind in _OUTAGES and not (failure.kind == "timeout" and deadline.answered):
                    self.breaker.trip(failure.wait or 0)
                raise


def _with_note(messages: Sequence[Message], note: str) -> list[Message]:
    """Add a note to the last user message, so that the prompt stays cacheable and roles still alternate."""
    if messages and messages[-1]["role"] == "user":
        return [*messages[:-1], {"role": "user", "content": f"{messages[-1]['content']}\n\n{note}"}]
    return [*messages, {"role": "user", "content": note}]


def _adapted(body: Json, failure: ProviderFailure) -> Json:
    """Drop or rename the field that the server complained of. Compatible servers do not all accept the same fields."""
    if failure.kind != "rejected":
        return body
    named = {field for field in body if field in failure.detail}
    renamed = {"max_completion_tokens": "max_tokens"}
    if "max_completion_tokens" in failure.detail:
        renamed["max_tokens"] = "max_completion_tokens"
    return {
        renamed.get(field, field) if field in named else field: value
        for field, value in body.items()
        if not (field == "stream_options" and field in named)
    }


def _spent(body: Json, progress: Progress) -> Usage:
    written = -(-progress.characters // _CHARACTERS_PER_TOKEN)
    if usage := progress.usage:
        return replace(usage, completion=max(usage.completion, written)) if usage.estimated else usage
    if not written:
        return Usage()
    sent = len(body.get("system", "")) + sum(len(each["content"]) for each in body["messages"])
    return Usage(sent // _CHARACTERS_PER_TOKEN, written, estimated=True)
