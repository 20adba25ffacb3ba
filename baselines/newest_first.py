"""A control: the latest messages that fit, whatever the question."""

from collections.abc import Iterable

from baselines.passage_store import PassageStore
from benchmark.api import Question, Setup
from benchmark.search.options import Options, read_options


class NewestFirst(PassageStore):
    def __init__(self, setup: Setup) -> None:
        read_options("newest-first", setup.options, Options)
        super().__init__(setup)
        self._order: list[int] = []

    async def index(self, rows: range) -> None:
        self._order = sorted([*self._order, *rows], key=lambda row: self.passages[row].time, reverse=True)

    async def rank(self, question: Question) -> Iterable[int]:
        return self._order
