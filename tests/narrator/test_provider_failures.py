import asyncio
import traceback

import httpx
import pytest

from oracle import bundled
from oracle.narrator.providers import Deadline, ProviderFailure, breaker, exchange, patience
from oracle.narrator.providers.failure import diagnose
from oracle.narrator.vendors import VENDORS
from tests.narrator.vendor_mocks import ASK, KEY, client, delta, events, plain, raw, recorded, said, streamed


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    monkeypatch.setattr(patience, "FIRST_WAIT", 0)


async def failure_of(made, **options):
    with pytest.raises(ProviderFailure) as caught:
        await streamed(made, **options)
    return caught.value


def error(status, headers=None, **fields):
    return plain({"error": {"message": "No.", **fields}}, status, **headers or {})


def raising(exception):
    def answer(_):
        raise exception

    return answer


async def silent(_):
    await asyncio.Event().wait()


def trickle(_):
    async def comments():
        while True:
            yield b": waiting\n\n"
            await asyncio.sleep(0.005)

    return httpx.Response(200, content=comments())


@pytest.mark.parametrize(
    ("answer", "kind", "requests"),
    [
        (recorded("00-loading"), "unavailable", 3),
        (recorded("06-chat-overflow"), "too_long", 1),
        (recorded("07-chat-overflow-stream"), "too_long", 1),
        (recorded("16-messages-overflow"), "too_long", 1),
        (recorded("08-chat-bad-key"), "bad_key", 1),
        (recorded("11-chat-malformed-json"), "unavailable", 3),
        (recorded("12-chat-no-messages"), "rejected", 1),
        (error(429), "rate_limit", 3),
        (error(429, {"retry-after": "100"}), "rate_limit", 1),
        (error(429, {"x-should-retry": "true"}, type="insufficient_quota"), "billing", 1),
        (error(429, code="credit_balance_exhausted"), "billing", 1),
        (error(429, code="project_spend_limit_exceeded"), "billing", 1),
        (error(429, code="organization_usage_limit_exceeded"), "billing", 1),
        (error(429, details={"error_code": "enforced_spend_limit_reached"}), "billing", 1),
        (error(429, details=[{"quotaId": "GenerateRequestsPerDayPerProject"}]), "billing", 1),
        (error(402), "billing", 1),
        (error(402, {"retry-after": "0"}), "rate_limit", 3),
        (error(200, code=402), "billing", 1),
        (error(529), "unavailable", 3),
        (error(408), "unavailable", 3),
        (error(500, {"x-should-retry": "false"}), "unavailable", 1),
        (error(403), "forbidden", 1),
        (error(307, {"location": "https://other.test/v1"}), "redirect", 1),
        (plain([{"error": {"code": 400, "message": "API key not valid."}}], 400), "bad_key", 1),
        (plain({"error": "model not found"}, 404), "not_found", 1),
        (raw(b"<html>Bad gateway</html>", 502), "unavailable", 3),
        (raw(b"<html>Sign in</html>"), "garbled", 1),
        (raw(b""), "garbled", 1),
        (raw(b"[" * 50_000, step=50_000), "garbled", 1),
        (plain({"choices": "many"}), "garbled", 1),
        (plain({"hello": 1}), "garbled", 1),
        (events({"type": "error", "error": {"type": "overloaded_error"}}), "unavailable", 3),
        (events(delta("It"), {"error": {"code": "server_error"}}), "unavailable", 1),
        (events(delta("It"), {"x_groq": {"error": "over capacity"}}), "unavailable", 1),
        (events(delta("It"), delta(finish="error")), "unavailable", 1),
        (events(delta(refusal="I cannot.")), "refused", 1),
        (events(delta("It", "content_filter")), "refused", 1),
        (said("<think>Hm", "length"), "token_limit", 1),
        (raising(httpx.ConnectError("refused")), "unreachable", 1),
        (raising(httpx.ReadError("reset")), "dropped", 3),
    ],
)
async def test_each_failure_is_named_and_retried_only_if_that_may_help(answer, kind, requests):
    made = client(answer)
    failure = await failure_of(made)
    assert (failure.kind, len(made.sent)) == (kind, requests)
    assert failure.message("en") != failure.message("fr")


