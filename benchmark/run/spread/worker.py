"""The worker process. It is the same program on this machine and on a cluster."""

import asyncio
import os
import socket
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from benchmark.api import InputError
from benchmark.models.pool import Models
from benchmark.run.performer import Event, Performer
from benchmark.run.plan import Unit, find_contenders
from benchmark.run.spread.lent import Cards, LentEmbedder, LentModels
from benchmark.run.spread.line import Line
from benchmark.run.systems import Boundary


@dataclass(frozen=True)
class Briefing:
    """All that a worker is told of the run, besides its units. It holds no key."""

    version: str
    sources: Mapping[str, str]
    """The hash of each system's code, by its spec."""
    config: Mapping[str, Any]
    boundary: Boundary
    cards: Cards
    embedder: str | None
    """The name of the coordinator's embedder, if the worker is to use that. A machine needs only one."""
    at_once: int


class _Worker:
    def __init__(self, line: Line, out: Path) -> None:
        self._line, self._out = line, out

    async def begin(self, briefing: Briefing) -> None:
        if briefing.version != version("memgauge"):
            raise InputError(f"It has memgauge {version('memgauge')}, and this command is {briefing.version}.")
        contenders = find_contenders(briefing.sources, briefing.config, briefing.boundary)
        if changed := [one.spec for one in contenders.values() if one.source != briefing.sources[one.spec]]:
            raise InputError(f"Its code or libraries for {changed[0]} differ from those that the run began with.")
        embedder = LentEmbedder(briefing.embedder, self._line) if briefing.embedder else Models(config={}).embedder()
        models = LentModels(briefing.cards, embedder, self._line)
        self._performer = Performer(contenders, models, self._out, briefing.at_once, _Desk(self._line))

    async def perform(self, unit: Unit) -> None:
        await self._performer.perform(unit)


@dataclass(frozen=True)
class _Desk:
    line: Line

    async def acquire(self) -> None:
        await self.line.call("acquire")

    async def release(self) -> None:
        await self.line.call("release")

    async def report(self, event: Event) -> None:
        await self.line.call("report", event)


async def _serve(connection: socket.socket, out: Path) -> None:
    line = Line(await asyncio.open_connection(sock=connection))
    async with line.serving(_Worker(line, out)):
        await line.closed.wait()
        raise asyncio.CancelledError  # Nobody waits for what is under way, and its systems must be closed.


def _end_with_parent() -> None:
    """Standard input closes when the parent dies. A resumed run must not find this process still writing."""
    os.read(0, 1)
    os._exit(1)


def main() -> None:
    connection = socket.socket(fileno=int(sys.argv[1]))
    connection.set_inheritable(False)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(asyncio.CancelledError):
        asyncio.run(_serve(connection, Path(sys.argv[2])))
