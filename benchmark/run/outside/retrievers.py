"""A LangChain retriever or vector store as a system. It searches the same passages as the baselines do."""

import asyncio
import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from benchmark.api import Context, Document, InputError, Question, Setup
from benchmark.models.interface import Embedder
from benchmark.search.packing import pack
from benchmark.search.passages import Passage, split_document

_DOCUMENTS = {"documents", "docs"}
_EMBEDDINGS = {"embedding", "embeddings"}
_SHORT_PASSAGE = 80
"""A store is asked for enough passages of this many characters to fill the budget."""


def is_searchable(thing: object) -> bool:
    return _is_langchain(type(thing))


def makes_searchable(target: Any) -> bool:
    """Whether it is such a class, or a function that asks for documents or embeddings."""
    if inspect.isclass(target):
        return _is_langchain(target)
    return not (_DOCUMENTS | _EMBEDDINGS).isdisjoint(inspect.signature(target).parameters)


def _is_langchain(kind: type) -> bool:
    """By name, so that LangChain is imported only for those who use it."""
    names = {base.__name__ for base in kind.__mro__ if base.__module__.startswith("langchain_core.")}
    return bool(names & {"BaseRetriever", "VectorStore"})


class Retrieving:
    """A store takes each part as it comes. A retriever that is made from documents is made again from all of them."""

    def __init__(self, target: Any, setup: Setup) -> None:
        if inspect.isclass(target) and not hasattr(target, "from_documents"):
            raise InputError(f"{target.__name__} has no `from_documents`. Name a function that makes the retriever.")
        self._make: Callable[..., Any] = getattr(target, "from_documents", target)
        self._wanted = inspect.signature(self._make).parameters.keys()
        if inspect.isclass(target):
            self._wanted |= inspect.signature(target.__init__).parameters.keys() & {"collection_name"}  # type: ignore[assignment]
        self._setup = setup
        self._passages: list[Passage] = []
        self._searcher: Any = None

    def ingest(self, documents: Sequence[Document]) -> None:
        start = len(self._passages)
        self._passages += [passage for document in documents for passage in split_document(document)]
        from_documents = not _DOCUMENTS.isdisjoint(self._wanted)
        if self._searcher is None or (from_documents and not hasattr(self._searcher, "similarity_search")):
            self._searcher = self._made()
            if from_documents:
                return
        if not hasattr(self._searcher, "add_documents"):
            raise InputError("The retriever cannot add documents. Give its function a parameter named `documents`.")
        self._searcher.add_documents(list(self._documents(start)))

    def recall(self, question: Question, budget: int) -> Context:
        if hasattr(self._searcher, "similarity_search"):
            depth = min(len(self._passages), budget // _SHORT_PASSAGE + 1)
            found = self._searcher.similarity_search(question.text, k=depth)
        else:
            found = self._searcher.invoke(question.text)
        return pack(self._as_passages(found), budget)

    def _made(self) -> Any:
        given: dict[str, Any] = {"setup": self._setup, "collection_name": self._setup.namespace}
        given |= dict.fromkeys(_EMBEDDINGS, _embeddings(self._setup.embedder))
        given |= {name: list(self._documents(0)) for name in _DOCUMENTS if name in self._wanted}
        options = self._setup.options if self._wanted else {}
        made = self._make(**{name: given[name] for name in given if name in self._wanted} | dict(options))
        if not (hasattr(made, "invoke") or hasattr(made, "similarity_search")):
            raise InputError(f"The function returned {type(made).__name__}, not a retriever or a vector store.")
        return made

    def _documents(self, start: int) -> Iterator[Any]:
        from langchain_core.documents import Document as Text

        for row, passage in enumerate(self._passages[start:], start):
            about = {"source": passage.source_id, "title": passage.title, "author": passage.author}
            place = {"time": passage.time.isoformat(), "passage": row, "namespace": self._setup.namespace}
            yield Text(passage.searchable, metadata=about | place)

    def _as_passages(self, found: Sequence[Any]) -> Iterator[Passage]:
        """A retriever may cut or rewrite what it returns. A shared collection may hold other runs' passages."""
        for rank, text in enumerate(found):
            if "passage" not in text.metadata:
                raise InputError("The retriever must keep each document's metadata, which names its source.")
            if text.metadata.get("namespace") == self._setup.namespace:
                passage = self._passages[int(text.metadata["passage"])]
                changed = replace(passage, text=text.page_content, position=(passage.position[0], -2 * rank - 1))
                yield passage if text.page_content == passage.searchable else changed


def _embeddings(embedder: Embedder) -> Any:
    from langchain_core.embeddings import Embeddings

    class RunEmbeddings(Embeddings):
        def embed_documents(self, texts: list[str]) -> list[list[float]]:
            return list(asyncio.run(embedder.embed(texts)).tolist())

        def embed_query(self, text: str) -> list[float]:
            return self.embed_documents([text])[0]

    return RunEmbeddings()
