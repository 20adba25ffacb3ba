import asyncio
import subprocess
import sys

import pytest

from benchmark.models.interface import MalformedReplyError, PendingError, StopRunError
from benchmark.models.usage import metering
from tests.benchmark.models.asking import PRICES, Trip, ask, ask_many
from tests.endpoint import FakeEndpoint, completion


async def test_a_cached_reply_keeps_its_cost_and_spends_nothing(server, pool):
    first = await pool(PRICES).chat("m").chat(ask())
    later = pool(PRICES, max_spend=0)
    with metering() as meter:
        assert await later.chat("m").chat(ask()) == first
    assert meter.usage == first.usage
    assert first.usage.dollars > 0 and first.usage.seconds > 0
    assert (len(server.requests), later.spent) == (1, 0)


async def test_replies_are_cached_by_endpoint_request_and_trial(server, pool):
    await pool().chat("m").chat(ask())
    await pool().chat("m", trial=1).chat(ask())
    await pool().chat("m").chat(ask(max_tokens=51))
    await pool({"temperature": 1}).chat("m").chat(ask())
    with FakeEndpoint(lambda body: "Elsewhere") as other:
        assert (await pool({"base_url": other.url}).chat("m").chat(ask())).text == "Elsewhere"
    assert len(server.requests) == 4


async def test_identical_requests_in_flight_are_paid_once(server, pool):
    model = pool().chat("m")
    with metering() as meter:
        await asyncio.gather(*(model.chat(ask()) for _ in range(20)))
    assert (len(server.requests), meter.usage.calls) == (1, 20)


async def test_a_malformed_reply_is_asked_again_on_resume(server, pool):
    server.respond = lambda body: {"town": "Porto"}
    with pytest.raises(MalformedReplyError, match="city"):
        await pool().chat("m").structured(ask(), Trip)
    server.respond = lambda body: {"city": "Porto"}
    assert await pool().chat("m").structured(ask(), Trip) == Trip(city="Porto")


async def test_identity_follows_what_decides_replies(server, pool, monkeypatch):
    identity = pool().chat("m").identity
    monkeypatch.setenv("OPENAI_API_KEY", "sk-another-key-1")
    assert pool(PRICES | {"concurrency": 2}).chat("m").identity == identity
    assert pool({"extra_body": {"seed": 1}}).chat("m").identity != identity


@pytest.mark.parametrize("reasoning_tokens", [0, 8000])
async def test_the_cap_is_passed_by_at_most_one_call_and_the_run_resumes(server, pool, reasoning_tokens):
    settings, price = PRICES | {"reasoning_tokens": reasoning_tokens}, (3 * 2 + 50 * 10) / 1e6
    server.respond = lambda body: completion("Porto", usage=(3, 50))
    models = pool(settings, max_spend=10.5 * price, concurrency=64)
    errors = [reply for reply in await ask_many(models.chat("m"), 40) if isinstance(reply, StopRunError)]
    assert (len(server.requests), len(errors)) == (11, 29)
    assert models.spent == pytest.approx(11 * price)
    assert {reply.text for reply in await ask_many(pool(settings, max_spend=1).chat("m"), 40)} == {"Porto"}
    assert len(server.requests) == 40


async def test_replies_without_usage_still_count_against_the_cap(server, pool):
    server.respond = lambda body: completion("Porto", usage=None)
    await ask_many(pool(PRICES, max_spend=0.1).chat("m"), 20)
    assert len(server.requests) == 2


async def test_a_cap_refuses_a_model_without_prices(server, pool):
    with pytest.raises(StopRunError, match="input_price"):
        pool(max_spend=5).chat("m")


async def test_a_dry_run_serves_the_cache_and_estimates_the_rest(server, pool):
    await pool(PRICES).chat("m").chat(ask())
    models = pool(PRICES, dry_run=True)
    assert (await models.chat("m").chat(ask())).text == "OK"
    for _ in range(2):
        with pytest.raises(PendingError):
            await models.chat("m").chat(ask("x" * 3999))
    assert len(server.requests) == 1
    assert models.estimate().calls == 1
    assert models.estimate().dollars == pytest.approx((1000 * 2 + 50 * 10) / 1e6)


async def test_purging_leaves_no_trace(server, pool, tmp_path):
    server.respond = lambda body: "The password is marzipan."
    models = pool()
    await models.chat("m").chat(ask())
    pool().purge()
    assert not any(b"marzipan" in file.read_bytes() for file in (tmp_path / "cache").iterdir())
    await models.chat("m").chat(ask())
    assert len(server.requests) == 2


def test_naming_models_imports_no_heavy_library():
    script = (
        "import sys; from benchmark.models.pool import *; m = Models(config={});"
        "m.chat('openai/x').identity, m.chat(DEFAULT_MODEL).identity, m.embedder();"
        "print({'openai', 'xllamacpp', 'onnxruntime', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
