"""Chroma on disk, with MiniLM.

chroma ingest TEXTS FOLDER stock|tuned      prints the count
chroma query TEXTS FOLDER QUESTIONS CACHE   prints the seconds of each query
"""

import asyncio
import json
import sys
import time
from collections.abc import Sequence
from itertools import batched
from pathlib import Path

import chromadb
import numpy as np
import onnxruntime
from chromadb.config import Settings
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from benchmark.models.embedder import MAX_TOKENS, REPO
from benchmark.models.hub import hub_file
from benchmark.models.pool import Models

_BATCH = 32
_PER_ADD = 5000
_RESULTS = 20


class StockMiniLM:
    """The work of Chroma's default embedding function, whose own code cannot use our version of `tokenizers`.

    That is float32 weights, batches of 32, and every text padded to 256 tokens. `tuned` does what
    sentence-transformers does: it sorts the texts by length, and pads only to the longest of each batch.
    """

    def __init__(self, *, tuned: bool) -> None:
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(hub_file(REPO, "onnx/model.onnx"))
        tokenizer = Tokenizer.from_file(hub_file(REPO, "tokenizer.json"))
        tokenizer.padding, tokenizer.truncation = None, Truncation(MAX_TOKENS)
        self._tokenizer, self._tuned = tokenizer.compile(), tuned

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        encoded = [self._tokenizer.encode(text).ids for text in texts]
        order = np.argsort([len(ids) for ids in encoded])
        batches = (self._embed([encoded[i] for i in batch]) for batch in batched(order, _BATCH, strict=False))
        return np.concatenate(list(batches))[np.argsort(order)]

    def _embed(self, batch: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        tokens = np.zeros((len(batch), max(map(len, batch)) if self._tuned else MAX_TOKENS), np.int64)
        for row, ids in zip(tokens, batch, strict=True):
            row[: len(ids)] = ids
        mask = (tokens != 0).astype(np.int64)
        feed = {"input_ids": tokens, "attention_mask": mask, "token_type_ids": np.zeros_like(tokens)}
        total = (self._session.run(None, feed)[0] * mask[..., None]).sum(axis=1)
        return np.asarray(total / np.linalg.norm(total, axis=1, keepdims=True), np.float32)


def ingest(texts: Sequence[str], folder: str, style: str) -> int:
    return _fill(folder, texts, StockMiniLM(tuned=style == "tuned")(texts)).count()


def query(texts: Sequence[str], folder: str, questions: str, cache: str) -> list[float]:
    """Only queries are timed, so the messages' vectors come from a memory's cache, where they are already."""

    async def vectors() -> NDArray[np.float32]:
        async with Models(cache_dir=Path(cache)) as models:
            return await models.embedder().embed(texts)

    collection, embed, seconds = _fill(folder, texts, asyncio.run(vectors())), StockMiniLM(tuned=True), []
    for question in json.loads(Path(questions).read_text()):
        start = time.perf_counter()
        collection.query(embed([question]), n_results=_RESULTS)
        seconds.append(time.perf_counter() - start)
    return seconds


def _fill(folder: str, texts: Sequence[str], vectors: NDArray[np.float32]) -> chromadb.Collection:
    client = chromadb.PersistentClient(folder, Settings(anonymized_telemetry=False))
    collection = client.create_collection("messages", embedding_function=None)
    for rows in batched(range(len(texts)), _PER_ADD, strict=False):
        collection.add(list(map(str, rows)), vectors[list(rows)], documents=[texts[row] for row in rows])
    return collection


if __name__ == "__main__":
    job, given, *rest = sys.argv[1:]
    print(json.dumps((ingest if job == "ingest" else query)(json.loads(Path(given).read_text()), *rest)))
