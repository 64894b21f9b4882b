"""Stand-ins that reject what each vendor is documented to reject. They open no socket."""

import json
from pathlib import Path

import httpx

from oracle.narrator.providers import Client, Reply
from oracle.narrator.settings import Settings

KEY = "sk-proj-Zq7Lm2Xv9Rt4Bn8Kw3Yd"
URL = "https://model.test/v1"
ASK = [{"role": "system", "content": "Narrate."}, {"role": "user", "content": "The door."}]
WIRE = Path(__file__).parent / "wire"

_COMMON = {"model", "messages", "stream", "response_format"}
ACCEPTED = {
    "openai": _COMMON | {"max_completion_tokens", "stream_options"},
    "mistral": _COMMON | {"max_tokens"},
    "openrouter": _COMMON | {"max_tokens", "max_completion_tokens", "provider"},
    "groq": _COMMON | {"max_completion_tokens"},
    "gemini": _COMMON | {"max_tokens", "max_completion_tokens"},
    "ollama": _COMMON | {"max_tokens", "stream_options"},
    "lmstudio": _COMMON | {"max_tokens", "stream_options"},
    "llamacpp": _COMMON | {"max_tokens", "max_completion_tokens", "stream_options"},
    "anthropic": {"model", "messages", "stream", "max_tokens", "system", "output_config"},
}


def client(*answers, provider="openai", **settings):
    """A client that gets `answers` in turn, the last one for ever. Its `sent` lists the requests."""
    sent = []

    def handle(request):
        answer = answers[min(len(sent), len(answers) - 1)]
        sent.append(request)
        return answer(request)

    values = {"model": "m", "base_url": URL, "api_key": KEY} | settings
    made = Client(Settings(provider, **values), httpx.MockTransport(handle))
    made.sent = sent
    return made


def bodies(made):
    return [json.loads(request.content) for request in made.sent]


async def streamed(made, **options):
    *pieces, reply = [piece async for piece in made.stream(ASK, **options)]
    assert isinstance(reply, Reply)
    return "".join(pieces), reply


def plain(payload, status=200, **headers):
    return lambda _: httpx.Response(status, json=payload, headers=headers)


def said(text, finish="stop"):
    usage = {"prompt_tokens": 11, "completion_tokens": 5}
    return plain({"choices": [{"message": {"content": text}, "finish_reason": finish}], "usage": usage})


def delta(content=None, finish=None, **more):
    return {"choices": [{"delta": {"content": content, **more}, "finish_reason": finish}]}


def raw(data, status=200, step=7):
    async def drip():
        for at in range(0, len(data), step):
            yield data[at : at + step]

    return lambda _: httpx.Response(status, content=drip())


def events(*payloads, end="\n"):
    lines = [p if isinstance(p, str) else f"data: {json.dumps(p, ensure_ascii=False)}" for p in payloads]
    return raw("".join(line + end * 2 for line in lines).encode())


def recorded(name, step=7):
    head, body = (WIRE / f"{name}.response.http").read_bytes().replace(b"\r\n", b"\n").split(b"\n\n", 1)
    return raw(body, int(head.split()[1]), step)


def strict_vendor(provider, text):
    def answer(request):
        body = json.loads(request.content)
        assert set(body) <= ACCEPTED[provider]
        assert request.headers["content-type"] == "application/json"
        return (_anthropic if provider == "anthropic" else _chat)(provider, request, body, text)(request)

    return answer


def _check_schema(node, banned):
    assert not set(node) & {"$ref", "default", "oneOf", "pattern", *banned}
    if node.get("type") == "object":
        assert node["additionalProperties"] is False
        assert node["required"] == list(node["properties"])
    for child in [*node.get("properties", {}).values(), *node.get("anyOf", []), node.get("items")]:
        if child:
            _check_schema(child, banned)


def _chat(provider, request, body, text):
    assert str(request.url) == URL + "/chat/completions"
    assert request.headers["authorization"] == f"Bearer {KEY}"
    if "response_format" in body:
        assert "stream" not in body
        assert body["response_format"]["json_schema"]["strict"] is True
        assert provider != "openrouter" or body["provider"] == {"require_parameters": True}
        _check_schema(body["response_format"]["json_schema"]["schema"], ())
    if not body.get("stream"):
        assert "stream_options" not in body
        return said(text)
    usage = {"usage": {"prompt_tokens": 11, "completion_tokens": 5}}
    parts = [{"type": "thinking", "thinking": [{"text": "Hm."}]}, {"type": "text", "text": text}]
    reports = "stream_options" in body or provider in ("mistral", "openrouter", "gemini")
    return events(
        ": OPENROUTER PROCESSING",
        delta(reasoning="Hm.", reasoning_content="Hm."),
        delta(parts if provider == "mistral" else text),
        delta(finish="stop") | ({"x_groq": usage} if provider == "groq" else {}),
        *([{"choices": [], **usage}] if reports else []),
        "data: [DONE]",
    )


def _anthropic(provider, request, body, text):
    assert str(request.url) == URL + "/messages"
    assert (request.headers["x-api-key"], request.headers["anthropic-version"]) == (KEY, "2023-06-01")
    assert "authorization" not in request.headers
    assert body["max_tokens"] > 0
    assert {each["role"] for each in body["messages"]} <= {"user", "assistant"}
    assert body["messages"][-1]["role"] == "user"
    if "output_config" in body:
        bounds = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")
        _check_schema(body["output_config"]["format"]["schema"], bounds)
    if not body.get("stream"):
        content = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": text}]
        usage = {"input_tokens": 11, "output_tokens": 5}
        return plain({"type": "message", "content": content, "stop_reason": "end_turn", "usage": usage})
    return events(
        {"type": "message_start", "message": {"usage": {"input_tokens": 11, "output_tokens": 1}}},
        {"type": "ping"},
        {"type": "content_block_delta", "delta": {"type": "thinking_delta", "thinking": "Hm."}},
        {"type": "content_block_delta", "delta": {"type": "text_delta", "text": text}},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 5}},
        {"type": "message_stop"},
    )
