"""The coordinator's side: keeping some workers busy, and serving what they ask for."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from benchmark.api import InputError
from benchmark.models.interface import StopRunError
from benchmark.models.pool import Models
from benchmark.run.concurrently import for_each
from benchmark.run.performer import Desk, Event
from benchmark.run.plan import Unit
from benchmark.run.spread.line import HungUpError, Line, Streams
from benchmark.run.spread.worker import Briefing

Start = Callable[[], AbstractAsyncContextManager[Streams]]

_STARTS = 3
"""How often in a row a worker may die before it is ready."""


class _Services:
    """What one worker may call."""

    def __init__(self, desk: Desk, models: Models) -> None:
        self._desk, self._models = desk, models
        self._slots_held = 0
        self._dismissed = False

    async def acquire(self) -> None:
        await self._desk.acquire()
        self._slots_held += 1
        if self._dismissed:
            await self.release()

    async def release(self) -> None:
        if self._slots_held:
            self._slots_held -= 1
            await self._desk.release()

    async def report(self, event: Event) -> None:
        await self._desk.report(event)

    async def with_model(
        self, spec: str, trial: int, work: Callable[..., Awaitable[Any]], args: Sequence[Any], named: Mapping[str, Any]
    ) -> Any:
        return await work(self._models.chat(spec, trial=trial), *args, **named)

    async def embed(self, texts: Sequence[str]) -> Any:
        return await self._models.embedder().embed(texts)

    async def dismiss(self) -> None:
        self._dismissed = True
        while self._slots_held:
            await self.release()


@dataclass
class Shift:
    """One pass of several workers over the units. What a dead worker held is left for another shift."""

    start: Start
    briefing: Briefing
    desk: Desk
    models: Models
    lots: Iterator[Sequence[Unit]]
    """A worker takes a whole lot when it has room."""
    each: int
    """The units that one worker has in hand."""
    deaths: int = 0
    _errors: list[Exception] = field(default_factory=list)
    _starting: set[asyncio.Task[Any]] = field(default_factory=set)

    async def work(self, workers: int) -> None:
        async with asyncio.TaskGroup() as posts:
            for _ in range(workers):
                posts.create_task(self._post())
        if self._errors:
            raise self._errors[0]

    async def _post(self) -> None:
        """Keep one worker going. Once there is nothing left to hand out, wait for no other to start."""
        task = asyncio.current_task()
        assert task
        try:
            false_starts = 0
            while not self._errors and not await self._employ(task):
                false_starts = false_starts + 1 if task in self._starting else 0
                if false_starts == _STARTS:
                    raise StopRunError("Workers end as soon as they start. Their own output says why.")
        except Exception as error:
            self._errors.append(error)
        finally:
            self._starting.discard(task)
        for other in self._starting:
            other.cancel()

    async def _employ(self, task: asyncio.Task[Any]) -> bool:
        """Whether the worker lived to the end."""
        self._starting.add(task)
        async with self.start() as streams:
            line, services = Line(streams), _Services(self.desk, self.models)
            async with line.serving(services):
                try:
                    await _begin(line, self.briefing)
                    self._starting.discard(task)
                    await for_each(self._units(), lambda unit: line.call("perform", unit), self.each)
                except HungUpError:
                    self.deaths += 1
                    return False
                except Exception as error:
                    self._errors.append(error)
                finally:
                    await services.dismiss()
        return True

    def _units(self) -> Iterator[Unit]:
        for unit in chain.from_iterable(self.lots):
            if self._errors:
                return
            yield unit


async def _begin(line: Line, briefing: Briefing) -> None:
    try:
        await line.call("begin", briefing)
    except InputError as error:
        raise StopRunError(f"A worker cannot take part in this run. {error}") from None
