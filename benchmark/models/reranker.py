"""A cross-encoder that reads a question and a passage together, and says how well they match."""

import asyncio
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from benchmark.models.encoder import Encoder
from benchmark.models.hub import hub_file

REPOSITORY = "cross-encoder/ms-marco-MiniLM-L6-v2"
_MOST_TOKENS = 256


class Reranker:
    def __init__(self) -> None:
        from benchmark.models.bert_graph import build_graph

        graph = build_graph(hub_file(REPOSITORY, "config.json"), hub_file(REPOSITORY, "model.safetensors"))
        self._encoder = Encoder(graph, hub_file(REPOSITORY, "tokenizer.json"), _MOST_TOKENS)

    async def score(self, question: str, passages: Sequence[str]) -> NDArray[np.float32]:
        """The log-odds that each passage answers the question."""
        pairs = [(question, passage) for passage in passages]
        return await asyncio.to_thread(lambda: np.array([s.item() for s in self._encoder.run(pairs)], np.float32))


@cache
def shared_reranker() -> Reranker:
    return Reranker()
