"""Takes each unit of work through its steps, and journals what comes of them."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from benchmark.api import Answer, InputError, Inspectable, Recalls, System
from benchmark.models.interface import StopRunError
from benchmark.models.pool import Models
from benchmark.models.usage import Usage, metering
from benchmark.run.asking import ask_all
from benchmark.run.concurrently import for_each
from benchmark.run.failures import Failures
from benchmark.run.folder import ERRORS
from benchmark.run.journal import Asked, Ingested, Journal
from benchmark.run.lifetime import fresh_system
from benchmark.run.plan import Plan, Step, Unit
from benchmark.run.progress import Progress
from benchmark.scoring.blame import held

_MOST_MEMORIES = 16
"""How many systems are alive at once. Each holds a corpus and its indexes."""


class Runner:
    def __init__(self, models: Models, journal: Journal, out: Path, at_once: int, progress: Progress) -> None:
        self.failures = Failures(out / ERRORS)
        self._models, self._journal, self._out = models, journal, out
        self._at_once, self._slots = at_once, asyncio.Semaphore(at_once)
        self._progress = progress

    async def run(self, plan: Plan) -> None:
        """Do whatever the journal lacks. A system's fault costs only its own answers; `StopRunError` ends it all."""
        for entry in plan.entries:
            keys = ((entry.entrant.identity, trial, id) for trial in range(plan.trials) for id in plan.survey.cases)
            done = sum(key in self._journal.asked for key in keys)
            self._progress.start(
                _label(entry.entrant.system, entry.entrant.model), plan.size // len(plan.entries), done
            )
        await for_each(plan.units(self._journal.asked), self._perform, min(self._at_once, _MOST_MEMORIES))

    async def _perform(self, unit: Unit) -> None:
        try:
            async with fresh_system(unit.entry, unit.corpus, unit.trial, self._models, self._out) as system:
                if unit.kind == "recall" and not isinstance(system, Recalls):
                    raise InputError(f"{unit.entry.entrant.system} has no `recall`, so only `run` can measure it.")
                for step in unit.steps:
                    await self._ingest(system, unit, step)
                    if step.cases:
                        await self._ask(system, unit, step)
        except StopRunError:
            raise
        except Exception as error:
            reason = self.failures.explain(error)
            for key in (_key(unit, case.id) for step in unit.steps for case in step.cases):
                if key not in self._journal.asked:
                    self.failures.reasons.setdefault(key, reason)

    async def _ingest(self, system: System, unit: Unit, step: Step) -> None:
        entrant = unit.entry.entrant
        self._progress.note(_label(entrant.system, entrant.model), f"ingesting {len(step.part.documents):,} documents")
        with metering() as meter:
            await system.ingest(step.part.documents)
        self._journal.record(
            Ingested(
                identity=entrant.identity,
                trial=unit.trial,
                corpus=unit.corpus.id,
                part=step.part.name,
                usage=meter.usage,
            )
        )

    async def _ask(self, system: System, unit: Unit, step: Step) -> None:
        entrant = unit.entry.entrant
        pieces = _contents(system) if unit.kind == "answers" else None

        def receive(position: int, outcome: Answer | Exception, usage: Usage) -> None:
            case = step.cases[position]
            if isinstance(outcome, StopRunError):
                raise outcome
            if isinstance(outcome, Exception):
                self.failures.reasons[_key(unit, case.id)] = self.failures.explain(outcome)
            else:
                holds = None if pieces is None else held(case, pieces, unit.corpus)
                self._journal.record(
                    Asked(
                        identity=entrant.identity, trial=unit.trial, id=case.id, answer=outcome, usage=usage, held=holds
                    )
                )
            self._progress.advance(_label(entrant.system, entrant.model))

        questions = [unit.corpus.question(case) for case in step.cases]
        await ask_all(system, unit, questions, self._slots, self._at_once, receive)


def _key(unit: Unit, id: str) -> tuple[str, int, str]:
    return unit.entry.entrant.identity, unit.trial, id


def _label(system: str, model: str) -> str:
    return f"{system} ({model.rpartition('/')[2] if model.startswith('local/') else model})"


def _contents(system: System) -> Mapping[str, Sequence[str]] | None:
    if not isinstance(system, Inspectable):
        return None
    pieces = defaultdict(list)
    for piece in system.contents():
        for source in piece.source_ids or ("",):
            pieces[source].append(piece.text)
    return dict(pieces)
