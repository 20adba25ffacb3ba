"""Workers on a Dask cluster. A task starts the worker process, and carries its bytes through the scheduler.

So a worker needs no route to the coordinator, no port is opened, and Dask's TLS settings cover everything.
"""

import asyncio
import logging
import socket
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from benchmark.api import InputError
from benchmark.extras import needs_extra
from benchmark.models.interface import StopRunError
from benchmark.run.spread.line import Streams
from benchmark.run.spread.process import worker_process

with needs_extra("cluster", "--cluster"):
    import distributed

_dask: Any = distributed  # Its annotations describe the blocking client, and this is the asynchronous one.

_SECONDS_TO_CONNECT = 10
_SECONDS_WITHOUT_WORKERS = 60
_POLL = 0.5
_CHUNK = 1 << 20


class Cluster:
    def __init__(self, address: str, client: Any) -> None:
        self._address, self._client = address, client

    async def threads(self) -> int:
        """How many tasks the cluster runs at once. It waits a while for a first worker."""
        deadline = time.monotonic() + _SECONDS_WITHOUT_WORKERS
        while not (threads := sum((await self._client.nthreads()).values())):
            if time.monotonic() > deadline:
                raise StopRunError(f"The cluster at {self._address} has no workers. The same command resumes.")
            await asyncio.sleep(_POLL)
        return int(threads)

    @asynccontextmanager
    async def worker(self) -> AsyncIterator[Streams]:
        key = f"memgauge-{uuid4().hex}"
        async with _queues(key, self._client) as (up, down):
            task = self._client.submit(_carry, key, key=key)
            try:
                place = await self._started(task, up)
                ours, theirs = [await asyncio.open_connection(sock=end) for end in socket.socketpair()]
                carrying = asyncio.create_task(_bridge(theirs, up, down, place, _running(self._client, key, place)))
                try:
                    yield ours
                finally:
                    ours[1].close()
                    await carrying
            finally:
                task.release()

    async def _started(self, task: Any, up: Any) -> str:
        """The address of the Dask worker that took the task."""
        while True:
            with suppress(TimeoutError):
                return str((await up.get(timeout=_POLL))[0])
            if task.done():
                cause = await task.exception() if task.status == "error" else task.status
                raise StopRunError(f"The cluster cannot start a worker ({cause}). Is memgauge installed there?")
            await self.threads()


@asynccontextmanager
async def connect(address: str) -> AsyncIterator[Cluster]:
    # Dask logs a traceback for each attempt to reach a dead scheduler, where one message says it all.
    with _dask.utils.silence_logging_cmgr(logging.CRITICAL):
        async with _client(address) as client:
            yield Cluster(address, client)


@asynccontextmanager
async def _client(address: str) -> AsyncIterator[Any]:
    try:
        client = await _dask.Client(address, asynchronous=True, set_as_default=False, timeout=_SECONDS_TO_CONNECT)
    except (OSError, ValueError, TypeError) as error:
        raise StopRunError(f"No Dask scheduler answers at {address} ({error}).") from error
    try:
        yield client
    except InputError:
        raise
    except Exception as error:
        if client.status == "running" and not isinstance(error, OSError):
            raise
        raise StopRunError(f"The scheduler at {address} is gone. The same command resumes.") from error
    finally:
        await client.close()


async def _carry(key: str) -> None:
    """The Dask task."""
    host = _dask.get_worker()
    client = await _dask.get_client()
    with TemporaryDirectory(dir=host.local_directory) as out:
        async with _queues(key, client) as (up, down), worker_process(Path(out), threads=1) as streams:
            await up.put((host.address, b""))
            await _bridge(streams, down, up, host.address, _running(client, key, host.address))


@asynccontextmanager
async def _queues(key: str, client: Any) -> AsyncIterator[list[Any]]:
    queues = [_dask.Queue(f"{key}-{direction}", client) for direction in ("up", "down")]
    try:
        # Awaiting a queue itself would register it a second time, and the scheduler would then keep it for ever.
        await asyncio.gather(*(queue._started for queue in queues))
        yield queues
    finally:
        for queue in queues:
            queue.close()


def _running(client: Any, key: str, place: str) -> Callable[[], Awaitable[bool]]:
    """The scheduler takes a task off its worker when either that worker or the coordinator dies."""

    async def running() -> bool:
        return key in (await client.processing()).get(place, ())

    return running


async def _bridge(
    streams: Streams, inbox: Any, outbox: Any, place: str, running: Callable[[], Awaitable[bool]]
) -> None:
    """Copy bytes both ways until either end is gone. An empty chunk says that the stream has ended."""
    reader, writer = streams

    async def send() -> None:
        while chunk := await reader.read(_CHUNK):
            await outbox.put((place, chunk))
        await outbox.put((place, b""))

    async def receive() -> None:
        while True:
            try:
                sender, chunk = await inbox.get(timeout=_POLL)
            except TimeoutError:
                if await running():
                    continue
                return
            # Dask runs a dead worker's task again elsewhere, and that one knows nothing of this stream.
            if sender != place or not chunk:
                return
            writer.write(chunk)

    tasks = [asyncio.create_task(copy()) for copy in (send, receive)]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        writer.close()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
