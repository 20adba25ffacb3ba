"""The memory's search: from a question to a bounded context of the sources' own words."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from benchmark.api import Context, Question
from benchmark.models.interface import Embedder
from benchmark.search.packing import pack
from benchmark.search.ranking import best, fuse
from benchmark.search.words import terms
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.knowledge.identity.directory import Directory
from selfmodel_agent.knowledge.recall.columns import Columns
from selfmodel_agent.knowledge.recall.index import PassageIndex

_NOTES_SHARE = 0.25


class Recall:
    def __init__(
        self, db: sqlite3.Connection, embedder: Embedder, directory: Directory, options: Mapping[str, Any] | None = None
    ) -> None:
        self._index, self._directory = PassageIndex(db, embedder), directory

    def add(self, entries: Iterable[Entry]) -> None:
        self._index.add(entries)

    def add_keys(self, seq: int, text: str) -> None:
        self._index.add_keys(seq, text)

    async def embed(self, limit: int | None = None) -> int:
        return await self._index.embed(limit)

    def remove(self, source_ids: Iterable[str]) -> None:
        self._index.remove(source_ids)

    async def context(self, question: Question, budget: int, notes: Sequence[Context] = ()) -> Context:
        columns = Columns(self._index.db)
        (vector,) = await self._index.embedder.embed([question.text])
        searches = self._index.words.scores(terms(question.text)), self._index.vectors.scores(vector, columns.size)
        rows = fuse(best(scores, 200) for scores in searches)
        passages = self._index.passages(rows)
        kept, room = [], int(budget * _NOTES_SHARE)
        for note in notes:
            if len(note.text) + 2 <= room:
                kept.append(note)
                room -= len(note.text) + 2
        kept.append(pack((passages[row] for row in rows), budget - sum(len(note.text) + 2 for note in kept)))
        sources = dict.fromkeys(source for part in kept for source in part.source_ids)
        return Context("\n\n".join(part.text for part in kept if part.text), tuple(sources))
