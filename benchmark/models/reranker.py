"""A cross-encoder that reads a question and a passage together, and says how well they match."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
from numpy.typing import NDArray

from benchmark.models.hub import hub_file
from benchmark.models.threads import thread_count

REPOSITORY = "cross-encoder/ms-marco-MiniLM-L6-v2"
_MOST_TOKENS = 256


class Reranker:
    def __init__(self) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        from benchmark.models.bert_graph import build_graph

        files = [hub_file(REPOSITORY, name) for name in ("config.json", "model.safetensors")]
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(build_graph(*files), options)
        tokenizer = Tokenizer.from_file(hub_file(REPOSITORY, "tokenizer.json"))
        tokenizer.truncation = Truncation(_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._workers = ThreadPoolExecutor(thread_count())

    async def score(self, question: str, passages: Sequence[str]) -> NDArray[np.float32]:
        """The log-odds that each passage answers the question."""
        pending = [self._workers.submit(self._score, question, passage) for passage in passages]
        return np.array(await asyncio.to_thread(lambda: [score.result() for score in pending]), np.float32)

    def _score(self, question: str, passage: str) -> float:
        # One pair at a time: nothing is padded, and 8-bit rounding cannot make a score depend on its batch.
        pair = self._tokenizer.encode((question, passage), encode_special_tokens=True, padding=None)
        inputs = {"tokens": np.array([pair.ids], np.int32), "segments": np.array([pair.type_ids], np.int32)}
        return float(self._session.run(None, inputs)[0].item())


@cache
def shared_reranker() -> Reranker:
    return Reranker()
