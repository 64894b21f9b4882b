"""Playing over HTTP."""

import json
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest

from oracle import Campaign
from oracle.frontends.web import service
from tests.support import EXAMPLES, oracle

INES = "pc add Inès --stat DEX=3"


@contextmanager
def serving(*flags):
    command = [sys.executable, "-m", "oracle", *map(str, flags), "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process, process.stdout.readline()
        finally:
            process.kill()


def test_serve_announces_itself_once_it_listens_and_stops_quietly(table):
    path = table(INES).campaign.path
    with serving("-c", path, "--json") as (process, first):
        said = json.loads(first)
        assert said["url"].startswith("http://127.0.0.1:")
        url, headers = (
            f"{said['url']}/api/campaigns/{said['campaign']}",
            {"Authorization": f"Bearer {said['gm_token']}"},
        )
        with httpx.Client(headers=headers, trust_env=False, timeout=60) as client:
            assert client.post(f"{url}/play", json={"line": "roll 2d6 --dice 3,4"}).json()["total"] == 7
            with client.stream("GET", f"{url}/events"):
                process.send_signal(signal.SIGINT)
                assert process.communicate(timeout=60)[1] == ""


def test_serve_needs_no_campaign_and_its_plain_first_line_has_the_four_fields():
    with serving() as (_, first):
        assert [each.partition("=")[0] for each in first.split()] == ["url", "campaign", "gm_token", "table_token"]


def test_a_port_in_use_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = oracle("--json", "serve", "--port", taken.getsockname()[1])
    assert (done.returncode, json.loads(done.stdout)["error"]["code"]) == (2, "port_taken")


def test_a_line_and_its_typed_route_answer_as_the_library_does(host, table):
    expected = table(INES, seed="SEED-CANARY")("check Inès DEX --difficulty 2 --dice 5,6,1").json()
    assert (expected["successes"], expected["outcome"]) == (2, "success")
    assert host(INES).play("check Inès DEX --difficulty 2 --dice 5,6,1").json() == expected
    typed = host(INES)
    assert (
        typed.call("pool/check", {"pc": "Inès", "stat": "DEX", "difficulty": 2, "dice": [5, 6, 1]}).json() == expected
    )
    assert table(INES, seed="SEED-CANARY")(typed.campaign.journal.record(2).line).json() == expected


def test_each_game_has_its_own_typed_body(host):
    served = host("pc add Ana --trait Spy=3", system="conspirations")
    assert (
        served.call("conspirations/check", {"pc": "Ana", "trait": "Spy", "difficulty": 7, "dice": [4, 4, 1]}).json()[
            "total"
        ]
        == 9
    )
    assert served.call("conspirations/check", {"pc": "Ana", "stat": "DEX"}).status_code == 422
    assert served.call("pool/check", {"pc": "Ana", "stat": "DEX"}).status_code == 404
    spec = served.client.get("/openapi.json").json()
    assert "/api/campaigns/{campaign}/play" in spec["paths"]
    assert not [path for path in spec["paths"] if path.endswith(("/serve", "/new", "/import", "/backup"))]
    bodies = spec["components"]["schemas"]
    assert (bodies["pool_check"]["required"], bodies["conspirations_check"]["required"][:2]) == (
        ["pc", "stat"],
        ["pc", "trait"],
    )


def test_a_retry_never_rolls_twice_even_when_the_copies_race(host):
    served = host()
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: served.play("roll 20d100", request_id="once").json(), range(8)))
    assert all(each == answers[0] for each in answers)
    assert served.campaign.turn == 1
    assert served.play("roll 20d100", request_id="once", expected_turn=0).json() == answers[0]


def test_plain_words_sent_again_get_their_first_answer(host):
    served = host(INES)
    first, again = (served.play("do I jump over the wall --yes", request_id="once").json() for _ in range(2))
    assert (again["turn"], again["lines"], served.campaign.turn) == (2, first["lines"], 2)


def test_a_stale_position_is_a_409_and_changes_nothing(host):
    served = host(INES)
    stale = served.play("note late", expected_turn=0)
    assert (stale.status_code, stale.json()["error"]["code"], served.campaign.turn) == (409, "stale_turn", 1)
    assert served.play("edit too late", expected_turn=0).status_code == 409
    assert served.play("note in time", expected_turn=1).json()["turn"] == 2


def test_a_refusal_speaks_the_campaigns_language(host):
    answer = host(lang="fr").play("annuler")
    assert (answer.status_code, answer.json()["error"]["code"]) == (422, "nothing_to_undo")
    assert "tour" in answer.json()["error"]["message"]


def test_generators_need_no_campaign(host):
    served = host(empty=True)
    body = {"universe": "noir", "lang": "fr", "seed": "1"}
    drawn = served.call("/api/oracle/complication", body).json()["options"]
    assert len({each["text"] for each in drawn}) == 3
    assert served.call("/api/oracle/complication", body, served.table).json()["options"] == drawn
    assert served.call("/api/oracle/odds", {"expr": "d2"}).json()["distribution"] == {"1": "1/2", "2": "1/2"}


