"""Anthropic's API through the proxy, against a stand-in for it on loopback."""

import json
import socket

import aiohttp
import pytest
from aiohttp import web

from benchmark.sandbox.serving import serving

KEY = "sk-ant-swordfish-0123456789"
USAGE = {"input_tokens": 10, "cache_read_input_tokens": 20, "cache_creation_input_tokens": 1, "output_tokens": 7}
WHOLE = json.dumps({"type": "message", "content": [{"type": "text", "text": "Tartu"}], "usage": USAGE})
EVENTS = (
    {"type": "message_start", "message": {"usage": USAGE | {"output_tokens": 1}}},
    {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": "Tartu"}},
    {"type": "message_delta", "usage": {"input_tokens": None, "output_tokens": 7}},
    {"type": "message_stop"},
)
STREAM = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in EVENTS)
PRICED = {"spec": "openai/claude", "input_price": 1000, "output_price": 1000}


class Upstream:
    def __init__(self):
        self.headers, self.failures = [], []

    async def handle(self, request):
        self.headers.append(request.headers)
        if self.failures:
            error = {"type": "error", "error": {"message": f"No, {request.headers['x-api-key']}"}}
            return web.json_response(error, status=self.failures.pop())
        return web.Response(text=STREAM if (await request.json()).get("stream") else WHOLE)


@pytest.fixture
async def upstream(monkeypatch):
    listener, upstream = socket.create_server(("127.0.0.1", 0)), Upstream()
    monkeypatch.setenv("ANTHROPIC_BASE_URL", f"http://127.0.0.1:{listener.getsockname()[1]}")
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setattr("benchmark.sandbox.proxy.anthropic._PAUSES", (0, 0, 0))
    async with serving(upstream.handle, listener):
        yield upstream


async def send(served, text="Where?", **more):
    body = {"model": "claude", "max_tokens": 9, "messages": [{"role": "user", "content": text}], **more}
    headers = {"x-api-key": served.env["ANTHROPIC_API_KEY"], "anthropic-version": "2023-06-01"}
    url = f"{served.env['ANTHROPIC_BASE_URL']}/v1/messages"
    async with aiohttp.request("POST", url, json=body, headers=headers) as reply:
        return reply.status, await reply.text()


@pytest.mark.parametrize(("stream", "text"), [(False, WHOLE), (True, STREAM)], ids=["whole", "stream"])
async def test_a_reply_passes_unchanged_and_is_counted_and_cached(serve, upstream, stream, text):
    served = await serve()
    assert await send(served, stream=stream) == await send(served, stream=stream) == (200, text)
    (headers,) = upstream.headers
    assert (headers["x-api-key"], headers["anthropic-version"]) == (KEY, "2023-06-01")
    assert (served.usage.calls, served.usage.input_tokens, served.usage.output_tokens) == (2, 62, 14)


async def test_an_overload_is_retried_and_counted_once(serve, upstream):
    served, upstream.failures = await serve(), [529]
    assert await send(served) == (200, WHOLE)
    assert served.usage.calls == 1


@pytest.mark.parametrize(("failures", "status"), [([400], 400), ([401], 424), ([500] * 3, 424)])
async def test_an_error_shows_no_key_and_only_the_programs_own_is_no_outage(serve, upstream, failures, status):
    served, upstream.failures = await serve(), list(failures)
    got, text = await send(served)
    assert (got, bool(served.proxy.failures)) == (status, status == 424)
    assert KEY not in text


async def test_the_cap_applies_at_the_configured_prices(serve, upstream):
    served = await serve(PRICED, max_spend=0.05)
    assert [(await send(served, str(n)))[0] for n in range(3)] == [200, 200, 424]
    assert served.usage.dollars == pytest.approx(0.076)


async def test_a_cap_refuses_a_model_without_prices(serve, upstream):
    _, text = await send(await serve(PRICED, max_spend=1), model="another")
    assert "needs the prices of another" in text
    assert not upstream.headers


async def test_web_tools_are_refused(serve, upstream):
    assert (await send(await serve(), tools=[{"type": "web_search_20250305"}]))[0] == 400
    assert not upstream.headers


async def test_the_user_is_told_once_when_the_model_is_not_the_one_that_the_report_names(serve, upstream, caplog):
    served = await serve(PRICED)
    for model in ("claude", "larger", "larger"):
        await send(served, model=model)
    assert ["'larger'" in message for message in caplog.messages] == [True]
