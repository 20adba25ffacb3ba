"""Building a system with a fresh memory, and closing it."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NoReturn, Protocol
from uuid import uuid4

from benchmark.api import Closes, InputError, Setup, System
from benchmark.models.interface import ChatModel, Embedder, Request
from benchmark.outputs import file_name
from benchmark.run.experiment import NO_MODEL
from benchmark.run.oracle import Oracle
from benchmark.run.plan import Unit
from benchmark.run.systems import Contender

STATE = "state"


class ModelSource(Protocol):
    def chat(self, spec: str, *, trial: int = 0) -> ChatModel: ...

    def embedder(self) -> Embedder: ...


class NoReader:
    """Stands where the reader would, in a run that has no chat model."""

    name = identity = NO_MODEL
    window = 0
    embedded = False

    def __init__(self, budget: int) -> None:
        self.budget = budget

    async def chat(self, request: Request) -> NoReturn:
        raise InputError("This system needs a chat model. Name one with --model.")

    async def structured(self, request: Request, shape: type) -> NoReturn:
        await self.chat(request)


def new_namespace() -> str:
    return f"memgauge_{uuid4().hex}"


@asynccontextmanager
async def fresh_system(contender: Contender, unit: Unit, models: ModelSource, out: Path) -> AsyncIterator[System]:
    """A resumed unit starts from an empty memory too. The reply cache makes its second ingest free."""
    entrant, corpus, trial = unit.entrant, unit.corpus, unit.trial
    state = out.resolve().joinpath(STATE, *map(file_name, (entrant.system, entrant.model, f"{corpus.id}.{trial}")))
    if state.exists():
        shutil.rmtree(state)
    state.mkdir(parents=True)
    system = contender.build(
        Setup(
            state=state,
            namespace=new_namespace(),
            budget=unit.budget,
            embedder=models.embedder(),
            reader=NoReader(unit.budget) if entrant.model == NO_MODEL else models.chat(entrant.model, trial=trial),
            writer=models.chat(entrant.ingest_model, trial=trial) if entrant.ingest_model else None,
            owner=corpus.owner,
            options=entrant.options,
        )
    )
    try:
        if isinstance(system, Oracle):
            system.reveal(corpus)
        yield system
    finally:
        if isinstance(system, Closes):
            await system.close()
