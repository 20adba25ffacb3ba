"""A LangChain retriever as a memory. The harness passes the run's embeddings and the passages so far.

memgauge run --system examples/vector_store.py:diverse --out results/mine
"""

from langchain_core.vectorstores import InMemoryVectorStore


def diverse(documents, embeddings):
    store = InMemoryVectorStore.from_documents(documents, embeddings)
    return store.as_retriever(search_type="mmr", search_kwargs={"k": 20, "fetch_k": 60})
