"""OpenAI's Chat Completions API, with the variations of the seven other providers that use it."""

from collections.abc import Sequence

from pydantic import BaseModel, NonNegativeInt

from oracle.narrator.providers.failure import ProviderFailure, diagnose
from oracle.narrator.providers.wire import Json, Message, Progress, Usage
from oracle.narrator.settings import Settings

PATH = "/chat/completions"


class _Part(BaseModel):
    type: str = "text"
    text: str | None = None


class _Content(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(part.text or "" for part in self.content if part.type == "text")
        return self.content or ""


class _Choice(BaseModel):
    message: _Content | None = None
    delta: _Content | None = None
    finish_reason: str | None = None
    error: object = None


class _PromptDetails(BaseModel):
    cached_tokens: NonNegativeInt | None = None


class _Usage(BaseModel):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None
    prompt_tokens_details: _PromptDetails | None = None


class _Groq(BaseModel):
    usage: _Usage | None = None
    error: object = None


class _Payload(BaseModel):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    x_groq: _Groq | None = None


def headers(key: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"} if key else {}


def body(settings: Settings, messages: Sequence[Message], limit: int | None, stream: bool) -> Json:
    fields: Json = {"model": settings.model, "messages": list(messages)}
    if limit:
        fields[settings.vendor.token_field] = limit
    if settings.temperature is not None:
        fields["temperature"] = settings.temperature
    if stream:
        fields["stream"] = True
        if settings.vendor.asks_usage:
            fields["stream_options"] = {"include_usage": True}
    return fields


def bound_to(settings: Settings, name: str, schema: Json) -> Json:
    shape = {"type": "json_schema", "json_schema": {"name": name, "strict": True, "schema": schema}}
    routing = {"provider": {"require_parameters": True}} if settings.provider == "openrouter" else {}
    return {"response_format": shape, **routing}


def read(payload: object, progress: Progress) -> str:
    parsed = _Payload.model_validate(payload)
    groq = parsed.x_groq or _Groq()
    if (usage := parsed.usage or groq.usage) and usage.prompt_tokens:
        cached = usage.prompt_tokens_details.cached_tokens if usage.prompt_tokens_details else 0
        progress.usage = Usage(usage.prompt_tokens, usage.completion_tokens or 0, cached or 0)
    choice = parsed.choices[0] if parsed.choices else _Choice()
    if error := groq.error or choice.error:
        raise diagnose(200, {"error": error})
    reason = choice.finish_reason
    if reason == "error":
        raise ProviderFailure("unavailable", retry=True)
    if reason or choice.message:  # a reply that is not streamed is complete, even with no finish reason
        progress.finish = "length" if reason in ("length", "model_length") else "stop"
    content = choice.delta or choice.message or _Content()
    progress.refused |= bool(content.refusal) or reason == "content_filter"
    return content.text
