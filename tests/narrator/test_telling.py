"""A turn told by a model, through a Session."""

import asyncio
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from oracle import Campaign, Refusal, Session
from oracle.api.rights import Player
from oracle.api.session import SessionCommand
from oracle.engine.command import Usage
from oracle.narrator import settings
from tests.narrator.stand_in import PROSE
from tests.narrator.vendor_mocks import KEY, delta, events

CHECK = "check Inès DEX --difficulty 1 --dice 6,6"
GOOD = "The latch lifts. Cold air slides out."
BAD = "You take 4 damage."


@pytest.fixture
def game(table, model):
    played = table("pc add Inès")
    played.heard = []
    played.session.on_prose = played.heard.append
    return played


def told(game, result):
    """The narration, once it is known that what was shown, returned and stored are the same."""
    assert "".join(game.heard) == result.narration.text
    assert game.campaign.journal.narration(result.turn) == result.narration
    return result.narration.text, result.narration.source


def hanging_after(text, then=lambda: None):
    async def body():
        yield b"".join([chunk async for chunk in events(delta(text))(None).aiter_bytes()])
        then()
        await asyncio.sleep(60)

    return lambda _: httpx.Response(200, content=body())


def test_the_mechanics_are_committed_and_given_before_the_model_is_asked(game, model):
    def on_result(result):
        with Campaign.open(game.campaign.path) as other:
            seen.append((other.turn, result["outcome"], result.narration, len(model.bodies)))

    seen, game.session.on_result = [], on_result
    model.will(GOOD)
    result = game(CHECK)
    assert seen == [(2, "success", None, 0)]
    assert game.heard == ["The latch lifts.", " Cold air slides out."]
    assert told(game, result) == (GOOD, "model")
    assert len(model.bodies) == 1 and "response_format" not in model.bodies[0]
    assert result.notices == []


def test_the_model_changes_no_state(table, model):
    lines = ["pc add Inès", "check Inès DEX --difficulty 2", "keep", "ask Is it late?", "check Inès PER --difficulty 1"]
    narrated, silent = table(*lines), table()
    silent.session.offline = True
    silent(*lines)
    assert model.bodies and narrated.state == silent.state


@pytest.mark.parametrize("bad", [BAD, "You decide to leave.", '{"text": "x"}', "La porte est dans le noir.", "", "The"])
def test_a_fault_is_repaired_once(game, model, bad):
    model.will(bad, GOOD)
    result = game(CHECK)
    assert told(game, result) == (GOOD, "model")
    assert model.prompts[1].startswith(model.prompts[0]) and "rejected" in model.prompts[1]
    assert result.notices == []


def test_after_two_faults_the_tables_tell_and_one_line_says_why(game, model):
    model.will(BAD, BAD)
    result = game(CHECK)
    assert told(game, result) == (result.brief.prose, "tables")
    assert len(model.bodies) == 2
    [notice] = result.notices
    assert "figures" in notice and "4 damage" not in str(result.json())


@pytest.mark.parametrize("repair", ["Cold air slides out.", GOOD])
def test_a_repair_goes_on_from_what_was_shown(game, model, repair):
    model.will(f"The latch lifts. {BAD} More.", repair)
    assert told(game, game(CHECK)) == (GOOD, "model")
    assert 'already read: "The latch lifts."' in model.prompts[1]


def test_nothing_of_a_failed_repair_is_shown(game, model):
    model.will(f"The latch lifts. {BAD} More.", f"A bell rings. {BAD} More.")
    result = game(CHECK)
    assert told(game, result) == (f"The latch lifts.\n{result.brief.prose}", "tables")


def test_when_nobody_reads_along_a_passage_is_rejected_whole(game, model):
    game.session.streams = False
    model.will(f"A bell rings. {BAD} More.", GOOD)
    assert told(game, game(CHECK)) == (GOOD, "model")
    assert game.heard == [GOOD]


def test_a_model_that_rambles_is_stopped_at_a_sentence(game, model):
    model.will(" ".join(f"Lamp {n} goes out." for n in range(500)))
    text, source = told(game, game("style --length short", CHECK))
    assert source == "model" and text.endswith("goes out.") and 100 < len(text.split()) < 200


@pytest.mark.parametrize(("status", "requests"), [(401, 1), (402, 1), (400, 1), (500, 3)])
def test_a_failing_provider_costs_no_turn_and_leaks_no_key(game, model, status, requests):
    model.will(*[status] * 5)
    result = game(CHECK)
    assert told(game, result) == (result.brief.prose, "tables")
    assert len(model.bodies) == requests and len(result.notices) == 1
    assert KEY not in str(result.json()) + str(game("prompt").json()) + "".join(game.campaign.journal.conn.iterdump())


def test_a_dead_provider_is_not_asked_at_the_next_turn(game, model):
    model.will(500, 500, 500)
    assert game(CHECK, CHECK).narration.source == "tables"
    assert len(model.bodies) == 3


