"""Requests generated from the API's own description get no 500, and answers of the shape described."""

import os
from itertools import count

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

# ORACLE_RPG_TEST_EXAMPLES=50 gives a long run, over every route of every game.
EXAMPLES = int(os.environ.get("ORACLE_RPG_TEST_EXAMPLES", "0"))
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
REQUESTS = count()
GAMES = {"pool": "", "conspirations": "--trait Spy=3", "segments": ""}


@pytest.mark.parametrize("game", GAMES)
def test_generated_requests_get_no_500(host, game):
    served = host(f"pc add Inès {GAMES[game]}", f"npc add Brute {GAMES[game]}", system=game, mode="gm")
    schema = schemathesis.openapi.from_dict(served.client.get("/openapi.json").json())
    groups = {game, "play", "table", "campaigns", "oracle"} if game == "pool" else {game}
    operations = [each.ok() for each in schema.get_all_operations()]
    operations = [each for each in operations if groups & set(each.tags) and not each.path.endswith("/events")]
    statuses = set()
    for at, operation in enumerate(operations):
        if EXAMPLES or game not in operation.tags or at % 6 == 0:
            for mode in schemathesis.GenerationMode if EXAMPLES or game not in operation.tags else [None]:
                statuses |= send_generated(served, operation, mode or schemathesis.GenerationMode.POSITIVE)
    assert {200, 422} <= statuses


def send_generated(served, operation, mode):
    statuses = set()
    if mode.is_negative and not (operation.body or operation.query):
        return statuses
    fixed = {"path_parameters": {"campaign": served.id}} if "{campaign}" in operation.path else {}

    @settings(max_examples=EXAMPLES or 3, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(mode, headers={"Authorization": f"Bearer {served.gm}"}, **fixed))
    def send(case):
        if isinstance(case.body, dict) and case.body.get("request_id") and not mode.is_negative:
            case.body["request_id"] = str(next(REQUESTS))  # an id used before gets the answer of another command
        statuses.add(case.call_and_validate(served.url, checks=CHECKS).status_code)

    send()
    return statuses
