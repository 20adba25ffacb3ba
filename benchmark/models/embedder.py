"""Sentence vectors from MiniLM, each computed once."""

import asyncio
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from benchmark.models.cache import Cache, digest
from benchmark.models.encoder import Encoder
from benchmark.models.hub import hub_file
from benchmark.models.usage import Usage, charge

REPO = "Xenova/all-MiniLM-L6-v2"
WEIGHTS = "onnx/model_quantized.onnx"
DIMENSIONS = 384
MAX_TOKENS = 256
_MAX_CHARACTERS = 20 * MAX_TOKENS
_TEXTS_PER_STEP = 256
"""A step is saved as it ends, and other callers get their turn between steps."""
_ENTRY = np.dtype([("tokens", "<i4"), ("vector", "<f4", DIMENSIONS)])


class MiniLM:
    name = REPO

    def __init__(self, vectors: Cache) -> None:
        self._vectors = vectors
        self._turn = asyncio.Lock()

    async def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        vectors = np.empty((len(texts), DIMENSIONS), dtype=np.float32)
        for start in range(0, len(texts), _TEXTS_PER_STEP):
            step = slice(start, start + _TEXTS_PER_STEP)
            async with self._turn:
                entries = await asyncio.to_thread(self._entries, texts[step])
            vectors[step] = entries["vector"]
            charge(Usage(embedding_tokens=int(entries["tokens"].sum())))
        return vectors

    def _entries(self, texts: Sequence[str]) -> NDArray[np.void]:
        # The tokenizer refuses the lone surrogates that badly decoded mail can hold.
        texts = [text[:_MAX_CHARACTERS].encode(errors="replace").decode() for text in texts]
        keys = [digest(REPO, WEIGHTS, text) for text in texts]
        known = {key: entry for key, entry in self._vectors.get_many(keys).items() if len(entry) == _ENTRY.itemsize}
        if missing := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
            fresh = dict(zip(missing, (entry.tobytes() for entry in _compute([*missing.values()])), strict=True))
            self._vectors.put(fresh.items())
            known |= fresh
        return np.frombuffer(b"".join(known[key] for key in keys), dtype=_ENTRY)


def _compute(texts: Sequence[str]) -> NDArray[np.void]:
    entries = np.empty(len(texts), dtype=_ENTRY)
    for position, states in enumerate(_encoder().run(texts)):
        total = states.sum(axis=0)
        entries[position] = len(states), total / np.linalg.norm(total)
    return entries


@cache
def _encoder() -> Encoder:
    return Encoder(hub_file(REPO, WEIGHTS), hub_file(REPO, "tokenizer.json"), MAX_TOKENS)
