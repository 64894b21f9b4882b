"""Every way a request can fail, as one exception that says why and never holds a key."""

import json
import re
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from time import time

from oracle.core.text import Lang, Phrase, printable
from oracle.narrator.settings import Settings

MAX_DETAIL = 160
_KEY_RUN = 6  # a word that shares this many characters in a row with the key is treated as part of it

_BILLING = re.compile(
    r"insufficient_quota|credit_balance_exhausted|_(?:spend|usage)_limit_(?:exceeded|reached)"
    r"|billing_error|credit balance is too low"
)
_OVERFLOW = re.compile(
    r"exceed_context_size|context_length_exceeded|prompt is too long|maximum context length"
    r"|exceeds the maximum number of tokens"
)
_BAD_KEY = re.compile(r"authentication_error|api[ _]key[ _](?:not valid|invalid|expired)|valid[ _]api[ _]key")
_KINDS = {401: "bad_key", 403: "forbidden", 404: "not_found", 413: "too_long", 429: "rate_limit"}


class ProviderFailure(Exception):
    """The model gave no usable answer. `kind` names an entry of rules/text/narrator/failure.toml."""

    def __init__(
        self, kind: str, detail: str = "", *, status: int = 0, retry: bool = False, wait: float | None = None
    ) -> None:
        super().__init__(kind)
        self.kind = kind
        self.detail = detail  # the provider's own words
        self.status = status
        self.retry = retry
        self.wait = wait  # seconds: what the provider asked for, or what a timeout or a pause lasts
        self._about: dict[str, object] = {"provider": "", "url": "", "variable": ""}

    def sign(self, settings: Settings) -> None:
        """Add the provider's name and remove its key from the message.

        The client does this to every failure that it raises.
        """
        detail = scrubbed(self.detail, settings.api_key)
        self.detail = detail if len(detail) <= MAX_DETAIL else detail[: MAX_DETAIL - 1] + "…"
        vendor = settings.vendor
        self._about = {"provider": vendor.title, "url": settings.base_url, "variable": vendor.key_variable}

    @property
    def phrase(self) -> Phrase:
        detail = Phrase("narrator.failure.detail", text=self.detail.rstrip(".")) if self.detail else ""
        return Phrase(f"narrator.failure.{self.kind}", detail=detail, seconds=self.wait, **self._about)

    def message(self, lang: Lang = "en") -> str:
        """One line that gives the cause, then how to fix it."""
        return self.phrase.word(lang)

    def __str__(self) -> str:
        return self.message()


def scrubbed(text: str, key: str | None) -> str:
    """The text as one printable line, without any word that shows a piece of `key`, such as `sk-ab…wxyz`."""
    words = printable(text[:20_000]).split()
    if not key:
        return " ".join(words)
    pieces = {key[at : at + _KEY_RUN] for at in range(max(1, len(key) - _KEY_RUN + 1))} | {key[:4], key[-4:]}
    masked = re.compile(rf"\*\*|•|{re.escape(key[:2])}.*(?:\.\.\.|…)|(?:\.\.\.|…)\w")
    return " ".join("[…]" if masked.search(word) or any(piece in word for piece in pieces) else word for word in words)


def is_error(payload: object) -> bool:
    """HTTP 200 can carry an error too."""
    first = _first(payload)
    return isinstance(first, dict) and bool(first.get("error") or first.get("object") == "error")


def diagnose(status: int, payload: object, headers: Mapping[str, str] | None = None) -> ProviderFailure:
    """Read any vendor's error body. `payload` is None when the body is not JSON."""
    headers = headers or {}
    error = _first(payload)
    if isinstance(error, dict):
        error = error.get("error") or error
    whole = json.dumps(error).lower()
    wait = _delay(headers, whole)
    if status < 300:
        status = _status_within(error, whole)
    kind = _kind(status, whole, wait)
    retry = kind in ("rate_limit", "unavailable")
    if kind != "billing" and "x-should-retry" in headers:
        retry = headers["x-should-retry"] == "true"
    # The provider's message about a key is dropped, because it often quotes the key.
    detail = "" if kind == "bad_key" else _words(error) or f"HTTP {status}"
    return ProviderFailure(kind, detail, status=status, retry=retry, wait=wait)


def _kind(status: int, whole: str, wait: float | None) -> str:
    if 300 <= status < 400:
        return "redirect"
    if _BILLING.search(whole) or (status == 429 and "perday" in whole):
        return "billing"
    if status == 402:
        return "billing" if wait is None else "rate_limit"
    if _OVERFLOW.search(whole):
        return "too_long"
    if _BAD_KEY.search(whole):
        return "bad_key"
    return _KINDS.get(status) or ("unavailable" if status >= 500 or status in (408, 409) else "rejected")


def _first(payload: object) -> object:
    return payload[0] if isinstance(payload, list) and payload else payload


def _status_within(error: object, whole: str) -> int:
    code = error.get("code") if isinstance(error, dict) else None
    if isinstance(code, int) and 400 <= code < 600:
        return code
    return 429 if "rate_limit" in whole else 400 if "invalid_request" in whole else 500


def _words(error: object) -> str:
    said = (error.get("message") or error.get("detail")) if isinstance(error, dict) else error
    if isinstance(said, dict):
        said = said.get("detail", said)
    if isinstance(said, list):  # a validation report, whose `input` would quote the prompt
        return "; ".join(f"{e.get('loc', '')} {e.get('msg', '')}" for e in said if isinstance(e, dict))
    return said if isinstance(said, str) else ""


def _delay(headers: Mapping[str, str], whole: str) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]{1,12}(?:\.[0-9]+)?", headers.get(name, "")):
            return float(headers[name]) * unit
    if stated := re.search(r'"retrydelay": "([0-9]{1,9}(?:\.[0-9]+)?)s"', whole):
        return float(stated[1])
    try:
        return max(0, parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time())
    except (ValueError, OverflowError):
        return None
