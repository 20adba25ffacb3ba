"""The proxy's address for systems inside this process, which find it in the environment.

A process has one environment, and a client made at import is shared by all of a module's systems. So a request does
not say whose it is, and systems take turns: the line belongs to one proxy at a time, for any number of its calls.
"""

import asyncio
import socket
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web

from benchmark.models.environment import showing
from benchmark.sandbox.proxy.server import Call, Proxy, new_token, taking_calls, variables
from benchmark.sandbox.proxy.wire import refusal


@dataclass
class _Turn:
    proxy: Proxy
    loop: asyncio.AbstractEventLoop
    calls: int = 0
    over: Future[None] = field(default_factory=Future)


class Switchboard:
    """It listens on a thread of its own, so that a request out of turn is refused at once and never hangs."""

    def __init__(self) -> None:
        listener, token = socket.create_server(("127.0.0.1", 0)), new_token()
        self.address: tuple[str, int] = listener.getsockname()
        self.variables = variables(self.address[1], token)
        self._turn: _Turn | None = None
        self._lock = threading.Lock()
        threading.Thread(target=asyncio.run, args=[self._listen(listener, token)], daemon=True).start()

    @asynccontextmanager
    async def connected(self, proxy: Proxy) -> AsyncIterator[None]:
        while (turn := self._join(proxy)).proxy is not proxy:
            await asyncio.wrap_future(turn.over)
        try:
            with showing(self.variables):
                yield
        finally:
            with self._lock:
                turn.calls -= 1
                if not turn.calls:
                    self._turn = None
                    turn.over.set_result(None)

    def _join(self, proxy: Proxy) -> _Turn:
        with self._lock:
            if self._turn is None:
                self._turn = _Turn(proxy, asyncio.get_running_loop())
                self._turn.over.set_running_or_notify_cancel()  # One waiter that gives up must not cancel it for all.
            self._turn.calls += self._turn.proxy is proxy
            return self._turn

    async def _listen(self, listener: socket.socket, token: str) -> None:
        async with taking_calls(self._put_through, listener, token):
            await asyncio.Event().wait()

    async def _put_through(self, call: Call) -> web.Response:
        if (turn := self._turn) is None:
            return refusal(409, "memgauge serves models only while it is calling one of the system's methods.", "idle")
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(turn.proxy.reply(call), turn.loop))


_switchboards: list[Switchboard] = []
_starting = threading.Lock()


def switchboard() -> Switchboard:
    with _starting:
        if not _switchboards:
            _switchboards.append(Switchboard())
        return _switchboards[0]