def test_the_deadline_covers_the_repair(game, model, monkeypatch):
    monkeypatch.setenv("ORACLE_RPG_TIMEOUT", "1.5")
    model.will(BAD, hanging_after("The latch"))
    result = game(CHECK)
    assert told(game, result)[1] == "tables"
    assert "ORACLE_RPG_TIMEOUT" in result.notices[0]


def test_ctrl_c_before_any_prose_keeps_the_turn(game, model):
    model.will(hanging_after("The", lambda: signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)))
    result = game(CHECK)
    assert told(game, result) == (result.brief.prose, "tables")
    assert game.campaign.turn == 2 and "stopped" in result.notices[0]


def test_ctrl_c_keeps_what_was_read_and_a_second_one_stops_the_program(game, model):
    def interrupt(text):
        game.heard.append(text)
        raise KeyboardInterrupt

    game.session.on_prose = interrupt
    model.will(*[hanging_after("The latch lifts. Cold")] * 2)
    assert told(game, game(CHECK)) == ("The latch lifts.", "model")
    with pytest.raises(KeyboardInterrupt):
        game(CHECK)
    assert game.campaign.journal.narration(3).text == "The latch lifts."


@pytest.mark.parametrize("callback", ["on_result", "on_prose"])
def test_a_closed_pipe_leaves_the_turn_narrated(game, callback):
    def closed(_):
        raise BrokenPipeError

    setattr(game.session, callback, closed)
    with pytest.raises(BrokenPipeError):
        game(CHECK)
    assert game.campaign.journal.narration(2).source == "tables"


def test_a_retry_and_a_stale_turn_ask_the_model_nothing(game, model):
    game("npc add Marco")
    first = game.session.play("chase start --against Marco", request_id="a")
    model.will()
    again = game.session.play("chase start --against Marco", request_id="a")
    with pytest.raises(Refusal, match="turn"):
        game.session.play("complication", expected_turn=0)
    assert (again.turn, again.narration, model.bodies) == (first.turn, first.narration, [])


def test_a_tool_that_plays_a_turn_is_delivered_once_and_not_played_again(game, model):
    class Relay(SessionCommand):
        usage = Usage("relay", "relais", "", "")

        def use(self, session):
            return session.run(session.parse(CHECK), intent="I pick the lock")

    first = game.session.run(Relay(), request_id="a")
    assert told(game, first) == (PROSE["en"], "model") and "I pick the lock" in model.prompts[0]
    assert game.session.run(Relay(), request_id="a").turn == game.campaign.turn == first.turn
    assert len(model.bodies) == 1


def test_a_pending_reroll_is_told_once_it_is_settled(game, model):
    game("set Inès stress 2")
    assert game("check Inès DEX --difficulty 2 --dice 6,1").narration is None
    assert model.bodies == []
    assert game("keep").narration.source == "model"


async def test_it_works_inside_a_running_event_loop(game):
    assert told(game, game(CHECK)) == (PROSE["en"], "model")


def test_threads_share_a_campaign(game):
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(lambda _: Session(game.campaign).play(CHECK), range(8)))
    assert sorted(each.turn for each in results) == list(range(2, 10))
    assert {game.campaign.journal.narration(each.turn).source for each in results} == {"model"}


def test_without_a_campaign(model):
    model.lang = "fr"
    result = Session().play("ask Pleut-il ? --lang fr")
    assert (result.narration.text, result.narration.source) == (PROSE["fr"], "model")
    assert "Pleut-il ?" in model.prompts[0] and "en français" in model.prompts[0]


def test_offline_and_silent_send_nothing(game, model):
    game.session.offline = True
    assert (
        game(CHECK, "complication", "npc add Marco", "chase start --against Marco", "retell").narration.source
        == "tables"
    )
    game.session.offline, game.session.narration = False, False
    assert game("complication", CHECK).narration is None
    assert model.bodies == []


def test_a_malformed_config_costs_no_turn(game, model):
    settings.path().write_text(f"[narrator\nkey = {KEY}")
    result = game(CHECK)
    assert told(game, result)[1] == "tables"
    assert "config.toml" in result.notices[0] and KEY not in result.notices[0]
    assert game("show").notices == []
    game.session.player = Player(remote=True)
    assert "config.toml" not in game(CHECK).notices[0]


@pytest.mark.parametrize(("provider", "offline"), [("", False), ("llamacpp", True)])
def test_the_tables_load_nothing_of_the_model(table, monkeypatch, provider, offline):
    path = table("pc add Inès").campaign.path
    monkeypatch.setenv("ORACLE_RPG_PROVIDER", provider)
    code = f"""
import sys, oracle
session = oracle.Session(sys.argv[1], offline={offline})
for line in {[CHECK, "complication", "retell", "narrator status", "usage"]!a}:
    session.play(line)
print(*sorted({{"httpx", "jinja2", "asyncio"}} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == ""
