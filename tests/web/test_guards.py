"""What a request may not do."""

import json

import pytest

from oracle.frontends.web import stream
from oracle.frontends.web.guard import MAX_BODY, Guard
from oracle.frontends.web.keys import Keyring

PARTY = ("pc add Inès --stat DEX=3", "pc add Malik", "npc add Brute")
SPIES = (
    "pc add Ana --trait Spy=3 --secret ANA-CANARY",
    "pc add Bo --trait Spy=3 --secret BO-CANARY",
    "note --secret --pin NOTE-CANARY",
    "case start --truth TRUTH-CANARY",
)


def test_every_api_route_needs_a_token_and_the_description_needs_none(host):
    served = host()
    for path, methods in served.client.get("/openapi.json").json()["paths"].items():
        for method in methods:
            assert served.client.request(method, path.format(campaign=served.id)).status_code == 401, path
    assert served.play("show", "wrong").status_code == 401
    assert served.client.get(f"/api/campaigns/{served.id}/board?token={served.gm}").status_code == 401
    assert served.client.get("/docs").status_code == served.client.get("/redoc").status_code == 404


def test_other_hosts_and_origins_are_turned_away(host):
    served = host()
    port = served.url.rpartition(":")[2]
    for name in ("elsewhere.test", f"localhost.elsewhere.test:{port}", "127.0.0.1@elsewhere.test", "192.0.2.1"):
        assert served.call("board", Host=name).status_code == 403, name
    for origin in ("http://elsewhere.test", "null", "http://127.0.0.1:1"):
        assert served.call("play", {"line": "note x"}, Origin=origin).status_code == 403, origin
    assert served.campaign.turn == 0
    assert served.call("board", Host=f"localhost:{port}", Origin=f"http://localhost:{port}").status_code == 200


def test_an_open_server_answers_to_addresses_and_to_the_names_given():
    guard = Guard(None, Keyring(), ["Table.test"], loopback=False)
    hosts = ["192.0.2.1:80", "[2001:db8::1]:80", "table.test", "elsewhere.test"]
    assert [guard.is_ours(each) for each in hosts] == [True, True, True, False]


def test_files_settings_and_global_flags_are_forbidden_even_to_the_gm(host, tmp_path):
    served, file = host(*PARTY, mode="gm"), tmp_path / "out.md"
    lines = [
        *(f"{command} {file}" for command in ("export -o", "exporter --sortie", "backup", "import", "play")),
        *(f"{command} {file}" for command in ("sheet import", "table import", "-c", "show -c", "show --campaign")),
        *("new", "serve", "servir --port 0", "narrator", "import", "--json show", "show --offline", "--as Inès show"),
    ]
    for line in lines:
        answer = served.play(line)
        assert (answer.status_code, answer.json()["error"]["code"]) == (403, "forbidden"), line
    assert served.call("pool/export", {"output": str(file)}).status_code == 403
    assert served.call("pool/backup", {"file": str(file)}).status_code == 403
    assert not file.exists() and served.campaign.turn == len(PARTY)
    assert served.play('note "--json"').status_code == served.play("export --format md").status_code == 200


def test_a_map_that_ships_can_be_named_and_a_file_cannot(host, tmp_path):
    served, file = host(system="segments", mode="gm"), tmp_path / "cave.txt"
    file.write_text("...\n...\n")
    assert served.play(f"map load {file}").status_code == 403
    assert served.play(f"map load {served.call('board').json()['names']['file'][0]}").status_code == 200


def test_the_table_token_only_reads(host):
    served = host(*PARTY, mode="gm")
    for line in ("note x", "roll d6", "undo", "keep", "peek", "check Inès DEX", "export --secrets", "retell"):
        assert served.play(line, served.table).status_code == 403, line
    assert served.play('do "Inès climbs the wall" --yes', served.table).status_code == 403
    assert served.call("pool/note", {"text": "x"}, served.table).status_code == 403
    for path, body in (("links", None), ("/api/campaigns", None), ("/api/campaigns", {})):
        assert served.call(path, body, served.table).status_code == 403, path
    assert served.call("narrator", {"offline": True}, served.table, "PUT").status_code == 403
    for line in ("show", "log", "search Inès", "odds 2d6", "export", "help"):
        assert served.play(line, served.table).status_code == 200, line
    assert served.campaign.turn == len(PARTY)


def test_a_characters_link_acts_for_that_character_alone(host):
    served = host(*PARTY, "conflict start Brute", mode="gm")
    ines = served.link("Inès")
    others = ("check Malik DEX", "check malik DEX", "attack Malik Brute", "check Inès DEX --with Malik")
    for line in (*others, 'do "Malik climbs the wall" --yes', "conflict end", "hurt Malik 1", "undo", "peek"):
        assert served.play(line, ines).status_code == 403, line
    assert served.campaign.turn == len(PARTY) + 1
    served.play("conflict end")
    assert served.play("check ines DEX --dice 6,6,6", ines).json()["outcome"] == "success"


