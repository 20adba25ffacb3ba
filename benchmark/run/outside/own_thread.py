"""A thread for one system's code, so that a call which blocks holds up neither the harness nor the proxy."""

import asyncio
import inspect
import threading
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextvars import copy_context
from functools import partial
from typing import Any

from benchmark.api import InputError


class OwnThread:
    """Coroutines run on its event loop. Plain functions run one at a time while the loop is paused.

    So an SQLite connection works in both kinds, and a plain function may call `asyncio.run`.
    The thread is a daemon, which lets Ctrl-C end a run whose system is stuck.
    """

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._waiting: deque[Callable[[], None]] = deque()
        self._open = True
        self.blocked = False
        threading.Thread(target=self._live, daemon=True, name="system").start()

    async def call(self, function: Callable[[], Any], *, on_loop: bool = False, alongside: bool = False) -> Any:
        """`on_loop` gives a plain function a running loop, and `alongside` gives it a new thread."""
        if on_loop or inspect.iscoroutinefunction(function):
            return await self._on_loop(function)
        result = await asyncio.wrap_future(self.submit(function, alongside=alongside))
        return await self._on_loop(lambda: result) if inspect.isawaitable(result) else result

    def submit(self, function: Callable[[], Any], *, alongside: bool = False) -> Future[Any]:
        future: Future[Any] = Future()
        job = partial(copy_context().run, _settle, future, function)
        if alongside:
            threading.Thread(target=job, daemon=True, name="system").start()
        else:
            self._waiting.append(job)
            self._loop.call_soon_threadsafe(self._loop.stop)
        return future

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._end)

    def _on_loop(self, function: Callable[[], Any]) -> Awaitable[Any]:
        return asyncio.wrap_future(asyncio.run_coroutine_threadsafe(_awaited(function), self._loop))

    def _end(self) -> None:
        self._open = False
        self._loop.stop()

    def _live(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop):
            while self._open:
                self._loop.run_forever()
                self.blocked = True
                while self._waiting:
                    self._waiting.popleft()()
                self.blocked = False


def _settle(future: Future[Any], function: Callable[[], Any]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(function())
        except BaseException as error:
            future.set_exception(_ordinary(error))


async def _awaited(function: Callable[[], Any]) -> Any:
    try:
        result = function()
        return await result if inspect.isawaitable(result) else result
    except SystemExit as error:
        raise _ordinary(error) from error


def _ordinary(error: BaseException) -> Exception:
    """A system's `sys.exit()` must not end the run, and no future can carry a `StopIteration`."""
    if isinstance(error, Exception) and not isinstance(error, StopIteration):
        return error
    return InputError(f"The system raised {error!r}.")
