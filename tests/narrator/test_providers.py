import json
from contextlib import aclosing
from typing import Literal

import pytest
from pydantic import BaseModel, Field

from oracle.narrator.providers import ProviderFailure, Reply, Usage, schema
from oracle.narrator.providers.reasoning import Sieve
from oracle.narrator.vendors import VENDORS
from tests.narrator.vendor_mocks import (
    ASK,
    KEY,
    WIRE,
    bodies,
    client,
    delta,
    events,
    plain,
    recorded,
    said,
    streamed,
    strict_vendor,
)

PARIS = "The capital of France is Paris."


class Obstacle(BaseModel):
    title: str = Field(max_length=40, pattern=r"^\D+$")
    mode: Literal["foot", "ride"] = "foot"


class Chase(BaseModel):
    first: Obstacle = Field(description="Met at once.")
    others: list[Obstacle] = Field(min_length=2, max_length=2)
    threat: int | None = Field(None, ge=1)


class Answer(BaseModel):
    narration: str
    outcome: Literal["success", "failure"]


GOOD = '{"narration": "Paris", "outcome": "failure"}'


@pytest.mark.parametrize("provider", VENDORS)
async def test_each_vendor_streams_prose_and_counts_tokens(provider):
    made = client(strict_vendor(provider, "Ça cède."), provider=provider)
    assert await streamed(made, max_tokens=99) == ("Ça cède.", Reply("Ça cède.", "stop", Usage(11, 5)))
    assert 99 in bodies(made)[0].values()


@pytest.mark.parametrize("provider", VENDORS)
async def test_each_vendor_takes_a_nested_schema(provider):
    text = json.dumps({"first": {"title": "gate"}, "others": [{"title": "wall"}] * 2, "threat": 2})
    made = client(strict_vendor(provider, text), provider=provider)
    assert (await made.structured(ASK, Chase)).others[1].title == "wall"
    [body] = bodies(made)
    assert '"title"' in json.dumps(body.get("response_format") or body["output_config"])
    assert '"minItems":2' in body["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("name", "provider", "expected"),
    [
        ("02-chat", "llamacpp", Reply(PARIS, "stop", Usage(40, 8))),
        ("03-chat-stream", "llamacpp", Reply(PARIS, "stop", Usage(40, 8, 39))),
        ("10-chat-max-completion-tokens", "openai", Reply("The capital of", "length", Usage(40, 3, 39))),
        ("13-messages", "anthropic", Reply(PARIS, "stop", Usage(27, 8, 3))),
        ("14-messages-stream", "anthropic", Reply(PARIS, "stop", Usage(40, 8, 39))),
    ],
)
async def test_recorded_replies(name, provider, expected):
    assert await streamed(client(recorded(name), provider=provider)) == (expected.text, expected)


@pytest.mark.parametrize(("name", "provider"), [("03-chat-stream", "llamacpp"), ("14-messages-stream", "anthropic")])
async def test_requests_are_those_recorded(name, provider):
    request = json.loads((WIRE / f"{name}.request.json").read_bytes())
    made = client(recorded(name), provider=provider, model="smollm2", temperature=0, max_tokens=30)
    assert [piece async for piece in made.stream(request["messages"], max_tokens=500)]
    assert bodies(made) == [request]


async def test_accents_survive_a_stream_of_single_bytes():
    text, _ = await streamed(client(recorded("18-chat-stream-french", step=1)))
    assert text.startswith("« Échec")
    assert "\ufffd" not in text


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
async def test_any_line_ending_frames_events(end):
    made = client(events(delta("a\u2028b\x1b"), "data:" + json.dumps(delta("!", "eos")), end=end))
    text, reply = await streamed(made)
    assert (text, reply.finish) == ("a\u2028b!", "stop")


async def test_a_stream_with_no_finish_is_cut_and_its_tokens_estimated():
    _, reply = await streamed(client(events(delta("The door"), "data: [DONE]")))
    assert reply == Reply("The door", "cut", Usage(4, 2, estimated=True))


async def test_an_abandoned_stream_is_still_counted():
    made = client(events(delta("The door"), delta(" opens.", "stop")))
    async with aclosing(made.stream(ASK)) as pieces:
        assert await anext(pieces) == "The door"
    assert made.usage == Usage(4, 2, estimated=True)