def test_a_link_neither_answers_anothers_decision_nor_lets_it_lapse(host):
    served = host(*PARTY, "set Malik stress 3", mode="gm")
    ines, malik = served.link("Inès"), served.link("Malik")
    assert served.play("check Malik DEX --dice 1,1", malik).json()["pending"]["kind"] == "reroll"
    for line in ("keep", "reroll", "choose 1", "check Inès DEX"):
        assert served.play(line, ines).status_code == 403, line
    assert served.call("board", token=ines).json()["moves"] == []
    kept = served.play("keep", malik, request_id="1").json()
    assert kept["pending"] == {"kind": "complication", "question": "The GM is deciding.", "options": []}
    assert served.play("choose 1", malik).status_code == 403
    assert served.play("keep", malik, request_id="1").json() == kept


def test_a_request_id_recalls_nothing_that_another_token_was_told(host):
    served = host(*PARTY, mode="gm")
    options = served.play("complication", request_id="same").json()["options"]
    answer = served.play("check Inès DEX --dice 6,6,6", served.link("Inès"), request_id="same")
    assert answer.json()["outcome"] == "success" and options[0]["text"] not in answer.text


def everything_seen(served, token):
    lines = ["show", "show Ana", "show Bo", "sheet export Ana", "sheet export Bo", "log", "recap"]
    lines += [f"export --format {form}" for form in ("md", "html", "lonelog", "json")]
    seen = [served.play(line, token).text for line in lines]
    seen += [served.call(path, token=token).text for path in ("board", "turns", "commands", "/api/me")]
    seen.append(json.dumps(served.play("search canary", token).json()["entries"]))
    with served.events(token, "0.0") as events:
        seen += [json.dumps(next(events)) for _ in range(served.campaign.turn)]
    return {name for name in ("ANA", "BO", "NOTE", "TRUTH", "SEED", "KEY") if f"{name}-CANARY" in "".join(seen)}


def test_each_token_sees_its_own_secrets_and_no_other(model, host):
    model.go.set()
    served = host(*SPIES, system="conspirations", mode="gm")
    assert everything_seen(served, served.table) == set()
    assert everything_seen(served, served.link("Ana")) == {"ANA"}
    assert everything_seen(served, served.gm) == {"ANA", "BO", "NOTE", "TRUTH", "SEED"}


def test_a_solo_player_is_not_the_gm_but_may_peek(host):
    served = host(SPIES[0], *SPIES[2:], system="conspirations")
    assert everything_seen(served, served.gm) == {"ANA"}
    assert everything_seen(served, served.table) == set()
    assert "TRUTH-CANARY" in served.play("peek").text
    assert "NOTE-CANARY" in served.play("export --secrets").text


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"[]", 400),
        (b"\xff\xfe", 400),
        (b"[" * 100_000, 400),
        (rb'{"line": "note \ud800"}', 400),
        (b'{"line": 3}', 422),
        (b'{"line": ""}', 422),
        (b'{"line": "show", "audience": "gm"}', 422),
        (b'{"line": "note x", "expected_turn": 1e400}', 422),
        (b'{"line": "note ' + b"x" * MAX_BODY + b'"}', 413),
        (iter([b" " * MAX_BODY, b"{}"]), 413),
    ],
    ids=lambda value: str(value)[:20].split(" object")[0],
)
def test_a_bad_body_gets_one_line_and_changes_nothing(host, body, status):
    served = host()
    headers = {"Authorization": f"Bearer {served.gm}"}
    answer = served.client.post(f"/api/campaigns/{served.id}/play", content=body, headers=headers)
    assert (answer.status_code, set(answer.json()["error"]), served.campaign.turn) == (status, {"code", "message"}, 0)


def test_streams_are_limited_in_number(host, monkeypatch):
    monkeypatch.setattr(stream, "MAX_STREAMS", 1)
    served = host("note x")
    with served.events(position="0") as events:
        next(events)
        assert served.call("events").status_code == 429


def test_the_page_runs_only_its_own_files(host):
    served = host()
    page = served.client.get("/")
    assert "default-src 'none'; script-src 'self';" in page.headers["content-security-policy"]
    assert "://" not in page.text and served.gm not in page.text
    assert served.client.get("/static/js/main.js").headers["content-type"].startswith("text/javascript")
    assert served.client.get("/static/%2e%2e/keys.py").status_code == 404
