"""The run's models for a system on another thread. They work from any event loop, also under `asyncio.run`."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

from benchmark.api import Setup
from benchmark.models.interface import MalformedReplyError, ModelError, PendingError, StopRunError, TooLongError
from benchmark.run.outside.watch import watching

_CALLS = ("chat", "structured", "relay", "embed")


def bridged(setup: Setup) -> Setup:
    """Call it on the loop that the models belong to."""
    reader, embedder = (cast(Any, _Bridge(model)) for model in (setup.reader, setup.embedder))
    return replace(setup, reader=reader, embedder=embedder, writer=setup.writer and cast(Any, _Bridge(setup.writer)))


class _Bridge:
    def __init__(self, model: object) -> None:
        self._model = model
        self._loop = asyncio.get_running_loop()

    def __getattr__(self, name: str) -> Any:
        found = getattr(object.__getattribute__(self, "_model"), name)
        return partial(self._across, found) if name in _CALLS else found

    async def _across(self, method: Callable[..., Awaitable[Any]], *arguments: Any, **named: Any) -> Any:
        call = _unwatched(partial(method, *arguments, **named))
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(call, self._loop))


async def _unwatched(call: Callable[[], Awaitable[Any]]) -> Any:
    """The harness's own connections are not the system's. An outage is noted, since the system may swallow it."""
    watch = watching.get()
    watching.set(None)
    try:
        return await call()
    except (ModelError, PendingError, StopRunError) as error:
        if watch and not isinstance(error, MalformedReplyError | TooLongError):
            watch.failures.append(error)
        raise