def test_campaigns_are_created_in_the_users_folder_whatever_their_title(host, tmp_path):
    served = host(empty=True)
    ids = [served.call("/api/campaigns", {"name": "../../Été"}).json()["campaign"] for _ in range(2)]
    assert ids == ["ete", "ete-2"]
    assert sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.oracle")) == [
        "home/campaigns/ete-2.oracle",
        "home/campaigns/ete.oracle",
    ]
    assert served.call("/api/campaigns/ete/board", token=served.table).status_code == 200
    assert served.call("/api/campaigns/ete-2/board", token=served.table).status_code == 403
    (tmp_path / "home/campaigns/junk.oracle").write_text("no campaign")
    later = host(empty=True)
    assert {each["id"] for each in later.call("/api/campaigns").json()["campaigns"]} == set(ids)
    assert later.call("/api/campaigns/ete-2/play", {"line": "note resumed"}).json()["turn"] == 1
    assert str(tmp_path) not in later.call("/api/campaigns/junk/board").text


def test_moves_come_with_labels_and_exact_odds(host):
    served = host(INES, lang="fr")
    move = served.call("preview", {"line": "check Inès DEX --difficulty 1"}).json()
    assert (move["label"], move["details"]) == ("Faire un jet", ["DEX", "difficulté 1"])
    assert move["chances"]["success"] == pytest.approx(1 - (4 / 6) ** 3, abs=1e-3)
    assert served.campaign.turn == 1


def test_the_stream_carries_the_command_lines_turns_and_resumes_after_a_drop(host):
    served = host(INES)
    with served.events() as events:
        assert oracle("-c", served.path, "note", "from the shell").returncode == 0
        name, turn, position = next(events)
    assert (name, turn["turn"]) == ("turn", 2)
    assert "from the shell" in turn["lines"][0]["text"]
    told = served.play("check Inès DEX --dice 6,6,6").json()["narration"]
    served.play("undo")
    with served.events(position=position) as events:
        missed = [next(events)[:2] for _ in range(3)]
    assert [(name, each["turn"]) for name, each in missed] == [("turn", 3), ("turn", 4), ("narration", 3)]
    assert (missed[1][1]["target"], missed[2][1]["text"]) == (3, told["text"])


def test_the_server_and_another_writer_lose_no_turn(host):
    served = host()
    with Campaign.open(served.path) as other, ThreadPoolExecutor(4) as pool:
        local = pool.submit(lambda: [other.do(f"note local {n}").turn for n in range(20)])
        remote = list(pool.map(lambda n: served.play(f"note remote {n}").json()["turn"], range(60)))
        assert sorted(remote + local.result()) == list(range(1, 81))
    latest = served.call("turns").json()
    earlier = served.call(f"turns?before={latest['turns'][0]['turn']}").json()
    assert [each["turn"] for each in earlier["turns"] + latest["turns"]] == list(range(1, 81))
    assert (latest["earlier"], earlier["earlier"]) == (True, False)


def test_prose_reaches_the_table_while_the_model_is_still_speaking(model, host):
    served = host(INES)
    with served.events(served.table) as events, ThreadPoolExecutor() as pool:
        answer = pool.submit(served.play, "check Inès DEX --dice 6,6,6")
        assert next(events)[0] == "turn"
        assert next(each["text"] for name, each, _ in events if name == "prose" and each["text"]).startswith("Rain")
        model.go.set()
        told = next(each for name, each, _ in events if name == "narration")
    assert told == {"turn": 2, "text": model.OPENING + model.ENDING, "source": "model"}
    assert answer.result().json()["narration"]["text"] == told["text"]


def test_forty_slow_narrations_hold_up_no_other_request(model, host):
    served = host(INES)
    with ThreadPoolExecutor(40) as pool:
        slow = [pool.submit(served.play, "check Inès DEX --dice 6,6,6") for _ in range(40)]
        assert all(model.asked.acquire(timeout=50) for _ in slow)
        assert served.play("note meanwhile").json()["turn"] == 42
        assert served.play("show", served.table).status_code == served.call("board").status_code == 200
        assert not any(each.done() for each in slow)
        model.go.set()
    assert {each.result().json()["narration"]["source"] for each in slow} == {"model"}


@pytest.mark.parametrize("limit", ["MODEL_CALLS_A_MINUTE", "MODEL_CALLS_AT_ONCE"])
def test_past_a_limit_on_model_calls_the_tables_speak(model, host, monkeypatch, limit):
    monkeypatch.setattr(service, limit, 1)
    served = host(INES)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(served.play, "check Inès DEX --dice 6,6,6")
        assert model.asked.acquire(timeout=50)
        second = served.play("check Inès DEX --dice 6,6,6").json()
        model.go.set()
    assert (first.result().json()["narration"]["source"], second["narration"]["source"]) == ("model", "tables")
    assert "too many requests" in second["notices"][0]


def test_a_campaign_set_offline_stays_so_when_the_server_starts_again(model, host):
    model.go.set()
    campaign = host(empty=True).call("/api/campaigns", {"offline": True}).json()["campaign"]
    later = host(empty=True)
    later.id = campaign
    later.play(INES)
    assert later.play("check Inès DEX --dice 6,6,6").json()["narration"]["source"] == "tables"
    assert not model.asked.acquire(blocking=False)
    later.call("narrator", {"offline": False}, method="PUT")
    assert later.play("check Inès DEX --dice 6,6,6").json()["narration"]["source"] == "model"


def test_the_example_bot_answers_each_message_once(host):
    served = host(INES, mode="gm")
    chat = "hello all\n!roll 2d6 --dice 3,4\n!check Nobody DEX\n!note --secret BOT-CANARY\n"
    command = [sys.executable, EXAMPLES / "bot.py", served.url, served.id, served.gm]
    done = subprocess.run(command, input=chat, capture_output=True, encoding="utf-8", timeout=120, check=True)
    assert "7" in done.stdout and "Nobody" in done.stdout and "CANARY" not in done.stdout
    assert served.campaign.turn == 3
