"""A program in any language as a system, by the mnemo adapter protocol."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Sequence
from dataclasses import astuple
from pathlib import Path

from benchmark.api import Answer, Context, Document, InputError, Question, Setup
from benchmark.models.interface import PendingError, StopRunError
from benchmark.models.usage import Usage, charge
from benchmark.run.outside.command import Ending, Row, Supervisor
from benchmark.run.outside.manifest import fill
from benchmark.run.outside.program import Program
from benchmark.run.outside.release import Released
from benchmark.run.outside.rows import outcome, question_rows
from benchmark.sandbox.launch import Command
from benchmark.sandbox.proxy.server import UNSEEN, Proxy

LOG = "adapter.log"
_PATIENCE = 12
"""How many questions in a row may fail when asked alone, before the program is given up."""
_COST_OF_A_STALL = 4

log = logging.getLogger(__name__)

Outcome = tuple[int, Answer | Exception]


class AdapterSystem:
    def __init__(self, program: Program, setup: Setup) -> None:
        self._program, self._setup = program, setup
        self._corpus = Released(setup.state / "corpus", setup.owner)
        self._state = setup.state / "state"
        self._state.mkdir()
        self._policy = program.policy(self._corpus.folder, self._state)
        self._to_recall: dict[int, list[tuple[Question, asyncio.Future[Answer | Exception]]]] = {}
        self._recalling = asyncio.Lock()
        self.strays = 0
        """Lines of standard output that were ignored."""
        self.teardown_fault: Exception | None = None
        if program.manifest.recall:
            self.recall = self._recall

    async def ingest(self, documents: Sequence[Document]) -> None:
        part = await asyncio.to_thread(self._corpus.add, documents)
        self._policy = self._program.policy(self._corpus.folder, self._state)
        proxy = Proxy(self._setup.writer, self._setup.embedder)
        ending = await self._run("ingest", proxy, corpus=part)
        charge(proxy.meter.take() + (UNSEEN if self._unseen("ingest", proxy, ending) else Usage()))
        if ending.fault:
            raise ending.fault

    async def answer(self, question: Question) -> Answer:
        ((_, result),) = [found async for found in self.answer_all([question])]
        if isinstance(result, Exception):
            raise result
        return result

    def answer_all(self, questions: Sequence[Question]) -> AsyncIterator[Outcome]:
        return self._ask("answer", questions, self._setup.budget)

    async def close(self) -> None:
        if self._program.manifest.teardown:
            self.teardown_fault = (await self._run("teardown", Proxy(None, self._setup.embedder))).fault
            if self.teardown_fault:  # Raising it would hide whatever ended the run.
                log.warning("%s", self.teardown_fault)

    async def _recall(self, question: Question, budget: int) -> Context:
        """The questions that are waiting share one start of the program."""
        mine: asyncio.Future[Answer | Exception] = asyncio.get_running_loop().create_future()
        self._to_recall.setdefault(budget, []).append((question, mine))
        async with self._recalling:
            if not mine.done():
                waiting = self._to_recall.pop(budget, [(question, mine)])
                async for position, found in self._ask("recall", [asked for asked, _ in waiting], budget):
                    waiting[position][1].set_result(found)
        if isinstance(result := mine.result(), Exception):
            raise result
        return Context(result.text, result.source_ids)

    async def _ask(self, phase: str, questions: Sequence[Question], budget: int) -> AsyncIterator[Outcome]:
        """All go to one process. If it fails, what it left is asked again in smaller lots, to find the cause."""
        rows = question_rows(questions, budget)
        positions = {row["id"]: position for position, row in enumerate(rows)}
        proxy, field = Proxy(self._setup.reader, self._setup.embedder), "answer" if phase == "answer" else "context"
        # In the order of their ids, since a suite lists its questions by type.
        lots, patience = [sorted(rows, key=lambda row: row["id"])], _PATIENCE
        while lots:
            lot = lots.pop()
            ending = await self._run(phase, proxy, questions=lot)
            left = [row for row in lot if row["id"] not in ending.rows] if ending.fault and len(lot) > 1 else []
            settled = {row["id"] for row in lot} - {row["id"] for row in left}
            results = {positions[id]: outcome(ending, id, self._label(phase), field) for id in sorted(settled)}
            answered = sum(isinstance(result, Answer) for result in results.values())
            shares = _shares(proxy.meter.take(), answered) if answered else []
            for position, result in results.items():
                if isinstance(result, Answer):
                    charge(shares.pop() + (UNSEEN if self._unseen(phase, proxy, ending) else Usage()))
                yield position, result
            if isinstance(ending.fault, StopRunError):
                raise ending.fault
            patience = _PATIENCE if ending.rows else patience - _cost(ending) * (len(lot) == 1)
            middle = len(left) // 2 + 1
            lots += filter(None, (left[middle:], left[1:middle], left[:1]))
            while patience <= 0 and lots:
                reason = InputError(f"Not asked, after failures on one question after another. {ending.fault}")
                for row in lots.pop():
                    yield positions[row["id"]], reason

    async def _run(
        self, phase: str, proxy: Proxy, *, corpus: Path | None = None, questions: Sequence[Row] = ()
    ) -> Ending:
        program, setup = self._program, self._setup
        places = {"corpus": str(corpus or self._corpus.folder), "state": str(self._state), "namespace": setup.namespace}
        env = {
            "PYTHONUNBUFFERED": "1",
            **({"HOME": "/tmp"} if program.confined else {}),
            **{name: fill(value, places) for name, value in program.manifest.env.items()},
            "MEMGAUGE_NAMESPACE": setup.namespace,
            "MEMGAUGE_OPTIONS": json.dumps(dict(setup.options), default=str),
        }
        argv = [fill(word, places) for word in getattr(program.manifest, phase)]
        supervisor = Supervisor(self._label(phase), program.timeout, setup.state / LOG)
        ending = await supervisor.run(Command(argv, program.folder, env, self._policy), proxy, questions)
        self.strays += ending.strays
        return ending

    def _label(self, phase: str) -> str:
        return f"The `{phase}` command of {self._program.manifest.name}"

    def _unseen(self, phase: str, proxy: Proxy, ending: Ending) -> bool:
        """With no call seen, zero is believed only if the adapter says so, or of an ingest that had no way out."""
        accounting = self._program.manifest.accounting
        doubtful = phase == "answer" or not self._program.confined
        silent = not proxy.calls and doubtful and not accounting
        return accounting == "local" or ending.may_have_called_a_model or silent


def _cost(ending: Ending) -> int:
    """A request that waits in a batch file is no failure of the program's."""
    if ending.fault is None or isinstance(ending.fault, PendingError):
        return 0
    return _COST_OF_A_STALL if ending.stalled else 1


def _shares(usage: Usage, count: int) -> list[Usage]:
    """Equal parts that add up exactly. The proxy cannot tell which question a request was for."""
    return [
        Usage(*((total + n) // count if isinstance(total, int) else total / count for total in astuple(usage)))
        for n in range(count)
    ]
