"""Has the units of work done, in this process or by workers."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from benchmark.models.pool import Models
from benchmark.models.threads import thread_count
from benchmark.run.concurrently import for_each
from benchmark.run.desk import RunDesk
from benchmark.run.experiment import Experiment
from benchmark.run.performer import Performer
from benchmark.run.plan import Plan, Unit

if TYPE_CHECKING:
    from benchmark.run.spread.crew import Start

WORTH_SPREADING = 2_000_000
"""The characters to ingest, over all units. With fewer, starting processes takes longer than it saves."""
_MOST_MEMORIES = 16
"""How many systems are alive at once, unless there are more workers. Each holds a corpus and its indexes."""
_SHIFTS = 3
_DIED = "its worker process died each time: the system may have crashed, or run out of memory"


@dataclass(frozen=True)
class Runner:
    plan: Plan
    experiment: Experiment
    models: Models
    desk: RunDesk
    out: Path

    async def run(self) -> None:
        """Do whatever the journal lacks."""
        if not (sizes := [size for corpus in self.plan.sizes(self.desk) for size in corpus]):
            return
        if self.experiment.cluster:
            from benchmark.run.spread.cluster import connect

            async with connect(self.experiment.cluster) as cluster:
                threads = await cluster.threads()
                await self._spread(
                    cluster.worker, min(self.experiment.processes or threads, threads), lend_embedder=False
                )
        elif (processes := self.experiment.processes or self._worthwhile_processes(sizes)) > 1:
            from benchmark.run.spread.process import worker_process

            start = partial(worker_process, self.out, max(1, thread_count() // processes))
            await self._spread(start, processes, lend_embedder=True)
        else:
            performer = Performer(self.plan.contenders, self.models, self.out, self.experiment.at_once, self.desk)
            await for_each(self.plan.units(self.desk), performer.perform, self._memories)

    @property
    def _memories(self) -> int:
        return min(self.experiment.at_once, _MOST_MEMORIES)

    def _worthwhile_processes(self, sizes: Sequence[int]) -> int:
        busy = any(self.models.chat(spec).embedded for spec in self.plan.specs)
        # A class from a script or a notebook cannot be imported by another process.
        unnamed = any(getattr(one.build, "__module__", "") == "__main__" for one in self.plan.contenders.values())
        if busy or unnamed or os.name != "posix" or len(sizes) <= 2 or sum(sizes) < WORTH_SPREADING:
            return 1
        return min(thread_count(), self._memories)

    async def _spread(self, start: Start, most: int, *, lend_embedder: bool) -> None:
        from benchmark.run.spread.crew import Shift
        from benchmark.run.spread.worker import Briefing

        models = {spec: self.models.chat(spec) for spec in self.plan.specs}
        briefing = Briefing(
            version=version("memgauge"),
            sources={contender.spec: contender.source for contender in self.plan.contenders.values()},
            config={"systems": self.experiment.config.get("systems", {})},
            boundary=self.plan.boundary,
            # A URL's query can hold a key.
            cards={spec: (m.config.model_copy(update={"base_url": None}), m.identity) for spec, m in models.items()},
            embedder=self.models.embedder().name if lend_embedder else None,
            at_once=self.experiment.at_once,
        )
        for number in range(_SHIFTS):
            if not (corpora := self.plan.sizes(self.desk)):
                return
            units = sum(map(len, corpora))
            workers = min(most, units)
            # After a death each unit has a worker to itself, so that one which crashes takes no other with it.
            each = 1 if number else ceil(min(units, self._memories) / workers)
            lots = self._lots(whole_corpora=not number and len(corpora) >= 2 * workers)
            shift = Shift(start, briefing, self.desk, self.models, lots, each)
            await shift.work(workers)
            if not shift.deaths:
                return
            self.desk.progress.say("A worker died. The answers that it gave are kept.")
        for place in self.plan.places():
            if place not in self.desk:
                self.desk.failures.reasons[place] = _DIED

    def _lots(self, *, whole_corpora: bool) -> Iterator[Sequence[Unit]]:
        """Where there are corpora enough, each goes to one worker, whose machine then embeds it once."""
        return self.plan.by_corpus(self.desk) if whole_corpora else ([unit] for unit in self.plan.units(self.desk))
