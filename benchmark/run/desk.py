"""Where every answer of a run arrives, whichever process gave it."""

import asyncio

from benchmark.run.failures import Failed, Failures
from benchmark.run.journal import Asked, Journal
from benchmark.run.performer import Event, Ingesting
from benchmark.run.plan import Plan
from benchmark.run.progress import Progress


class RunDesk:
    def __init__(self, plan: Plan, journal: Journal, failures: Failures, progress: Progress, at_once: int) -> None:
        self.failures, self.progress = failures, progress
        self._journal = journal
        self._slots = asyncio.Semaphore(at_once)
        self._labels = {entrant.identity: _label(entrant.system, entrant.model) for entrant in plan.entrants}
        for identity, label in self._labels.items():
            done = sum(place[0] == identity and place in self for place in plan.places())
            progress.start(label, plan.size // len(plan.entrants), done)

    def __contains__(self, place: object) -> bool:
        """Whether this question is settled: answered, or failed since the command began."""
        return place in self._journal.asked or place in self.failures.reasons

    async def acquire(self) -> None:
        await self._slots.acquire()

    async def release(self) -> None:
        self._slots.release()

    async def report(self, event: Event) -> None:
        label = self._labels[event.identity]
        if isinstance(event, Ingesting):
            self.progress.note(label, f"ingesting {event.documents:,} documents")
        elif isinstance(event, Failed):
            reason = self.failures.noted(event)
            for place in ((event.identity, event.trial, id) for id in event.ids):
                if place not in self:
                    self.failures.reasons[place] = reason
                    self.progress.advance(label)
        else:
            self._journal.record(event)
            if isinstance(event, Asked):
                self.progress.advance(label)


def _label(system: str, model: str) -> str:
    return f"{system} ({model.rpartition('/')[2] if model.startswith('local/') else model})"
