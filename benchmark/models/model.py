"""The one path that every chat call takes: cache, backend, check, meter."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, Concatenate

from pydantic import BaseModel

from benchmark.api import InputError
from benchmark.models.allowance import Allowance
from benchmark.models.cache import Cache, digest
from benchmark.models.completion import Backend, Body, Check, Completion, estimate, request_body, token_limit
from benchmark.models.config import ModelConfig
from benchmark.models.interface import ModelError, PendingError, Reply, Request, StopRunError
from benchmark.models.usage import Usage, charge


@dataclass(frozen=True, slots=True)
class Shared:
    """What all the models of one pool have in common."""

    replies: Cache
    allowance: Allowance
    dry_run: bool
    config: Mapping[str, Any] = field(default_factory=dict)
    estimates: dict[str, Usage] = field(default_factory=dict)
    in_flight: dict[str, asyncio.Event] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    config: ModelConfig
    trial: int
    backend: Backend
    shared: Shared

    @property
    def identity(self) -> str:
        decisive = {"max_tokens_field", "temperature", "extra_body", "reasoning_tokens", "window", "budget"}
        return digest(self.backend.address, self.config.model, self.config.model_dump(mode="json", include=decisive))

    @property
    def budget(self) -> int:
        return self.config.budget

    @property
    def window(self) -> int:
        return self.config.window

    @property
    def embedded(self) -> bool:
        return self.config.kind == "local"

    async def chat(self, request: Request) -> Reply:
        completion = await self.centrally(Model._complete, request_body(request, self.config), request.max_tokens)
        return Reply(completion.text, completion.usage(self.config), completion.logprobs)

    async def structured[Shape: BaseModel](self, request: Request, shape: type[Shape]) -> Shape:
        body = request_body(replace(request, schema=request.schema or _schema(shape)), self.config)
        completion = await self.centrally(
            Model._complete, body, request.max_tokens, partial(Completion.parse, shape=shape)
        )
        return completion.parse(shape)

    async def relay(self, body: Body) -> Completion:
        """Send another program's chat body to this model, cached, capped and metered like our own. Never streams."""
        limit = token_limit(body) or 0
        if not (isinstance(body.get("messages"), list) and body["messages"] and isinstance(limit, int)):
            raise ModelError(f"{self.name}: a request needs a list of messages, and a whole number as its token limit")
        ours = ("stream", "stream_options", "max_tokens", "max_completion_tokens")
        sent = {name: value for name, value in body.items() if name not in ours} | {"model": self.config.model}
        if limit:
            sent[self.config.max_tokens_field] = limit + self.config.reasoning_tokens
        return await self.centrally(Model._complete, sent | self.config.extra_body, limit)

    async def centrally[**Given, Result](
        self, work: Callable[Concatenate[Model, Given], Awaitable[Result]], /, *args: Given.args, **named: Given.kwargs
    ) -> Result:
        """Call `work(model, ...)` in the process that has the keys, the cache and the cap.

        Only such work may use `backend` and `shared`. From a worker, its arguments and result are pickled.
        """
        return await work(self, *args, **named)

    async def _complete(self, body: Body, reply_tokens: int, parse: Check | None = None) -> Completion:
        passed: Completion | None = None

        def check(completion: Completion) -> None:
            nonlocal passed
            if completion is not passed:
                completion.check(body)
                if parse:
                    parse(completion)
                passed = completion

        key = digest(self.backend.address, body, self.trial)
        while twin := self.shared.in_flight.get(key):
            await twin.wait()
        try:
            completion = self._cached(key, check) or await self._fetch(key, body, reply_tokens, check)
            charge(completion.usage(self.config))
            check(completion)
        except ModelError as error:
            raise type(error)(f"{self.name}: {error}") from None
        return completion

    def _cached(self, key: str, check: Check) -> Completion | None:
        try:
            if (stored := self.shared.replies.get(key)) is None:
                return None
        except InputError as error:
            self.shared.allowance.stop(str(error))
        try:
            completion = Completion(*json.loads(stored))
        except ValueError:
            return None
        return completion if self._worth_keeping(completion, check) else None

    async def _fetch(self, key: str, body: Body, reply_tokens: int, check: Check) -> Completion:
        if self.shared.dry_run:
            self.shared.estimates[key] = estimate(body, self.config, reply_tokens)
            raise PendingError(f"{self.name}: a dry run sends no request")
        self.shared.allowance.check()
        done = self.shared.in_flight[key] = asyncio.Event()
        try:
            completion = await self.backend.send(key, body, check)
            if self._worth_keeping(completion, check):
                self._keep(key, completion)
            return completion
        finally:
            del self.shared.in_flight[key]
            done.set()

    def _keep(self, key: str, completion: Completion) -> None:
        """On a full disk this reply is still used, and no more are paid for."""
        try:
            self.shared.replies.put([(key, json.dumps([completion.body, completion.seconds]).encode())])
        except InputError as error:
            with suppress(StopRunError):
                self.shared.allowance.stop(str(error))

    def _worth_keeping(self, completion: Completion, check: Check) -> bool:
        """An endpoint may do better when asked again. The embedded model would only say the same, slowly."""
        try:
            check(completion)
        except ModelError:
            return self.embedded and bool(completion.text)
        return True


def _generate_schema(shape: type[BaseModel]) -> dict[str, Any]:
    return shape.model_json_schema()


_schema: Callable[[type[BaseModel]], dict[str, Any]] = cache(_generate_schema)
