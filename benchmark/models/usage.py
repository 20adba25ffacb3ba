"""What model calls cost, and the meter that adds it up."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    embedding_tokens: int = 0
    seconds: float = 0.0
    dollars: float = 0.0
    uncounted_calls: int = 0
    """Calls whose tokens are unknown. While there are any, the token sums are lower bounds."""
    unpriced_calls: int = 0
    """Calls whose price is unknown. While there are any, `dollars` is a lower bound."""

    def __add__(self, other: Usage) -> Usage:
        return Usage(*(getattr(self, name) + getattr(other, name) for name in self.__slots__))

    @property
    def chat_tokens(self) -> int:
        return self.input_tokens + self.output_tokens


class Meter:
    def __init__(self) -> None:
        self.usage = Usage()

    def take(self) -> Usage:
        """The usage since the last `take`."""
        usage, self.usage = self.usage, Usage()
        return usage


_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)


@contextmanager
def metering() -> Iterator[Meter]:
    """Count the model calls made in this block, and in the tasks that it starts."""
    meter = Meter()
    token = _meter.set(meter)
    try:
        yield meter
    finally:
        _meter.reset(token)


def charge(usage: Usage) -> None:
    """Add to the innermost open meter. A cached reply is charged what it first cost."""
    if (meter := _meter.get()) is not None:
        meter.usage += usage
