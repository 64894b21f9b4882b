"""One HTTP request, and its answer as JSON payloads: one for a plain body, one per event for a stream."""

import codecs
import json
import re
import ssl
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from urllib.parse import urlsplit

import httpx

from oracle.narrator.providers.failure import ProviderFailure, diagnose, is_error
from oracle.narrator.providers.patience import Deadline

MAX_BYTES = 16_000_000  # framing takes some 250 bytes a token, reasoning included
MAX_ERROR_CHARACTERS = 64_000
CONNECT_SECONDS = 5
_LINE_END = re.compile(r"\r\n|\n|\r(?!\Z)")  # not str.splitlines: JSON text may hold U+2028


def connect(base_url: str, transport: httpx.AsyncBaseTransport | None) -> httpx.AsyncClient:
    url = urlsplit(base_url)
    try:
        return httpx.AsyncClient(
            transport=transport,
            follow_redirects=False,  # a redirect would send the key to another address
            timeout=httpx.Timeout(None, connect=CONNECT_SECONDS),
            headers={"Accept-Encoding": "identity", "Content-Type": "application/json"},
            trust_env=url.hostname not in ("localhost", "127.0.0.1", "::1"),  # no proxy for this machine
            # Loading the root certificates is slow, and plain HTTP needs none.
            verify=url.scheme == "https" or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        )
    except (OSError, ValueError, ImportError, httpx.InvalidURL):
        raise ProviderFailure("unreachable", "HTTPS_PROXY, SSL_CERT_FILE") from None


async def payloads(
    http: httpx.AsyncClient, url: str, headers: dict[str, str], body: object, deadline: Deadline
) -> AsyncGenerator[object, None]:
    """POST `body`, or GET if it is None. Any error, even within a 200, is raised."""
    deadline.check()
    try:
        content = None if body is None else json.dumps(body)
        request = http.build_request("POST" if content else "GET", url, headers=headers, content=content)
        async with (
            aclosing(await deadline.bound(http.send(request, stream=True))) as response,
            aclosing(_decoded(response, deadline)) as chunks,
            aclosing(_documents(chunks)) as documents,
        ):
            if not response.is_success:
                raise diagnose(response.status_code, await _error_body(chunks), response.headers)
            async for document in documents:
                yield _payload(document)
    except (
        httpx.ConnectError,
        httpx.ConnectTimeout,
        httpx.ProxyError,
        httpx.InvalidURL,
        UnicodeError,
    ) as error:
        raise ProviderFailure("unreachable", "TLS" if "SSL" in str(error) else "") from None
    except httpx.HTTPError:
        raise ProviderFailure("dropped", retry=True) from None


async def _decoded(response: httpx.Response, deadline: Deadline) -> AsyncGenerator[str, None]:
    decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")  # whatever the headers claim
    chunks, size = response.aiter_bytes(), 0
    while (chunk := await deadline.bound(anext(chunks, None))) is not None:
        deadline.check()
        size += len(chunk)
        if size > MAX_BYTES:
            raise ProviderFailure("too_big")
        yield decoder.decode(chunk)


async def _error_body(chunks: AsyncIterator[str]) -> object:
    text = ""
    async for chunk in chunks:
        text += chunk
        if len(text) > MAX_ERROR_CHARACTERS:
            return None
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


async def _documents(chunks: AsyncIterator[str]) -> AsyncGenerator[str, None]:
    """The first character tells a stream from plain JSON: some servers ignore `stream`, or mislabel it."""
    pending, data, plain = "", list[str](), None
    async for chunk in chunks:
        pending += chunk
        if plain is None and pending.strip():
            plain = pending.lstrip()[0] in "{[<"
        if plain is not False or not re.search("[\r\n]", chunk):
            continue
        *lines, pending = _LINE_END.split(pending)
        for line in lines:
            if line.startswith("data:"):
                data.append(line[5:].strip())
            elif not line:
                event, data = "\n".join(data), []
                if event == "[DONE]":
                    return
                if event:
                    yield event
    last = pending if plain else "\n".join([*data, pending[5:] if pending.startswith("data:") else ""])
    if plain or _is_json(last):  # half an event is dropped, and the reply then counts as cut off
        yield last


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _payload(document: str) -> object:
    try:
        payload = json.loads(document)
    except (ValueError, RecursionError):
        raise ProviderFailure("garbled") from None
    if is_error(payload):
        raise diagnose(200, payload)
    return payload
