"""Takes a unit of work through its steps, in the coordinator or in a worker, and reports what comes of them."""

from collections import defaultdict
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from benchmark.api import Answer, InputError, Inspectable, Recalls, System
from benchmark.models.interface import StopRunError
from benchmark.models.usage import Usage, metering
from benchmark.run.asking import ask_all
from benchmark.run.failures import Failed, contained, explain
from benchmark.run.journal import Asked, Ingested
from benchmark.run.lifetime import ModelSource, fresh_system
from benchmark.run.plan import Step, Unit
from benchmark.run.systems import Contender
from benchmark.scoring.blame import held


@dataclass(frozen=True)
class Ingesting:
    identity: str
    documents: int


Event = Ingesting | Ingested | Asked | Failed


class Desk(Protocol):
    """What the whole run shares."""

    async def acquire(self) -> None:
        """Wait until one more question may be in flight."""

    async def release(self) -> None: ...

    async def report(self, event: Event) -> None: ...


@dataclass(frozen=True)
class Performer:
    contenders: Mapping[str, Contender]
    models: ModelSource
    out: Path
    at_once: int
    desk: Desk

    async def perform(self, unit: Unit) -> None:
        """A system's fault costs only its own answers. `StopRunError` ends it all."""
        try:
            with contained():
                await self._live(unit)
        except StopRunError:
            raise
        except Exception as error:
            ids = tuple(case.id for step in unit.steps for case in step.cases)
            await self.desk.report(Failed(unit.entrant.identity, unit.trial, ids, *explain(error)))

    async def _live(self, unit: Unit) -> None:
        name = unit.entrant.system
        async with fresh_system(self.contenders[name], unit, self.models, self.out) as system:
            if unit.kind == "recall" and not isinstance(system, Recalls):
                raise InputError(f"{name} has no `recall`, so only `run` can measure it.")
            for step in unit.steps:
                await self._ingest(system, unit, step)
                if step.cases:
                    await self._ask(system, unit, step)

    async def _ingest(self, system: System, unit: Unit, step: Step) -> None:
        identity, part = unit.entrant.identity, step.part
        await self.desk.report(Ingesting(identity, len(part.documents)))
        with metering() as meter:
            await system.ingest(part.documents)
        await self.desk.report(
            Ingested(identity=identity, trial=unit.trial, corpus=unit.corpus.id, part=part.name, usage=meter.usage)
        )

    async def _ask(self, system: System, unit: Unit, step: Step) -> None:
        identity = unit.entrant.identity
        pieces = _contents(system) if unit.kind == "answers" else None

        async def receive(position: int, outcome: Answer | Exception, usage: Usage) -> None:
            case = step.cases[position]
            if isinstance(outcome, StopRunError):
                raise outcome
            if isinstance(outcome, Exception):
                await self.desk.report(Failed(identity, unit.trial, (case.id,), *explain(outcome)))
            else:
                holds = None if pieces is None else held(case, pieces, unit.corpus)
                await self.desk.report(
                    Asked(identity=identity, trial=unit.trial, id=case.id, answer=outcome, usage=usage, held=holds)
                )

        questions = [unit.corpus.question(case) for case in step.cases]
        await ask_all(system, unit, questions, self._slot, self.at_once, receive)

    @asynccontextmanager
    async def _slot(self) -> AsyncIterator[None]:
        await self.desk.acquire()
        try:
            yield
        finally:
            await self.desk.release()


def _contents(system: System) -> Mapping[str, Sequence[str]] | None:
    if not isinstance(system, Inspectable):
        return None
    pieces = defaultdict(list)
    for piece in system.contents():
        for source in piece.source_ids or ("",):
            pieces[source].append(piece.text)
    return dict(pieces)
