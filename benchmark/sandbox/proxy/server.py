"""The proxy for one system and one model. It holds the keys, and counts what each call costs."""

import asyncio
import json
import secrets
import socket
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import partial
from typing import Any

from aiohttp import web

from benchmark.api import InputError
from benchmark.models.interface import ChatModel, Embedder, ModelError, PendingError, TooLongError
from benchmark.models.model import Model
from benchmark.models.usage import Meter, Usage, metering
from benchmark.sandbox.proxy import anthropic, chat, embeddings, responses
from benchmark.sandbox.proxy.wire import BadRequestError, Json, event_stream, refusal
from benchmark.sandbox.serving import MAX_REQUEST, serving

UNSEEN = Usage(uncounted_calls=1, unpriced_calls=1)
"""Charged where calls may have gone round the proxy. It makes the sums lower bounds, and a zero unknown."""


@dataclass(frozen=True, slots=True)
class Call:
    method: str
    path: str
    """Without the token and `/v1`."""
    headers: Mapping[str, str]
    body: bytes


Reply = Callable[[Call], Awaitable[web.Response]]


def new_token() -> str:
    return f"memgauge-{secrets.token_hex(16)}"


def variables(port: int, token: str = "") -> dict[str, str]:
    """The environment that leads model clients to a proxy. The token is in the URL for those with a key built in."""
    root = f"http://127.0.0.1:{port}/{token}".rstrip("/")
    return {
        **dict.fromkeys(("OPENAI_BASE_URL", "OPENAI_API_BASE"), f"{root}/v1"),
        "ANTHROPIC_BASE_URL": root,
        **dict.fromkeys(("OPENAI_API_KEY", "ANTHROPIC_API_KEY"), token or "memgauge-proxy"),
    }


def taking_calls(reply: Reply, listener: socket.socket, token: str = "") -> AbstractAsyncContextManager[None]:
    """A socket inside a sandbox needs no token, since nobody else can reach it."""

    async def handle(request: web.BaseRequest) -> web.Response:
        shown = (request.path, request.headers.get("Authorization", ""), request.headers.get("x-api-key", ""))
        if not any(token in text for text in shown):
            return refusal(401, "This proxy serves only the run that started it.", "invalid_api_key")
        path = request.path.removeprefix(f"/{token}" if token else "").removeprefix("/v1").rstrip("/")
        try:
            body = await request.clone(client_max_size=MAX_REQUEST).read()
        except web.HTTPRequestEntityTooLarge:
            return refusal(413, f"The request is larger than the limit of {MAX_REQUEST >> 20} MB.", "too_large")
        return await reply(Call(request.method, path, request.headers, body))

    return serving(handle, listener)


class Proxy:
    def __init__(self, model: ChatModel | None, embedder: Embedder) -> None:
        self._model = model
        self._embedder = embedder
        self._conversations: responses.Conversations = {}
        self._seen: set[int] = set()
        self._new_in_flight = 0
        self._last_new = 0.0
        self.meter = Meter()
        self.calls = 0
        """The chat calls so far."""
        self.failures: list[Exception] = []
        """Outages, stops and batch waits. Whatever the program made of them is not a fair answer."""
        self.last_refusal = ""

    @property
    def last_progress(self) -> float:
        """When it last worked on a new request. A program that only repeats one is going round in circles."""
        return time.monotonic() if self._new_in_flight else self._last_new

    async def reply(self, call: Call) -> web.Response:
        new = hash(call.body) not in self._seen
        self._seen.add(hash(call.body))
        self._new_in_flight += new
        with metering() as meter:
            try:
                return await self._answer(call)
            except asyncio.CancelledError:
                meter.usage += UNSEEN
                raise
            finally:
                self._last_new = time.monotonic() if new else self._last_new
                self._new_in_flight -= new
                self.meter.usage += meter.usage

    async def _answer(self, call: Call) -> web.Response:
        routes: dict[str, Callable[[Json], Awaitable[web.Response]]] = {
            "/chat/completions": self._chat,
            "/responses": self._respond,
            "/embeddings": self._embed,
            "/messages": partial(self._pass_through, call),
            "/messages/count_tokens": partial(self._pass_through, call),
        }
        if call.path == "/models":
            names = [self._model.name] if self._model else []
            return web.json_response({"object": "list", "data": [{"id": name, "object": "model"} for name in names]})
        if call.method != "POST" or call.path not in routes:
            return self._refuse(404, f"The proxy serves only POST to /v1{', /v1'.join(routes)}.", "not_found")
        try:
            return await routes[call.path](_parsed(call.body))
        except BadRequestError as error:
            return self._refuse(400, str(error))
        except TooLongError as error:
            return self._refuse(400, str(error), "context_length_exceeded")
        except (ModelError, PendingError, InputError) as error:
            self.failures.append(error)
            return refusal(424, str(error), "model_unavailable")
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            return self._refuse(400, f"The request has a field missing or of the wrong type: {error}")

    def _refuse(self, status: int, message: str, code: str = "invalid_request") -> web.Response:
        self.last_refusal = message
        return refusal(status, message, code)

    def _chat_model(self) -> Model:
        if not isinstance(self._model, Model):
            raise InputError(
                "The system called a chat model, and this run gives it none. Name one with --model or --ingest-model."
            )
        self.calls += 1
        return self._model

    async def _chat(self, body: Json) -> web.Response:
        completion = await chat.complete(self._chat_model(), body)
        if body.get("stream"):
            return event_stream([*chat.chunks(completion, body), "[DONE]"])
        return web.json_response(completion)

    async def _respond(self, body: Json) -> web.Response:
        response = await responses.respond(self._chat_model(), body, self._conversations)
        return event_stream(responses.events(response)) if body.get("stream") else web.json_response(response)

    async def _embed(self, body: Json) -> web.Response:
        return web.json_response(await embeddings.embed(self._embedder, body))

    async def _pass_through(self, call: Call, body: Json) -> web.Response:
        return await anthropic.pass_through(self._chat_model(), call.path, body, call.headers)


def _parsed(body: bytes) -> Json:
    try:
        parsed: Any = json.loads(body)
    except ValueError, RecursionError:
        parsed = None
    if not isinstance(parsed, dict):
        raise BadRequestError("The request's body must be a JSON object.")
    return parsed
