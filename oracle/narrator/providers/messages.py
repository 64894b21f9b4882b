"""Anthropic's Messages API."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel, NonNegativeInt

from oracle.narrator.providers.wire import Json, Message, Progress, Usage
from oracle.narrator.settings import Settings

PATH = "/messages"
DEFAULT_LIMIT = 4096  # a limit is required, and thinking counts against it


class _Usage(BaseModel):
    input_tokens: NonNegativeInt | None = None
    output_tokens: NonNegativeInt | None = None
    cache_read_input_tokens: NonNegativeInt | None = None
    cache_creation_input_tokens: NonNegativeInt | None = None


class _Block(BaseModel):
    type: str | None = None
    text: str | None = None
    stop_reason: str | None = None


class _Start(BaseModel):
    usage: _Usage | None = None


class _Payload(BaseModel):
    type: str = "message"
    content: list[_Block] = []
    content_block: _Block = _Block()
    delta: _Block = _Block()
    message: _Start = _Start()
    stop_reason: str | None = None
    usage: _Usage | None = None


def headers(key: str | None) -> dict[str, str]:
    return {"anthropic-version": "2023-06-01"} | ({"x-api-key": key} if key else {})


def body(settings: Settings, messages: Sequence[Message], limit: int | None, stream: bool) -> Json:
    fields: Json = {
        "model": settings.model,
        "max_tokens": limit or DEFAULT_LIMIT,
        "messages": [each for each in messages if each["role"] != "system"],
    }
    if system := "\n\n".join(each["content"] for each in messages if each["role"] == "system"):
        fields["system"] = system
    if settings.temperature is not None:
        fields["temperature"] = min(settings.temperature, 1)
    if stream:
        fields["stream"] = True
    return fields


def bound_to(settings: Settings, name: str, schema: Json) -> Json:
    return {"output_config": {"format": {"type": "json_schema", "schema": schema}}}


def read(payload: object, progress: Progress) -> str:
    parsed = _Payload.model_validate(payload)
    if usage := parsed.usage or parsed.message.usage:
        progress.usage = _updated(progress.usage or Usage(), usage, final=parsed.usage is not None)
    if reason := parsed.stop_reason or parsed.delta.stop_reason:
        progress.finish = "length" if reason in ("max_tokens", "model_context_window_exceeded") else "stop"
        progress.refused = reason == "refusal"
    progress.ended = parsed.type == "message_stop"
    blocks = [*parsed.content, parsed.content_block, parsed.delta]
    return "".join(block.text or "" for block in blocks if block.type in ("text", "text_delta"))


def _updated(known: Usage, usage: _Usage, final: bool) -> Usage:
    """Update the token counts. They are running totals; the input count comes first, and leaves out cached tokens."""
    cached = usage.cache_read_input_tokens or 0
    prompt = (usage.input_tokens or 0) + cached + (usage.cache_creation_input_tokens or 0)
    if prompt > known.prompt:
        known = replace(known, prompt=prompt, cached=cached)
    return replace(known, completion=usage.output_tokens or 0, estimated=not final)
