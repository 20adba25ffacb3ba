"""A control: no memory at all. It shows what can be guessed from the question alone."""

from collections.abc import Iterable, Sequence

from benchmark.api import Answer, Context, Document, Question, Setup
from benchmark.models.interface import Request, Turn
from benchmark.search.options import Options, read_options
from benchmark.search.prompt import prompt


class ClosedBook:
    options_schema = Options

    def __init__(self, setup: Setup) -> None:
        read_options("closed-book", setup.options, Options)
        self._reader = setup.reader

    async def ingest(self, documents: Sequence[Document]) -> None:
        """Keeps nothing."""

    async def recall(self, question: Question, budget: int) -> Context:
        return Context("")

    async def answer(self, question: Question) -> Answer:
        # The shared reader is told to use only its context, so it would never guess.
        asked = prompt(__package__, "closed_book", today=question.date.date(), question=question.text)
        reply = await self._reader.chat(Request((Turn("user", asked),), max_tokens=100))
        return Answer(reply.text.strip(), context=Context(""))

    def contents(self) -> Iterable[Context]:
        return ()
