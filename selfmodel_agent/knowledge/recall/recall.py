"""The memory's search: from a question to a bounded context of the sources' own words."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from benchmark.api import Context, Question
from benchmark.models.interface import Embedder
from benchmark.search.options import read_options
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.knowledge.identity.directory import Directory
from selfmodel_agent.knowledge.recall.choosing import choose, latest_word
from selfmodel_agent.knowledge.recall.index import PassageIndex
from selfmodel_agent.knowledge.recall.layers import Layers
from selfmodel_agent.knowledge.recall.layout import SMALL_BUDGET, lay_out
from selfmodel_agent.knowledge.recall.query import read_plainly, read_query
from selfmodel_agent.knowledge.recall.ranking import Ranker

_NOTES_SHARE = 0.25


class Recall:
    def __init__(
        self, db: sqlite3.Connection, embedder: Embedder, directory: Directory, options: Mapping[str, Any] | None = None
    ) -> None:
        self._index, self._directory = PassageIndex(db, embedder), directory
        self._layers = read_options("self-model", options or {}, Layers)
        self._ranker: Ranker | None = None

    def add(self, entries: Iterable[Entry]) -> None:
        self._ranker = None
        self._index.add(entries)

    def add_keys(self, seq: int, text: str) -> None:
        self._index.add_keys(seq, text)

    async def embed(self, limit: int | None = None) -> int:
        return await self._index.embed(limit)

    def remove(self, source_ids: Iterable[str]) -> None:
        self._ranker = None
        self._index.remove(source_ids)

    async def context(self, question: Question, budget: int, notes: Sequence[Context] = ()) -> Context:
        if not self._ranker or self._ranker.entities is not self._directory.entities():
            self._ranker = Ranker(self._index, self._directory, self._layers)
        ranker = self._ranker
        if not ranker.columns.count:
            return Context("")
        query = (
            read_query(question, self._directory, ranker.subjects) if self._layers.identity else read_plainly(question)
        )
        ranked = await ranker.rank(query)
        kept, room = [], int(budget * _NOTES_SHARE)
        for note in notes:
            if len(note.text) + 2 <= room:
                kept.append(note)
                room -= len(note.text) + 2
        chosen = chain(
            latest_word(query, ranked, ranker) if budget < SMALL_BUDGET else (), choose(query, ranked, ranker)
        )
        groups = ([stored.passage for stored in group] for group in chosen)
        kept.append(lay_out(groups, budget - sum(len(note.text) + 2 for note in kept), dated=self._layers.time))
        sources = dict.fromkeys(source for part in kept for source in part.source_ids)
        return Context("\n\n".join(part.text for part in kept if part.text), tuple(sources))
