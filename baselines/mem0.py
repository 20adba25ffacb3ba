"""Mem0's open-source memory on the run's model and embeddings. Extraction, storage and search are its own."""

import asyncio
import json
import logging
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import starmap
from typing import Any

from pydantic import BaseModel, Field

from benchmark.api import Context, Document, InputError, Question, Setup
from benchmark.extras import needs_extra
from benchmark.models.cache import cache_folder
from benchmark.models.interface import ChatModel, Embedder, Request, Turn
from benchmark.search.options import Options
from benchmark.search.packing import pack
from benchmark.search.passages import Passage, split_text

# Mem0 reads both at import.
os.environ["MEM0_TELEMETRY"] = "false"
os.environ.setdefault("MEM0_DIR", str(cache_folder() / "mem0"))
with needs_extra("mem0", "mem0"):
    from mem0 import Memory

# Otherwise it warns at each call that spaCy and fastembed, which it can do without, are missing.
logging.getLogger("mem0").setLevel(logging.CRITICAL)

_DEPTH = 200
_DATES = re.compile(r"(## (?:Observation|Current) Date\n)\d{4}-\d\d-\d\d")
_GUIDANCE = re.compile(r"^# INPUTS$.*", re.MULTILINE | re.DOTALL)
_SHAPE = 'Reply in JSON: {"memory": [{"text": ...}, ...]}. Each text is one fact from the new messages, as a sentence.'
_BACKGROUND = re.compile(r"\A.*?(?=^## New Messages$)", re.MULTILINE | re.DOTALL)
_WHOLE_FACT = re.compile(r'"text"\s*:\s*("(?:[^"\\]|\\.)*")')
_FULL_PROMPT_WINDOW = 16_384
"""Mem0's instructions alone take nearly 8,000 tokens. A smaller window gets their opening and the new messages."""


class _Fact(BaseModel):
    text: str


class _Facts(BaseModel):
    # Left to itself, a small model stops after the first sentence. Mem0 drops the repeats that this can cause.
    memory: list[_Fact] = Field(min_length=5)


class Mem0:
    """It only recalls. The harness's reader answers from that, as it does for the other baselines."""

    accounting = "setup"
    options_schema = Options

    def __init__(self, setup: Setup) -> None:
        if setup.writer is None:
            raise InputError("mem0 needs a model to extract its memories. Name one with --model or --ingest-model.")
        self._owner = {"user_id": setup.namespace}
        self._extractor = _Extractor(setup.writer)
        embeddings = _Embeddings(setup.embedder)
        store = {"path": str(setup.state / "qdrant"), "embedding_model_dims": len(embeddings.embed(""))}
        unused = {"provider": "openai", "config": {"api_key": "unused"}}
        self._memory = Memory.from_config(
            {
                "vector_store": {"provider": "qdrant", "config": store},
                "history_db_path": str(setup.state / "history.db"),
                "llm": unused,
                "embedder": unused,
            }
        )
        self._memory.llm, self._memory.embedding_model = self._extractor, embeddings
        self._count = 0

    def ingest(self, documents: Sequence[Document]) -> None:
        for document in documents:
            self._extractor.today = document.time.date()
            about = {"source": document.id, "created_at": document.time.isoformat()}
            for text in split_text(document.text, self._extractor.model.window):
                self._count += len(self._memory.add(text, metadata=about, **self._owner)["results"])

    def recall(self, question: Question, budget: int) -> Context:
        found = self._memory.search(question.text, filters=self._owner, top_k=_DEPTH)["results"]
        return pack(starmap(_passage, enumerate(found)), budget)

    def contents(self) -> Iterable[Context]:
        held = self._memory.get_all(filters=self._owner, top_k=self._count + 1)["results"]
        return [Context(memory["memory"], (memory["metadata"]["source"],)) for memory in held]

    def close(self) -> None:
        self._memory.vector_store.client.close()
        self._memory.close()


def _passage(rank: int, memory: Mapping[str, Any]) -> Passage:
    time = datetime.fromisoformat(memory["created_at"])
    return Passage(memory["metadata"]["source"], "", "Memory", time, memory["memory"], (0, 2 * rank))


class _Extractor:
    """Stands where Mem0 keeps its language model."""

    def __init__(self, model: ChatModel) -> None:
        self.model = model
        self.today = date.min

    def generate_response(self, messages: Sequence[Mapping[str, str]], **_: Any) -> str:
        """Mem0 dates every message by the clock, and its open-source edition refuses to be told another date."""
        rules, task = (message["content"] for message in messages)
        task = _DATES.sub(rf"\g<1>{self.today}", task)
        if self.model.window < _FULL_PROMPT_WINDOW:
            rules, task = _GUIDANCE.sub(_SHAPE, rules), _BACKGROUND.sub("", task)
        turns = (Turn("system", rules), Turn("user", task))
        if not self.model.embedded:
            return asyncio.run(self.model.chat(Request(turns, max_tokens=2000))).text
        reply = asyncio.run(self.model.chat(Request(turns, max_tokens=200, schema=_Facts.model_json_schema())))
        return _whole_facts(reply.text)


def _whole_facts(reply: str) -> str:
    """A small model often runs on to its token limit, and Mem0 would then drop the facts that came before."""
    facts = []
    for quoted in _WHOLE_FACT.findall(reply):
        with suppress(ValueError):
            facts.append({"text": json.loads(quoted, strict=False)})
    return json.dumps({"memory": facts})


class _Embeddings:
    """Stands where Mem0 keeps its embedding model."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder

    def embed(self, text: str, action: str | None = None) -> list[float]:
        return self.embed_batch([text])[0]

    def embed_batch(self, texts: Sequence[str], action: str | None = None) -> list[list[float]]:
        return list(asyncio.run(self._embedder.embed(texts)).tolist())