async def test_an_anthropic_refusal_discards_its_text():
    answer = plain({"content": [{"type": "text", "text": "It"}], "stop_reason": "refusal"})
    with pytest.raises(ProviderFailure, match="declined"):
        await anext(client(answer, provider="anthropic").stream(ASK))


async def test_a_retry_can_succeed():
    assert (await streamed(client(recorded("00-loading"), said("Yes."))))[0] == "Yes."


@pytest.mark.parametrize(
    ("headers", "body", "wait"),
    [
        ({"retry-after-ms": "250", "retry-after": "9"}, None, 0.25),
        ({"retry-after": "1.5"}, None, 1.5),
        ({"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}, None, 0),
        ({"retry-after": "nan"}, None, None),
        ({}, [{"error": {"details": [{"retryDelay": "7s"}]}}], 7),
    ],
)
def test_the_delay_asked_for(headers, body, wait):
    assert diagnose(429, body, headers).wait == wait


@pytest.mark.parametrize("echo", [KEY, f"'{KEY[:14]}'", f"sk-****{KEY[-4:]}", f"ends in {KEY[-4:]}", KEY[10:20]])
@pytest.mark.parametrize("status", [200, 400, 401, 500])
async def test_no_piece_of_a_key_is_repeated(echo, status):
    failure = await failure_of(client(error(status, message=f"Bad\n\x1b[2J {echo} here")))
    told = failure.message("fr") + repr(vars(failure)) + "".join(traceback.format_exception(failure))
    assert not any(KEY[at : at + 4] in told for at in range(8, len(KEY) - 3))
    assert failure.message().isprintable()


async def test_nothing_is_sent_without_a_model_or_a_needed_key():
    for kind, settings in [
        ("no_model", {"model": ""}),
        ("no_key", {"api_key": None, "base_url": VENDORS["openai"].base_url}),
    ]:
        made = client(said("Yes."), **settings)
        assert ((await failure_of(made)).kind, made.sent) == (kind, [])


async def test_replies_are_bounded(monkeypatch):
    assert (await failure_of(client(said("a" * 200_001)))).kind == "too_big"
    monkeypatch.setattr(exchange, "MAX_BYTES", 30)
    assert (await failure_of(client(trickle))).kind == "too_big"


@pytest.mark.parametrize("answer", [silent, trickle])
async def test_the_deadline_ends_a_stall_and_later_turns_do_not_wait(answer):
    assert (await failure_of(client(answer, timeout=0.05))).kind == "timeout"
    later = client(said("Yes."))
    assert ((await failure_of(later)).kind, later.sent) == ("paused", [])
    assert (await streamed(client(said("Yes."), model="other")))[0] == "Yes."
    later.breaker.reset()
    assert (await streamed(later))[0] == "Yes."


async def test_a_repair_shares_the_deadline_and_running_out_is_no_outage(monkeypatch):
    made, deadline = client(said("Yes.")), Deadline(60)
    await streamed(made, deadline=deadline)
    monkeypatch.setattr(patience, "monotonic", lambda: float("inf"))
    assert (await failure_of(made, deadline=deadline)).kind == "timeout"
    assert (len(made.sent), made.breaker.seconds_left()) == (1, 0)


async def test_cancelling_is_no_outage():
    made = client(silent)
    task = asyncio.create_task(streamed(made))
    while not made.sent:
        await asyncio.sleep(0)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert made.breaker.seconds_left() == 0


async def test_the_pause_doubles_until_a_reply_comes(monkeypatch):
    now, pauses = 1000, []
    monkeypatch.setattr(breaker, "time", lambda: now)
    for answer in [error(503)] * 6 + [said("Yes."), error(503)]:
        made = client(answer)
        await asyncio.gather(streamed(made), return_exceptions=True)
        pauses.append(made.breaker.seconds_left())
        now += pauses[-1]
    assert pauses == [30, 60, 120, 240, 480, 480, 0, 30]


async def test_a_damaged_outage_file_stops_nothing():
    breaker.path().write_bytes(b"\xff{")
    assert (await streamed(client(said("Yes."))))[0] == "Yes."


@pytest.mark.parametrize("kind", sorted(bundled.load("text/narrator/failure").keys() - {"detail"}))
def test_every_failure_can_be_worded(kind):
    failure = ProviderFailure(kind, "why", wait=2)
    failure.sign(client().settings)
    assert "None" not in failure.message("en") + failure.message("fr")
