"""What the baselines have in common: they keep passages, choose some for a question, and read them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from benchmark.api import Answer, Context, Document, Question, Setup
from benchmark.search.options import Options
from benchmark.search.packing import pack
from benchmark.search.passages import Passage, split_document
from benchmark.search.reader import read


class PassageStore(ABC):
    options_schema: ClassVar[type[Options]] = Options

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.passages: list[Passage] = []

    async def ingest(self, documents: Sequence[Document]) -> None:
        start = len(self.passages)
        self.passages += [passage for document in documents for passage in split_document(document)]
        await self.index(range(start, len(self.passages)))

    async def index(self, rows: range) -> None:  # noqa: B027
        """Make these new passages searchable. A control that does not search needs nothing."""

    @abstractmethod
    async def rank(self, question: Question) -> Iterable[int]:
        """Positions in `passages`, the most wanted first."""

    async def recall(self, question: Question, budget: int) -> Context:
        return pack((self.passages[row] for row in await self.rank(question)), budget)

    async def answer(self, question: Question) -> Answer:
        return await read(self.setup.reader, question, await self.recall(question, self.setup.budget))

    def contents(self) -> Iterable[Context]:
        return (Context(passage.searchable, (passage.source_id,)) for passage in self.passages)
