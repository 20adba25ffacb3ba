"""Starting a worker on this machine, and making sure that it ends."""

import asyncio
import os
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from benchmark.run.spread.line import Streams

_PROGRAM = "from benchmark.run.spread.worker import main; main()"
_SECONDS_TO_CLOSE = 10


@asynccontextmanager
async def worker_process(out: Path, threads: int) -> AsyncIterator[Streams]:
    """A new interpreter, so it runs the code that is on disk now, also under a Dask worker that is weeks old."""
    ours, theirs = socket.socketpair()
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "MEMGAUGE_THREADS": str(threads)}
    with ours:
        with theirs:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-c", _PROGRAM, str(theirs.fileno()), out),
                stdin=asyncio.subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                env=environment,
                start_new_session=True,  # Ctrl-C is for the coordinator, which then hangs up.
            )
        reader, writer = await asyncio.open_connection(sock=ours)
        try:
            yield reader, writer
        finally:
            writer.transport.abort()
            try:
                with suppress(TimeoutError):
                    await asyncio.wait_for(process.wait(), _SECONDS_TO_CLOSE)
            finally:
                if process.returncode is None:
                    process.kill()
                    await process.wait()
