"""How many requests one endpoint gets at once, and how often."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_GROWTH_PER_SUCCESS = 0.25


class Limiter:
    """Halves the requests in flight when the server pushes back, and raises them again as calls succeed."""

    def __init__(self, concurrency: int, requests_per_minute: float | None = None) -> None:
        self.allowed = float(concurrency)
        self._most = concurrency
        self._gap = 60 / requests_per_minute if requests_per_minute else 0.0
        self._in_flight = 0
        self._queue: deque[asyncio.Future[None]] = deque()
        self._next_start = 0.0
        self._last_halved = 0.0

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        self._queue.append(turn)
        self._admit()
        try:
            await turn
            yield
        finally:
            if turn.done() and not turn.cancelled():
                self._in_flight -= 1
            self._admit()

    def book_start(self) -> float:
        """The seconds that the next request must wait to keep to the rate."""
        now = time.monotonic()
        start = max(now, self._next_start)
        self._next_start = start + self._gap
        return start - now

    def succeeded(self) -> None:
        self.allowed = min(self._most, self.allowed + _GROWTH_PER_SUCCESS)

    def throttled(self, sent_at: float) -> None:
        # Requests that left before the last halving say nothing about the new level.
        if sent_at >= self._last_halved:
            self.allowed = max(1.0, min(self.allowed, self._in_flight) / 2)
            self._last_halved = time.monotonic()

    def _admit(self) -> None:
        while self._queue and self._in_flight < int(self.allowed):
            if not (turn := self._queue.popleft()).cancelled():
                self._in_flight += 1
                turn.set_result(None)
