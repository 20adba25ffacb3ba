"""An HTTP server on a socket that is already listening."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import web

from benchmark.inputs import MB

MAX_REQUEST = 64 * MB

_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())  # A malformed request is its sender's problem, and is answered as such.


@asynccontextmanager
async def serving(
    handle: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]], listener: socket.socket, **options: Any
) -> AsyncIterator[None]:
    """Closes the socket at the end, and gives up the requests that are still in flight."""
    runner = web.ServerRunner(web.Server(handle, access_log=None, logger=_log, **options), shutdown_timeout=0.05)
    await runner.setup()
    await web.SockSite(runner, listener, backlog=1024).start()
    try:
        yield
    finally:
        await asyncio.shield(runner.cleanup())
