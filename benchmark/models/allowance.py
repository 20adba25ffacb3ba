"""Whether one more call may go out: nothing has stopped the run, and the spending cap leaves room."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NoReturn

from benchmark.models.interface import StopRunError


class Allowance:
    def __init__(self, max_spend: float | None) -> None:
        self.max_spend = max_spend
        self.spent = 0.0
        self._reserved: list[float] = []
        self._settled = asyncio.Event()
        self._stopped = asyncio.Event()
        self._reason = ""

    def stop(self, reason: str) -> NoReturn:
        """Every later call fails with the first reason given, so that the user sees one message."""
        self._reason = self._reason or reason
        self._stopped.set()
        raise StopRunError(self._reason) from None

    def check(self) -> None:
        if self._reason:
            raise StopRunError(self._reason)

    async def pause(self, seconds: float) -> None:
        """Sleep, but not past a stop."""
        if seconds > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopped.wait(), seconds)
        self.check()

    @asynccontextmanager
    async def reserve(self, dollars: float) -> AsyncIterator[None]:
        """Hold the most that a call can cost while it is in flight. The cap is then passed by one call at most."""
        while dollars and self.max_spend is not None and self.spent + sum(self._reserved) >= self.max_spend:
            if not self._reserved:
                self.stop(
                    f"The spending cap of ${self.max_spend:g} is reached: ${self.spent:.4f} spent. "
                    "Run the command again to go on; the replies so far are kept, and cost nothing more."
                )
            self._settled.clear()
            await self._settled.wait()
        self.check()
        self._reserved.append(dollars)
        try:
            yield
        finally:
            self._reserved.remove(dollars)
            self._settled.set()
