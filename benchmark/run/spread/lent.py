"""The coordinator's models, as a system in a worker sees them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Concatenate, cast

from benchmark.models.completion import Backend
from benchmark.models.config import ModelConfig
from benchmark.models.interface import Embedder
from benchmark.models.model import Model, Shared
from benchmark.run.spread.line import Line

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Cards = Mapping[str, tuple[ModelConfig, str]]
"""Each chat model's settings and identity, by its name."""


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class _LentModel(Model):
    backend: Backend = field(init=False)
    shared: Shared = field(init=False)
    line: Line
    given_identity: str

    @property
    def identity(self) -> str:
        return self.given_identity

    async def centrally[**Given, Result](
        self, work: Callable[Concatenate[Model, Given], Awaitable[Result]], /, *args: Given.args, **named: Given.kwargs
    ) -> Result:
        return cast(Result, await self.line.call("with_model", self.name, self.trial, work, args, named))


@dataclass(frozen=True)
class LentEmbedder:
    name: str
    line: Line

    async def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return cast("NDArray[np.float32]", await self.line.call("embed", list(texts)))


class LentModels:
    def __init__(self, cards: Cards, embedder: Embedder, line: Line) -> None:
        self._cards, self._embedder, self._line = cards, embedder, line

    def chat(self, spec: str, *, trial: int = 0) -> Model:
        config, identity = self._cards[spec]
        return _LentModel(spec, config, trial, self._line, identity)

    def embedder(self) -> Embedder:
        return self._embedder
