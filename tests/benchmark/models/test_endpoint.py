import asyncio
import socket
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from benchmark.models import endpoint
from benchmark.models.failure import Failure
from benchmark.models.interface import ModelError, StopRunError
from benchmark.models.usage import metering
from tests.benchmark.models.asking import ask, ask_many
from tests.endpoint import HANG_UP, Response, failure, flaky, prompt_of


async def test_an_endpoint_that_fails_30_percent_gives_the_same_results(server, pool):
    results = []
    for trial, respond in enumerate([prompt_of, flaky(prompt_of)]):
        server.respond = respond
        with metering() as meter:
            replies = await ask_many(pool().chat("m", trial=trial), 300)
        results.append(([reply.text for reply in replies], meter.usage.calls, meter.usage.chat_tokens))
    assert results[0] == results[1]
    assert len(server.requests) > 680


@pytest.mark.parametrize("reply", [failure(408), failure(429), failure(500), failure(503), HANG_UP])
async def test_retries_are_bounded_and_fail_only_their_own_call(server, pool, reply):
    server.respond = lambda body: reply if "cursed" in prompt_of(body) else "Porto"
    model = pool().chat("m")
    with pytest.raises(ModelError, match="kept failing"):
        await model.chat(ask("cursed"))
    assert len(server.requests) == endpoint.ATTEMPTS
    assert (await model.chat(ask())).text == "Porto"


async def test_a_plain_refusal_is_not_retried(server, pool):
    server.script(failure(400, "Invalid role."))
    with pytest.raises(ModelError, match="Invalid role"):
        await pool().chat("m").chat(ask())


@pytest.mark.parametrize("as_date", [False, True])
async def test_retry_after_is_honoured(server, pool, monkeypatch, as_date):
    pauses = []

    async def note(self, seconds):
        pauses.append(seconds)

    monkeypatch.setattr("benchmark.models.allowance.Allowance.pause", note)
    header = format_datetime(datetime.now(UTC) + timedelta(seconds=200), usegmt=True) if as_date else "200"
    server.script(failure(429, headers={"Retry-After": header}))
    await pool().chat("m").chat(ask())
    assert 150 < max(pauses) <= 200


@pytest.mark.parametrize("header", ["soon", "-1", "1.2.3", "", "Mon, 01 Jan 2001 00:00:00 GMT"])
def test_a_senseless_retry_after_is_no_wait(header):
    assert Failure.read(429, {}, header).retry_after == 0


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (failure(429, "You exceeded your quota.", code="insufficient_quota"), "no quota"),
        (failure(200, "Top up.", code=402), "no quota"),
        (failure(401), "Check OPENAI_API_KEY"),
        (failure(403), "refused access"),
        (failure(404, "The model `small` does not exist."), "does not serve"),
        (failure(400, "small is not a valid model ID"), "does not serve"),
        (Response("404 page not found", 404), "/v1"),
        (failure(429, headers={"Retry-After": "7200"}), "120 minutes"),
    ],
)
async def test_a_hopeless_failure_stops_every_call_with_one_message(server, pool, reply, cause):
    server.respond = lambda body: reply
    models = pool(concurrency=4)
    errors = await ask_many(models.chat("m"), 100) + await ask_many(models.chat("openai/other"), 1)
    assert {type(error) for error in errors} == {StopRunError}
    (message,) = set(map(str, errors))
    assert cause in message
    assert len(server.requests) <= 4


async def test_a_closed_port_stops_the_run(server, pool):
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unlistening.getsockname()[1]}/v1?key=hunter2"
        with pytest.raises(StopRunError, match="not answering") as stop:
            await pool({"base_url": url}).chat("m").chat(ask())
    assert "hunter2" not in str(stop.value)


async def test_an_endpoint_that_only_fails_stops_the_run(server, pool):
    server.respond = lambda body: failure(502)
    assert StopRunError in {type(error) for error in await ask_many(pool().chat("m"), 40)}


async def test_an_endpoint_that_never_replies_stops_the_run(server, pool):
    server.delay = 60
    with pytest.raises(StopRunError, match="no reply in time"):
        await pool({"timeout": 0.05}).chat("m").chat(ask())


async def test_a_named_key_that_is_missing_stops_before_any_request(server, pool):
    with pytest.raises(StopRunError, match="Set ACME_KEY"):
        await pool({"api_key_env": "ACME_KEY"}).chat("m").chat(ask())
    assert not server.requests


async def test_a_keyless_server_needs_no_key(server, pool, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    assert (await pool().chat("m").chat(ask())).text == "OK"


async def test_openais_key_is_not_sent_to_another_configured_server(server, pool, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway-Token: sk-test-gateway")
    monkeypatch.setenv("OPENAI_ORG_ID", "sk-test-organisation")
    await pool({"base_url": server.url}).chat("m").chat(ask())
    assert "sk-test" not in str(list(server.headers[0].values()))


async def test_an_echoed_key_reaches_no_message_reply_or_cache(server, pool, tmp_path):
    key = server.env["OPENAI_API_KEY"]
    server.script(f"Your key is {key}.", failure(401, f"Bad key {key}"))
    model = pool().chat("m")
    assert (await model.chat(ask("One?"))).text == "Your key is [key]."
    with pytest.raises(StopRunError, match=r"Bad key \[key\]") as stop:
        await model.chat(ask("Two?"))
    assert stop.value.__context__ is None
    assert not any(key.encode() in file.read_bytes() for file in (tmp_path / "cache").iterdir())


async def test_a_placeholder_key_stays_in_an_answer(server, pool, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "anything")
    server.script("Not anything new.")
    assert (await pool().chat("m").chat(ask())).text == "Not anything new."


async def test_concurrency_backs_off_under_429_and_recovers(server, pool):
    server.delay, server.respond = 0.01, lambda body: failure(429) if server.in_flight > 4 else "OK"
    models = pool(concurrency=24)
    assert {reply.text for reply in await ask_many(models.chat("m"), 100)} == {"OK"}
    assert len(server.requests) < 190
    full = asyncio.Event()

    def respond(body):
        if server.in_flight == 24:
            full.set()
        return "OK"

    server.delay, server.respond = 0.05, respond
    await ask_many(models.chat("m", trial=1), 250)
    assert full.is_set()
    assert server.most_in_flight == 24


async def test_requests_keep_to_the_rate(server, pool):
    start = time.monotonic()
    await ask_many(pool({"requests_per_minute": 1200}).chat("m"), 6)
    assert time.monotonic() - start >= 5 * 60 / 1200 - 0.01


async def test_cancelled_calls_give_back_their_slots(server, pool):
    server.delay = 60
    model = pool(concurrency=2).chat("m")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(ask_many(model, 5), 0.1)
    server.delay = 0
    assert {reply.text for reply in await ask_many(model, 5)} == {"OK"}
