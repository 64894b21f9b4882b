"""The example scripts against a real model. It is tiny and often at fault, so it gets a few tries."""

import re

import pytest

from oracle import Session
from tests.support import script

TRIES = 8


@pytest.fixture
def narrated_by(server, monkeypatch):
    def choose(provider):
        values = {"PROVIDER": provider, "MODEL": "smollm2", "BASE_URL": server, "API_KEY": "test-key"}
        for name, value in (values | {"TIMEOUT": "600", "PROMPT_BUDGET": "800"}).items():
            monkeypatch.setenv(f"ORACLE_RPG_{name}", value)

    return choose


def play(session, line):
    """Whoever narrates, what streamed is what the journal keeps."""
    heard = []
    session.on_prose = heard.append
    result = session.play(line)
    if result.narration:
        assert "".join(heard) == result.narration.text == session.campaign.journal.narration(result.turn).text
    return result


def assert_the_model_narrated(session, results):
    told = [each.narration.source for each in results if each.narration]
    assert "model" in told or any(play(session, "retell").narration.source == "model" for _ in range(TRIES))
    spent = session.play("usage")["total"]
    assert spent["requests"] >= len(told) and spent["completion_tokens"] > 0


def with_invented_obstacles(session, line):
    for _ in range(TRIES):
        result = play(session, re.sub(r' --obstacle "[^"]*"', "", line))
        if {each["source"] for each in result["chase"]["obstacles"]} == {"model"}:
            return result
        session.play("undo")
    pytest.fail(f"no obstacles from the model in {TRIES} tries: {result.notices}")


def test_the_chase_of_ines_over_chat_completions(narrated_by, table):
    narrated_by("llamacpp")
    session = table("style --length short", mode="gm").session
    lines = script("ines-chase.play")
    results = [(with_invented_obstacles if line.startswith("chase start") else play)(session, line) for line in lines]
    runs = [result for line, result in zip(lines, results, strict=True) if line.startswith("chase run")]
    assert [(each["outcome"], each["chase"]["cleared"]) for each in runs[:2]] == [("partial", 1), ("success", 2)]
    assert_the_model_narrated(session, results)


def test_the_cannery_ghost_over_the_messages_api(narrated_by):
    narrated_by("anthropic")
    new, *lines = script("cannery-ghost.play")
    session = Session()
    results = [play(session, line) for line in (new, "style --length short", *lines)]
    assert results[-1]["correct"] is True
    assert_the_model_narrated(session, results)
    session.close()
