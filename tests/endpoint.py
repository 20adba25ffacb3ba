"""A scriptable OpenAI-compatible server on loopback. It runs in a thread, so it also serves subprocesses.

    with FakeEndpoint(lambda body: "Friday") as endpoint:
        monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url)    # then use the spec openai/any-name
        endpoint.script(failure(429), "first reply")           # these go out before the responder is asked
        ...
        assert len(endpoint.requests) == 3

A responder takes the request's body, and may be async. A reply is a string (the content), a dict (sent as JSON
content), or a `Response` from `completion`, `failure` or your own hand.
"""

import asyncio
import inspect
import json
import random
import threading
from collections import deque
from dataclasses import dataclass, field

from aiohttp import web


@dataclass(frozen=True)
class Response:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


HANG_UP = Response(None)


def completion(content, *, finish_reason="stop", usage=(20, 5), logprobs=None, **message):
    """`usage` is (prompt, completion) tokens, a whole usage object, or None. `logprobs` maps first tokens to values."""
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": content, **message},
        "finish_reason": finish_reason,
    }
    if logprobs:
        top = [{"token": token, "logprob": value} for token, value in logprobs.items()]
        choice["logprobs"] = {"content": [{**top[0], "top_logprobs": top}]}
    body = {"id": "chatcmpl-1", "object": "chat.completion", "created": 0, "model": "fake", "choices": [choice]}
    if isinstance(usage, tuple):
        usage = {"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)}
    return Response(body | ({"usage": usage} if usage else {}))


def failure(status, message="Something went wrong.", *, code=None, headers=None):
    return Response({"error": {"message": message, "code": code}}, status, headers or {})


TRANSIENT = (
    failure(408),
    failure(429, "Rate limit reached.", headers={"Retry-After": "0.01"}),
    failure(500),
    Response("<html><body>Bad gateway</body></html>", 502),
    failure(503),
    failure(200, "The provider dropped the request."),
    Response("<html><body>Just a moment</body></html>"),
    Response({"choices": []}),
    completion(None, finish_reason="content_filter"),
    completion(None, finish_reason="length", reasoning="Let me see"),
    HANG_UP,
)


def flaky(respond, rate=0.3, seed=0):
    """A responder that fails this share of requests, in all the ways that pass."""
    chance = random.Random(seed)
    return lambda body: chance.choice(TRANSIENT) if chance.random() < rate else respond(body)


def prompt_of(body):
    return "\n".join(str(message.get("content") or "") for message in body["messages"])


def as_response(reply, body):
    if isinstance(reply, Response):
        return reply
    text = reply if isinstance(reply, str) else json.dumps(reply)
    return completion(text, usage=(len(prompt_of(body)) // 4 + 1, len(text) // 4 + 1))


def answer_batch(request_file, result_file, respond):
    """Do the Batch API's job: write the results of one file of requests, in another order."""
    lines = []
    for request in map(json.loads, request_file.read_text().splitlines()):
        reply = as_response(respond(request["body"]), request["body"])
        response = {"status_code": reply.status, "body": reply.body}
        lines.append(json.dumps({"custom_id": request["custom_id"], "response": response, "error": None}) + "\n")
    result_file.write_text("".join(reversed(lines)))


class FakeEndpoint:
    def __init__(self, respond=lambda body: "OK", *, delay=0.0, key=None):
        self.respond = respond
        self.delay = delay
        self.key = key
        self.requests = []
        self.headers = []
        self.in_flight = 0
        self.most_in_flight = 0
        self._script = deque()

    def script(self, *replies):
        self._script.extend(replies)

    @property
    def env(self):
        return {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": self.key or "sk-test-not-a-real-key"}

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _start(self):
        app = web.Application(client_max_size=2**28)
        app.router.add_post("/v1/chat/completions", self._handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"

    async def _handle(self, request):
        body = await request.json()
        self.requests.append(body)
        self.headers.append(request.headers.copy())
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            reply = as_response(await self._reply(body, request.headers.get("Authorization", "")), body)
        finally:
            self.in_flight -= 1
        if reply is HANG_UP:
            request.transport.close()
        if isinstance(reply.body, str):
            return web.Response(text=reply.body, status=reply.status, headers=reply.headers, content_type="text/html")
        return web.json_response(reply.body, status=reply.status, headers=reply.headers)

    async def _reply(self, body, authorization):
        if self.key and authorization != f"Bearer {self.key}":
            return failure(401, f"Incorrect API key provided: {authorization}", code="invalid_api_key")
        reply = self._script.popleft() if self._script else self.respond(body)
        if self.delay:
            await asyncio.sleep(self.delay)
        return await reply if inspect.isawaitable(reply) else reply
