"""The user's environment variables, also while a Python system is being shown others that lead to the proxy."""

import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

_own: dict[str, str | None] = {}
_showings: list[Mapping[str, str]] = []
_lock = threading.Lock()


def setting(name: str) -> str:
    with _lock:
        return (_own[name] if name in _own else os.environ.get(name)) or ""


@contextmanager
def showing(variables: Mapping[str, str]) -> Iterator[None]:
    """Put these in the process's environment until the last of any overlapping blocks has ended."""
    with _lock:
        _showings.append(variables)
        for name, value in variables.items():
            _own.setdefault(name, os.environ.get(name))
            os.environ[name] = value
    try:
        yield
    finally:
        with _lock:
            _showings.remove(variables)
            while _own and not _showings:
                name, own = _own.popitem()
                if own is None:
                    os.environ.pop(name, None)
                else:
                    os.environ[name] = own
