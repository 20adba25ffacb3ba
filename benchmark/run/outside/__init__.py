"""Other people's systems: Python classes, LangChain retrievers, and programs with an `adapter.json`."""
