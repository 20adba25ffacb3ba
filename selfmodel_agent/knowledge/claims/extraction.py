"""Having a model read what it has not read yet. Each batch is saved as it returns, so no failure loses work."""

import asyncio
from collections.abc import Callable, Iterator

from benchmark.models.interface import ChatModel, MalformedReplyError, ModelError, PendingError, TooLongError
from selfmodel_agent.evidence.store import Evidence
from selfmodel_agent.knowledge.claims.reading import Reading
from selfmodel_agent.knowledge.claims.skimming import Skimming
from selfmodel_agent.knowledge.claims.store import ClaimStore, Piece

WORKERS = 32
"""Bounds the batches held in memory. The model has its own limit on calls in flight."""
ROUNDS = 2
"""The halves of a batch that got a bad reply are tried at once. What fails again waits for the next ingest."""


class Extraction:
    """One pass over the unread messages."""

    def __init__(self, evidence: Evidence, store: ClaimStore, model: ChatModel) -> None:
        self._evidence, self._store, self._model = evidence, store, model
        self._reader = Skimming(model) if model.embedded else Reading(model)
        self._pending: PendingError | None = None
        self.claims = 0
        self.failure = ""
        """Why a call got no reply, if one did not."""

    async def run(self, progress: Callable[[str], object]) -> None:
        """Raises `PendingError` only after every request has been made, so that one batch file holds them all."""
        depth, store = self._reader.depth, self._store
        if (start := store.planned_up_to(depth)) < (end := self._evidence.cursor):
            store.plan(depth, self._reader.plan(self._evidence.since(start)), end)
        tried: set[int] = set()
        for _ in range(ROUNDS):
            batches = {batch: pieces for batch, pieces in store.waiting(depth).items() if batch not in tried}
            tried.update(batches)
            await self._read_all(self._announced(batches, progress))
        if self._pending:
            raise self._pending

    def _announced(
        self, batches: dict[int, list[Piece]], progress: Callable[[str], object]
    ) -> Iterator[tuple[int, list[Piece]]]:
        for number, batch in enumerate(batches.items(), 1):
            progress(f"The model is reading: request {number:,} of {len(batches):,}")
            yield batch

    async def _read_all(self, queue: Iterator[tuple[int, list[Piece]]]) -> None:
        async def work() -> None:
            for batch, pieces in queue:
                await self._read(batch, pieces)

        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(1 if self._model.embedded else WORKERS):
                    group.create_task(work())
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None

    async def _read(self, batch: int, pieces: list[Piece]) -> None:
        entries = self._evidence.get(seq for seq, _ in pieces)
        remembered = [piece for piece in pieces if piece[0] in entries]
        try:
            claims = await self._reader.read(remembered, entries) if remembered else []
        except PendingError as pending:
            self._pending = pending
        except MalformedReplyError, TooLongError:
            if self._model.embedded:  # It would say the same again, and the sentence is already kept as a remark.
                self._store.finish(batch, [], self._model.name)
            else:
                self._store.halve(batch)
        except ModelError as error:
            self.failure = str(error) or type(error).__name__
        else:
            self.claims += self._store.finish(batch, claims, self._model.name)
