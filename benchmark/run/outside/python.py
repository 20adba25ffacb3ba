"""A user's Python class as a system: sync or async, on the run's models or on a client of its own."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Any

from benchmark.api import Answer, Context, Document, InputError, Question, Setup
from benchmark.models.interface import ModelError, StopRunError
from benchmark.models.usage import charge, metering
from benchmark.run.outside import retrievers
from benchmark.run.outside.bridge import bridged
from benchmark.run.outside.own_thread import OwnThread
from benchmark.run.outside.watch import Watch, notice_connections, watching
from benchmark.sandbox.proxy.server import UNSEEN, Proxy
from benchmark.sandbox.proxy.switchboard import switchboard
from benchmark.search.reader import read

ACCOUNTING = (None, "setup", "proxy", "local")
_CLOSING_SECONDS = 30


def python_system(target: Any, name: str, ports: Collection[int]) -> Callable[[Setup], PythonSystem]:
    """`target` is a class or a function. `ports` are those of the services that the user allows."""
    if not callable(target) or retrievers.is_searchable(target):
        raise InputError(
            f"{name} is a {type(target).__name__} object, and each corpus and trial needs a fresh memory. "
            "Name its class, or a function that makes one."
        )
    if (accounting := getattr(target, "accounting", None)) not in ACCOUNTING:
        raise InputError(f'{name}: accounting is {accounting!r}. It must be "setup", "proxy" or "local".')
    if retrievers.makes_searchable(target):
        return partial(PythonSystem, partial(retrievers.Retrieving, target), accounting, ports)
    if inspect.isclass(target):
        _check_methods(target, name)
    return partial(PythonSystem, target, accounting, ports)


class PythonSystem:
    """It has only the optional methods that the user's class has, and builds that class at the first call."""

    def __init__(self, make: Callable[..., Any], accounting: str | None, ports: Collection[int], setup: Setup) -> None:
        notice_connections()
        self._make, self._accounting, self._setup = make, accounting, setup
        self._ports = {*ports, switchboard().address[1]}
        self._writing, self._reading = Proxy(setup.writer, setup.embedder), Proxy(setup.reader, setup.embedder)
        self._thread = OwnThread()
        self._one_at_a_time = asyncio.Lock()
        self._system: Any = None
        self.elsewhere: set[str] = set()
        """Addresses other than the proxy's that it has connected to."""
        if inspect.isclass(make):
            self._offer(make)
        else:
            self.recall = self._recall  # Until it is made, nobody knows.

    async def ingest(self, documents: Sequence[Document]) -> None:
        await self._call(self._writing, "ingest", documents)

    async def answer(self, question: Question) -> Answer:
        """A class that only recalls is read as the baselines are."""
        if not hasattr(self._system, "answer"):
            context = await self._recall(question, self._setup.budget)
            return await read(self._setup.reader, question, replace(context, text=context.text[: self._setup.budget]))
        answer = await self._ask("answer", question)
        return Answer(answer) if isinstance(answer, str) else answer

    async def close(self) -> None:
        try:
            if hasattr(self._system, "close") and not (self._thread.blocked and _interrupted()):
                await asyncio.wait_for(self._thread.call(self._system.close), _CLOSING_SECONDS)
        finally:
            self._thread.close()

    def _offer(self, kind: type) -> None:
        methods: dict[str, Callable[..., Any]] = {
            "recall": self._recall,
            "contents": self._contents,
            "answer_all": self._answer_all,
            **{name: partial(self._call, self._writing, name) for name in ("prioritise", "agenda", "correct")},
        }
        vars(self).pop("recall", None)
        vars(self).update({name: method for name, method in methods.items() if hasattr(kind, name)})

    async def _recall(self, question: Question, budget: int) -> Context:
        context = await self._ask("recall", question, budget)
        context = Context(context) if isinstance(context, str) else context
        if not (isinstance(context, Context) and isinstance(context.text, str)):
            raise InputError(f"The system's `recall` returned {type(context).__name__}, not a Context with text.")
        return context

    def _contents(self) -> Iterable[Context]:
        return list(self._thread.submit(lambda: list(self._system.contents())).result())

    async def _answer_all(self, questions: Sequence[Question]) -> AsyncIterator[tuple[int, Answer | Exception]]:
        for outcome in await self._call(self._reading, "answer_all", questions):
            yield outcome

    async def _ask(self, method: str, *arguments: Any) -> Any:
        """An outage at the proxy spoils every call in flight. Asking again alone shows whose it was."""
        overlaps = self._thread_safe or inspect.iscoroutinefunction(getattr(self._system, method, None))
        async with nullcontext() if overlaps else self._one_at_a_time:
            try:
                return await self._call(self._reading, method, *arguments)
            except ModelError as error:
                if not (overlaps and error in self._reading.failures):
                    raise
        return await self._call(Proxy(self._setup.reader, self._setup.embedder), method, *arguments)

    @property
    def _thread_safe(self) -> bool:
        return bool(getattr(self._system, "thread_safe", False))

    async def _call(self, proxy: Proxy, method: str, *arguments: Any) -> Any:
        """Whatever the system made of an outage is no fair result, so the outage is raised in its place."""
        watch = Watch(self._ports, self.elsewhere)
        async with nullcontext() if self._accounting == "setup" else switchboard().connected(proxy):
            token, known, calls = watching.set(watch), len(proxy.failures), proxy.calls
            try:
                with metering() as meter:
                    return await self._perform(method, arguments)
            finally:
                watching.reset(token)
                charge(meter.usage + proxy.meter.take())
                silent = method.startswith("answer") and not meter.usage.calls and proxy.calls == calls
                if self.elsewhere or self._accounting == "local" or (silent and not self._accounting):
                    charge(UNSEEN)
                if (failures := watch.failures + proxy.failures[known:]) and not _interrupted():
                    raise max(failures, key=lambda failure: isinstance(failure, StopRunError))

    async def _perform(self, method: str, arguments: Sequence[Any]) -> Any:
        system = self._system = await self._build() if self._system is None else self._system
        if not hasattr(system, method):
            raise InputError(f"{type(system).__name__} has no `{method}`.")
        call = partial(getattr(system, method), *arguments)
        if method == "answer_all":
            call = partial(_collected, call)
        return await self._thread.call(call, alongside=method != "ingest" and self._thread_safe)

    async def _build(self) -> Any:
        setup = bridged(self._setup)
        make = partial(self._make, setup) if inspect.signature(self._make).parameters else self._make
        made = await self._thread.call(make, on_loop=inspect.iscoroutinefunction(getattr(self._make, "ingest", None)))
        system = retrievers.Retrieving(lambda: made, setup) if retrievers.is_searchable(made) else made
        _check_methods(type(system), type(system).__name__)
        self._offer(type(system))
        return system


async def _collected(outcomes: Callable[[], AsyncIterator[Any]]) -> list[Any]:
    return [outcome async for outcome in outcomes()]


def _interrupted() -> bool:
    return bool((task := asyncio.current_task()) and task.cancelling())


def _check_methods(kind: type, name: str) -> None:
    reads = any(hasattr(kind, method) for method in ("answer", "recall", "answer_all", "agenda"))
    if not (hasattr(kind, "ingest") and reads):
        raise InputError(
            f"{name} is not a system: it needs `ingest(documents)`, and `answer(question)` or "
            "`recall(question, budget)`. docs/your-system.md has examples."
        )
