"""The API's description gives each route's own answer, and the error codes."""

import pytest

from oracle.core import errors
from oracle.frontends.web import openapi
from oracle.frontends.web.app import create_app
from oracle.frontends.web.service import Service


@pytest.fixture(scope="module")
def spec():
    service = Service()
    yield openapi.document(create_app(service).app)
    service.close()


def followed(spec, schema):
    return spec["components"]["schemas"][schema["$ref"].rpartition("/")[2]]


def answer(spec, path, status="200"):
    path = path if path.startswith("/") else f"/api/campaigns/{{campaign}}/{path}"
    return spec["paths"][path]["post"]["responses"][status]["content"]["application/json"]["schema"]


@pytest.mark.parametrize(
    ("path", "required", "absent"),
    [
        ("pool/check", {"turn", "pool", "successes", "outcome"}, "total"),
        ("pool/case-search", {"successes", "discovery"}, "total"),
        ("conspirations/check", {"turn", "total", "outcome"}, "successes"),
        ("conspirations/chase-run", {"total", "chase"}, "successes"),
        ("segments/pc-add", {"window", "attack_cost"}, "psyche"),
        ("pool/log", {"entries", "lines"}, "turn"),
        ("/api/oracle/ask", {"answer", "twist"}, "options"),
    ],
)
def test_each_route_describes_its_own_answer(spec, path, required, absent):
    schema = followed(spec, answer(spec, path))
    assert required <= set(schema["required"]) and absent not in schema["properties"]
    assert schema.get("additionalProperties", True)  # a client must accept the fields of a later release


def test_plain_words_may_answer_as_any_command(spec):
    assert answer(spec, "pool/check") in answer(spec, "pool/do")["anyOf"]


def test_classes_of_the_same_name_keep_their_own_schemas(spec):
    schemas = spec["components"]["schemas"]
    assert "threat" in schemas["PoolTrait"]["properties"] and "dice" in schemas["ConspirationsTrait"]["properties"]
    assert "question" in schemas["ConspirationsAnswer"]["properties"] and "lines" in schemas["Answer"]["properties"]
    assert [name for name in schemas if "__" in name] == []


def test_a_refusal_lists_the_error_codes(spec):
    fault = followed(spec, followed(spec, answer(spec, "pool/check", "4XX"))["properties"]["error"])
    codes = followed(spec, fault["properties"]["code"])
    assert codes["enum"] == list(errors.codes()) and "- `stale_turn`: " in codes["description"]
