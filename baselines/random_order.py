"""A control: passages drawn by chance. It shows how often a context holds the answer by luck."""

import random
from collections.abc import Iterable

from baselines.passage_store import PassageStore
from benchmark.api import Question, Setup
from benchmark.search.options import Options, read_options


class RandomOrder(PassageStore):
    def __init__(self, setup: Setup) -> None:
        read_options("random", setup.options, Options)
        super().__init__(setup)

    async def rank(self, question: Question) -> Iterable[int]:
        # Seeded by the question, so that a run can be repeated and resumed.
        draw = random.Random(question.text)
        return (draw.randrange(len(self.passages)) for _ in range(10 * len(self.passages)))
