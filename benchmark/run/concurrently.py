"""Working through many items, a bounded number at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable


async def for_each[Item](items: Iterable[Item], work: Callable[[Item], Awaitable[None]], at_once: int) -> None:
    """Items are drawn only as they are needed.

    After an error no more are started, and those under way finish before it is raised: they are being paid for.
    """
    remaining = iter(items)
    errors: list[Exception] = []

    async def worker() -> None:
        try:
            while not errors and (item := next(remaining, None)) is not None:
                await work(item)
                await asyncio.sleep(0)  # Work that never waits must not keep Ctrl-C waiting.
        except Exception as error:
            errors.append(error)

    async with asyncio.TaskGroup() as group:
        for _ in range(at_once):
            group.create_task(worker())
    if errors:
        raise errors[0]
