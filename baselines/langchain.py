"""LangChain's BM25 retriever. The harness runs it as it runs any retriever, so this is also the example to copy."""

from collections.abc import Iterable
from typing import Any, ClassVar

from benchmark.extras import needs_extra
from benchmark.search.options import Options, read_options
from benchmark.search.words import terms

with needs_extra("langchain", "langchain-bm25"):
    import rank_bm25  # noqa: F401 (the retriever imports it only when it is first used)
    from langchain_community.retrievers import BM25Retriever
    from langchain_core.documents import Document
    from langsmith import tracing_context


class Bm25Options(Options):
    k: int = 100
    """LangChain's own 4 would leave most of the budget empty."""


class LangChainBm25(BM25Retriever):
    accounting: ClassVar[str] = "setup"
    options_schema: ClassVar[type[Options]] = Bm25Options

    @classmethod
    def from_documents(cls, documents: Iterable[Document], **options: Any) -> BM25Retriever:
        """By default the retriever splits at spaces, and so takes "Budget?" and "budget" for different words."""
        depth = read_options("langchain-bm25", options, Bm25Options).k
        return super().from_documents(documents, preprocess_func=terms, k=depth)

    def invoke(self, *arguments: Any, **named: Any) -> list[Document]:
        """A user's LangSmith settings must not send the corpus there."""
        with tracing_context(enabled=False):
            return super().invoke(*arguments, **named)
