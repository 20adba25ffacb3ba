"""The published baseline: up to three rounds of dense search, with queries that the model writes, then an answer."""

import uuid
from collections.abc import Iterable

import chromadb
from chromadb.config import Settings
from pydantic import BaseModel, Field

from baselines.passage_store import PassageStore
from benchmark.api import Answer, Context, Question, Setup
from benchmark.models.interface import MalformedReplyError, Request, Turn
from benchmark.search.options import Options, read_options
from benchmark.search.packing import pack
from benchmark.search.prompt import prompt
from benchmark.search.ranking import fuse
from benchmark.search.reader import present, read, system_turn
from benchmark.search.words import terms

ROUNDS, QUERIES, HITS = 3, 3, 5
_CANDIDATES = 100


class Searches(BaseModel):
    # The bounds keep a small model from rambling. A reply that passes them is still used.
    queries: list[str] = Field(json_schema_extra={"maxItems": QUERIES, "items": {"type": "string", "maxLength": 80}})


class AgenticRag(PassageStore):
    def __init__(self, setup: Setup) -> None:
        read_options("agentic-rag", setup.options, Options)
        super().__init__(setup)
        self._client = chromadb.EphemeralClient(Settings(anonymized_telemetry=False))
        # Clients in one process share their collections, so each memory needs a name of its own.
        self._collection = self._client.create_collection(
            uuid.uuid4().hex,
            embedding_function=None,
            configuration={"hnsw": {"space": "cosine", "ef_construction": 200, "ef_search": 400, "num_threads": 1}},
        )

    async def index(self, rows: range) -> None:
        size = self._client.get_max_batch_size()
        for start in range(0, len(rows), size):
            batch = rows[start : start + size]
            vectors = await self.setup.embedder.embed([self.passages[row].searchable for row in batch])
            self._collection.add(ids=list(map(str, batch)), embeddings=vectors)

    async def rank(self, question: Question) -> Iterable[int]:
        """What `recall` shows: dense search for the question itself, as no model is there to write queries."""
        (rows,) = await self._search([question.text], _CANDIDATES)
        return rows

    async def answer(self, question: Question) -> Answer:
        # The question itself is always searched, so that a model's poor queries cannot cost it the obvious matches.
        found = dict(zip([question.text], await self._search([question.text], HITS), strict=True))
        context = Context("")
        for _ in range(ROUNDS):
            queries = await self._write_queries(question, context, list(found))
            if queries:
                found |= zip(queries, await self._search(queries, HITS), strict=True)
            before, context = context, pack((self.passages[row] for row in fuse(found.values())), self.setup.budget)
            if not queries or context.text == before.text:
                break
        return await read(self.setup.reader, question, context)

    async def close(self) -> None:
        self._client.delete_collection(self._collection.name)

    async def _write_queries(self, question: Question, context: Context, tried: list[str]) -> list[str]:
        """New queries. None means that the model has enough, or did not manage to write any."""
        model = self.setup.reader
        if context.text:
            asked = prompt(__package__, "next_queries", found=present(question, context), tried="\n".join(tried))
            # When this prompt starts as the answer's will, a model on this machine reads the passages only once.
            turns = [system_turn(model)] if model.embedded else []
        else:
            asked = question.text
            turns = [
                Turn("system", prompt(__package__, "first_queries")),
                Turn("user", prompt(__package__, "example_question")),
                Turn("assistant", prompt(__package__, "example_queries")),
            ]
        try:
            reply = await model.structured(Request((*turns, Turn("user", asked)), max_tokens=120), Searches)
        except MalformedReplyError:
            return []
        # A query that shares no word with what the model was shown would only push good passages out.
        shown = set(terms(f"{question.text} {context.text}"))
        queries = dict.fromkeys(query.strip() for query in reply.queries if shown.intersection(terms(query)))
        return [query for query in queries if query not in tried][:QUERIES]

    async def _search(self, queries: list[str], hits: int) -> list[list[int]]:
        vectors = await self.setup.embedder.embed(queries)
        result = self._collection.query(query_embeddings=vectors, n_results=hits, include=[])
        return [list(map(int, ids)) for ids in result["ids"]]
