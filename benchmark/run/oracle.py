"""The control that is handed the gold sources. It needs the key, so it is part of the harness."""

from collections.abc import Sequence

from benchmark.api import Answer, Context, Document, Question, Setup
from benchmark.search.options import Options
from benchmark.search.packing import pack
from benchmark.search.passages import Passage, split_document
from benchmark.search.reader import read
from benchmark.search.words import terms
from benchmark.suite.key import Key
from benchmark.suite.suite import Corpus


class Oracle:
    options_schema = Options

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._documents: dict[str, Document] = {}
        self._keys: dict[Question, Key] = {}

    def reveal(self, corpus: Corpus) -> None:
        self._keys = {corpus.question(case): case.key for case in corpus.cases}

    async def ingest(self, documents: Sequence[Document]) -> None:
        self._documents |= {document.id: document for document in documents}

    async def recall(self, question: Question, budget: int) -> Context:
        """The gold sources whole, or, where they do not fit, the passages that are closest to the key."""
        key = self._keys[question]
        gold = [self._documents[source] for source in key.gold_source_ids if source in self._documents]
        values = [*key.accept, *key.require_all, key.reference, *(quote.text for quote in key.quotes)]
        wanted, asked = set(terms(" ".join(values))), set(terms(question.text))

        def distance(passage: Passage) -> tuple[int, int]:
            words = set(terms(passage.text))
            return -len(words & wanted), -len(words & asked)

        ranked = [sorted(split_document(document), key=distance) for document in gold]
        places = [(place, passage) for passages in ranked for place, passage in enumerate(passages)]
        return pack((passage for _, passage in sorted(places, key=lambda pair: pair[0])), budget)

    async def answer(self, question: Question) -> Answer:
        return await read(self._setup.reader, question, await self.recall(question, self._setup.budget))
