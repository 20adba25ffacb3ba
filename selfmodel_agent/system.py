"""The self model as a system that the harness can measure."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Literal

from benchmark.api import Answer, Context, Document, Obligation, Question, Setup, Tier
from benchmark.models.interface import ModelError
from selfmodel_agent.execution.chief import Chief
from selfmodel_agent.knowledge.memory import Memory
from selfmodel_agent.knowledge.recall.layers import Layers


class SelfModel:
    options_schema = Layers

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._memory = Memory(setup.state, setup.embedder, setup.writer, setup.owner, setup.options)
        self._only_ranks = False

    async def ingest(self, documents: Sequence[Document]) -> None:
        # The memory carries on through an outage, but a half-read one must not be scored.
        if failure := (await self._memory.ingest(documents, claims=not self._only_ranks)).failure:
            raise ModelError(failure)

    async def recall(self, question: Question, budget: int) -> Context:
        return await self._memory.recall(question, budget)

    async def answer(self, question: Question) -> Answer:
        return await self._memory.ask(question, self._setup.reader, self._setup.budget)

    def contents(self) -> Iterable[Context]:
        return self._memory.contents()

    async def prioritise(self, priorities: Sequence[str]) -> None:
        self._only_ranks = True
        for priority in priorities:
            self._memory.priorities.state(priority)

    async def agenda(self, now: datetime) -> Sequence[Obligation]:
        """Intake runs here and not in `ingest`, so a run that only asks questions pays nothing for it."""
        with Chief(self._setup.state) as chief:
            if failure := (await chief.catch_up(self._memory, self._setup.writer, lookback_days=0)).failure:
                raise ModelError(failure)
            return [
                Obligation(str(one.item.id), one.item.title, one.tier, chief.ledger.source_ids(one.item.id))
                for one in chief.today(now.date())
            ]

    async def correct(self, obligation_id: str, decision: Tier | Literal["ignored"]) -> None:
        with Chief(self._setup.state) as chief:
            chief.correct(int(obligation_id), decision)

    async def close(self) -> None:
        self._memory.close()
