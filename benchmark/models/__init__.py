"""One async interface for chat and embeddings, with a cache and usage counts."""