@pytest.mark.parametrize(
    ("reply", "prose"),
    [
        ("<think>plan</think>\n\nIt opens.", "It opens."),
        ("It <THINKING>a < b</THINKING>opens.", "It opens."),
        ("[THINK]plan[/THINK]It opens.", "It opens."),
        ("It opens.<think>and then", "It opens."),
        ("Okay, a door. Be brief.</think>It opens.", "It opens."),
        ("Okay is all he says.", "Okay is all he says."),
        ("1 < 2 <thin ice> [T] <", "1 < 2 <thin ice> [T] <"),
        (f"It reads {KEY}.", "It reads […]."),
    ],
)
def test_reasoning_is_removed_wherever_chunks_split(reply, prose):
    for size in range(1, len(reply) + 1):
        sieve = Sieve(KEY)
        shown = "".join(sieve.feed(reply[at : at + size]) for at in range(0, len(reply), size))
        assert shown + sieve.close() == sieve.text == prose


def test_reasoning_already_released_is_marked_for_the_guard():
    sieve = Sieve()
    assert sieve.feed("A door, then.") + sieve.feed("</think>It opens.") == "A door, then.</think>It opens."
    assert sieve.text == "It opens."


async def test_recorded_structured_reply():
    assert (await client(recorded("04-chat-schema")).structured(ASK, Answer)).outcome == "failure"


@pytest.mark.parametrize(
    "rejection",
    [
        plain({"error": {"message": "response_format is not supported"}}, 400),
        plain({"error": {"code": 404, "message": "No endpoints found"}}, 404),
        recorded("19-chat-schema-pattern"),
    ],
)
async def test_a_rejected_schema_falls_back_to_the_prompt(rejection, monkeypatch):
    monkeypatch.setattr("oracle.narrator.providers.patience.FIRST_WAIT", 0)
    fenced = said(f'Sure {{ok}}, like {{"a": 1}}:\n```json\n{GOOD}\n```')
    made = client(lambda request: (rejection if b"response_format" in request.content else fenced)(request))
    assert (await made.structured(ASK, Answer)).narration == "Paris"
    assert made.breaker.seconds_left() == 0


async def test_an_invalid_object_is_repaired_once():
    made = client(said('{"narration": "Paris", "outcome": "draw"}'), said(GOOD))
    assert (await made.structured(ASK, Answer, lang="fr")).outcome == "failure"
    assert "inutilisable (outcome:" in bodies(made)[1]["messages"][-1]["content"]
    assert made.usage == Usage(22, 10)


@pytest.mark.parametrize(
    ("name", "provider", "kind", "requests"),
    [
        ("05-chat-schema-truncated", "llamacpp", "token_limit", 1),
        ("15-messages-schema", "anthropic", "invalid", 2),
    ],
)
async def test_an_unusable_object_fails(name, provider, kind, requests):
    made = client(recorded(name), provider=provider)
    with pytest.raises(ProviderFailure) as caught:
        await made.structured(ASK, Answer)
    assert (caught.value.kind, made.requests) == (kind, requests)


def test_some_models_have_no_strict_schema():
    class Tree(BaseModel):
        children: list["Tree"]

    class Scores(BaseModel):
        by_name: dict[str, int]

    assert schema.strict(Tree.model_json_schema(), bounds=False) is None
    assert schema.strict(Scores.model_json_schema(), bounds=False) is None


async def test_a_compatible_server_gets_the_fields_that_it_knows():
    report = [{"loc": ["body", name], "msg": "Extra"} for name in ("max_completion_tokens", "stream_options")]
    made = client(plain({"object": "error", "message": {"detail": report}}, 422), strict_vendor("mistral", "Yes."))
    assert (await streamed(made, max_tokens=9))[0] == "Yes."
    assert bodies(made)[1]["max_tokens"] == 9


async def test_models():
    assert await client(recorded("01-models"), model="").models() == ["smollm2"]
    assert await client(plain({"data": [{"id": "models/g"}]}), provider="gemini").models() == ["g"]
    pages = plain({"data": [{"id": "b"}], "has_more": True}), plain({"data": [{"id": "a"}]})
    made = client(*pages, provider="anthropic")
    assert await made.models() == ["a", "b"]
    assert made.sent[1].url.params["after_id"] == "b"
