"""A control: the whole corpus in every prompt. It is the one system that is not held to the budget."""

import sys
from collections.abc import Iterable, Sequence

from benchmark.api import Answer, Context, Document, InputError, Question, Setup
from benchmark.search.options import Options, read_options
from benchmark.search.packing import pack
from benchmark.search.passages import Passage, split_document
from benchmark.search.reader import read

# Dates, names and numbers take more tokens than prose, and some servers cut a long prompt without saying so.
_CHARS_PER_TOKEN = 3
_PROMPT_AND_REPLY_TOKENS = 1000


class FullContext:
    options_schema = Options

    def __init__(self, setup: Setup) -> None:
        read_options("full-context", setup.options, Options)
        self._reader = setup.reader
        self._passages: list[Passage] = []
        self._context = Context("")

    async def ingest(self, documents: Sequence[Document]) -> None:
        self._passages += [passage for document in documents for passage in split_document(document, sys.maxsize)]
        self._context = pack(self._passages, sys.maxsize)
        tokens = len(self._context.text) // _CHARS_PER_TOKEN + _PROMPT_AND_REPLY_TOKENS
        if tokens > self._reader.window:
            raise InputError(
                f"full-context needs about {tokens:,} tokens for this corpus, and {self._reader.name} takes "
                f"{self._reader.window:,}. Choose a model with a larger window, or leave this system out."
            )

    async def answer(self, question: Question) -> Answer:
        return await read(self._reader, question, self._context)

    def contents(self) -> Iterable[Context]:
        return (Context(passage.searchable, (passage.source_id,)) for passage in self._passages)
