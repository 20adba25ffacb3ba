"""Word search and vector search, fused, then one call. The search that a memory has to beat."""

import sqlite3
from collections.abc import Iterable, Sequence

from baselines.passage_store import PassageStore
from benchmark.api import Document, Question, Setup
from benchmark.models.reranker import shared_reranker
from benchmark.search.neighbours import Neighbours
from benchmark.search.options import Options, read_options
from benchmark.search.ranking import best, fuse
from benchmark.search.vectors import VectorIndex
from benchmark.search.words import WordIndex, terms

_DEPTH = 200
_RERANKED = 60


class HybridOptions(Options):
    neighbours: bool = False
    """Score a passage together with those before and after it."""
    rerank: bool = False
    """Put the best matches in order with a cross-encoder."""


class HybridRag(PassageStore):
    options_schema = HybridOptions

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._options = read_options("hybrid-rag", setup.options, HybridOptions)
        self._db = sqlite3.connect(":memory:")
        self._words, self._vectors = WordIndex(self._db), VectorIndex(self._db)
        self._threads: dict[str, str] = {}
        self._neighbours = Neighbours([])

    async def ingest(self, documents: Sequence[Document]) -> None:
        self._threads |= {document.id: document.thread or document.id for document in documents}
        await super().ingest(documents)

    async def index(self, rows: range) -> None:
        texts = [self.passages[row].searchable for row in rows]
        self._words.put({row: terms(text) for row, text in zip(rows, texts, strict=True)})
        self._vectors.put(rows, await self.setup.embedder.embed(texts))
        if self._options.neighbours:
            self._neighbours = Neighbours([self._threads[passage.source_id] for passage in self.passages])

    async def rank(self, question: Question) -> Iterable[int]:
        (vector,) = await self.setup.embedder.embed([question.text])
        searches = [self._words.scores(terms(question.text)), self._vectors.scores(vector, len(self.passages))]
        if self._options.neighbours:
            searches = [self._neighbours.spread(scores) for scores in searches]
        rows = fuse(best(scores, _DEPTH) for scores in searches)
        if not self._options.rerank:
            return rows
        top = rows[:_RERANKED]
        scores = await shared_reranker().score(question.text, [self.passages[row].searchable for row in top])
        return fuse([rows, [top[place] for place in (-scores).argsort(kind="stable")]])

    async def close(self) -> None:
        self._db.close()
