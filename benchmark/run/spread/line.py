"""Calls in both directions between the coordinator and one worker, over a stream of bytes."""

import asyncio
import pickle
import struct
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import Any

import cloudpickle

from benchmark.models.usage import charge, metering

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]

_HEADER = struct.Struct("!?QQ")
"""Whether it is a reply, the call's number, and the length of the pickle that follows."""


class HungUpError(Exception):
    """The process at the other end is gone."""


class Line:
    def __init__(self, streams: Streams) -> None:
        self.closed = asyncio.Event()
        self._reader, self._writer = streams
        self._numbers = count()
        self._waiting: dict[int, asyncio.Future[bytes | None]] = {}

    async def call(self, method: str, *args: object) -> Any:
        """Await a method of the object that the other end serves. What it cost is charged to the caller's meter."""
        if self.closed.is_set():
            raise HungUpError
        number = next(self._numbers)
        self._send(False, number, cloudpickle.dumps((method, args)))
        self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            reply = await self._waiting[number]
        finally:
            del self._waiting[number]
        if reply is None:
            raise HungUpError
        result, error, usage = pickle.loads(reply)
        charge(usage)
        if error:
            raise error
        return result

    @asynccontextmanager
    async def serving(self, served: object) -> AsyncIterator[None]:
        """Answer the other end's calls. Unless the block is cancelled, those under way finish: they are paid for."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen(served, tasks))
            yield
            self._writer.close()

    async def _listen(self, served: object, tasks: asyncio.TaskGroup) -> None:
        try:
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                while True:
                    is_reply, number, size = _HEADER.unpack(await self._reader.readexactly(_HEADER.size))
                    message = await self._reader.readexactly(size)
                    if not is_reply:
                        tasks.create_task(self._answer(served, number, message))
                    elif (waiting := self._waiting.get(number)) and not waiting.done():
                        waiting.set_result(message)
        finally:
            self.closed.set()
            self._writer.close()
            for waiting in self._waiting.values():
                if not waiting.done():
                    waiting.set_result(None)

    async def _answer(self, served: object, number: int, message: bytes) -> None:
        with metering() as meter:
            try:
                method, args = pickle.loads(message)
                reply = cloudpickle.dumps((await getattr(served, method)(*args), None, meter.usage))
            except Exception as error:
                reply = cloudpickle.dumps((None, error, meter.usage))
        self._send(True, number, reply)

    def _send(self, is_reply: bool, number: int, message: bytes) -> None:
        if not self._writer.is_closing():
            self._writer.write(_HEADER.pack(is_reply, number, len(message)) + message)
