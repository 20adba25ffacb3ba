"""The self model as a system that the harness can measure."""

from collections.abc import Iterable, Sequence

from benchmark.api import Answer, Context, Document, Question, Setup
from benchmark.models.interface import ModelError
from selfmodel_agent.knowledge.memory import Memory


class SelfModel:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._memory = Memory(setup.state, setup.embedder, setup.writer, setup.owner, setup.options)

    async def ingest(self, documents: Sequence[Document]) -> None:
        # The memory carries on through an outage, but a half-read one must not be scored.
        if failure := (await self._memory.ingest(documents)).failure:
            raise ModelError(failure)

    async def recall(self, question: Question, budget: int) -> Context:
        return await self._memory.recall(question, budget)

    async def answer(self, question: Question) -> Answer:
        return await self._memory.ask(question, self._setup.reader, self._setup.budget)

    def contents(self) -> Iterable[Context]:
        return self._memory.contents()

    async def close(self) -> None:
        self._memory.close()
