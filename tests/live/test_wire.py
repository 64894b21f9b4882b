"""A real server on both protocols. The model is tiny: it proves the wire, not the prose."""

from dataclasses import replace
from typing import Literal

import pytest
from pydantic import BaseModel

from oracle.narrator.providers import Client, ProviderFailure
from oracle.narrator.settings import Settings

ASK = [
    {"role": "system", "content": "Be brief."},
    {"role": "user", "content": "What is the capital of France? One sentence."},
]


@pytest.fixture(params=["llamacpp", "anthropic"])
def settings(request, server):
    return Settings(request.param, "smollm2", server, "test-key", timeout=180, temperature=0, max_tokens=30)


async def test_prose_streams(settings):
    async with Client(settings) as client:
        *pieces, reply = [piece async for piece in client.stream(ASK)]
    assert len(pieces) > 1
    assert "".join(pieces).strip() == reply.text
    assert "Paris" in reply.text
    assert reply.finish == "stop"
    assert reply.usage.prompt > reply.usage.completion > 0
    assert not reply.usage.estimated


async def test_the_token_limit_is_reported(settings):
    async with Client(replace(settings, max_tokens=2)) as client:
        reply = await client.complete(ASK)
    assert (reply.finish, reply.usage.completion) == ("length", 2)


async def test_models_are_listed(settings):
    async with Client(settings) as client:
        assert await client.models() == ["smollm2"]


@pytest.mark.parametrize(("key", "words", "kind"), [("wrong", 1, "bad_key"), ("test-key", 9000, "too_long")])
async def test_failures_are_named(settings, key, words, kind):
    async with Client(replace(settings, api_key=key)) as client:
        with pytest.raises(ProviderFailure) as caught:
            await client.complete([{"role": "user", "content": "door " * words}])
    assert caught.value.kind == kind


async def test_a_schema_binds_the_reply(server):
    class Capital(BaseModel):
        city: Literal["Paris", "Rome"]

    async with Client(Settings("llamacpp", "smollm2", server, "test-key", 180, 0, 60)) as client:
        assert (await client.structured(ASK, Capital)).city in ("Paris", "Rome")
        assert client.requests == 1
