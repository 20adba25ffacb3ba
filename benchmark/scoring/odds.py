"""An embedded model's log-odds that an answer gives the key's fact."""

import asyncio
import json
import math
import threading
import time
from functools import cache
from typing import TYPE_CHECKING, Protocol

from benchmark.models.cache import Cache, cache_folder, digest
from benchmark.models.interface import ChatModel, MalformedReplyError, Request, Turn
from benchmark.models.usage import Usage, charge
from benchmark.scoring.judge import prompt

if TYPE_CHECKING:
    from benchmark.scoring.entailment import Entailment

ENTAILMENT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"


class Odds(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def identity(self) -> str: ...

    async def implies(self, question: str, answer: str, fact: str) -> float:
        """Above zero, the answer more likely gives the fact than not."""


class EntailmentOdds:
    """Downloads and loads its model only when a case misses the cache."""

    name = "embedded"
    identity = ENTAILMENT_MODEL

    def __init__(self) -> None:
        self._cache = Cache(cache_folder() / "entailment.sqlite")
        self._turn = asyncio.Lock()

    async def implies(self, question: str, answer: str, fact: str) -> float:
        pair = f"Question: {question} Answer: {answer}", f"The answer is: {fact}"
        key = digest(ENTAILMENT_MODEL, *pair)
        # Cases wait here and not in threads, which the systems' embedder also needs.
        async with self._turn:
            if (stored := self._cache.get(key)) is None:
                stored = json.dumps(await asyncio.to_thread(_weigh, *pair)).encode()
                self._cache.put([(key, stored)])
        odds, tokens, seconds = json.loads(stored)
        charge(Usage(calls=1, input_tokens=tokens, seconds=seconds))
        return float(odds)


class ChatOdds:
    """From the first token of a small chat model's yes or no."""

    def __init__(self, model: ChatModel) -> None:
        self._model = model
        self.name = model.name
        self.identity = digest(model.identity, prompt("yes_no"))

    async def implies(self, question: str, answer: str, fact: str) -> float:
        fields = {"question": question, "key": fact, "answer": answer}
        text = prompt("yes_no").format(**{name: " ".join(value.split()) for name, value in fields.items()})
        reply = await self._model.chat(Request((Turn("user", text),), max_tokens=1, logprobs=True))
        yes, no = (
            sum(math.exp(logprob) for token, logprob in reply.logprobs.items() if token.strip().lower() == word)
            for word in ("yes", "no")
        )
        if not yes and not no:
            raise MalformedReplyError(f"{self.name} said neither yes nor no.")
        return math.log((yes + 1e-6) / (no + 1e-6))


_running = threading.Lock()


def _weigh(premise: str, hypothesis: str) -> tuple[float, int, float]:
    with _running:
        model, start = _model(), time.perf_counter()
        return *model.weigh(premise, hypothesis), time.perf_counter() - start


@cache
def _model() -> Entailment:
    from benchmark.scoring.entailment import Entailment

    return Entailment(ENTAILMENT_MODEL)
