"""The user's environment variables, also while a Python system is being shown others that lead to the proxy."""

import os
import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

_SECRET = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_SHORTEST_SECRET = 8

_own: dict[str, str | None] = {}
_showings: list[Mapping[str, str]] = []
_lock = threading.Lock()


def setting(name: str) -> str:
    with _lock:
        return (_own[name] if name in _own else os.environ.get(name)) or ""


def is_secret(name: str) -> bool:
    return _SECRET.search(name) is not None


def redacted(text: str) -> str:
    """With a variable's name in place of each secret, be it the user's own or one that is being shown."""
    with _lock:
        variables = [*_own.items(), *os.environ.items()]
    for name, value in variables:
        if value and len(value) >= _SHORTEST_SECRET and is_secret(name):
            text = text.replace(value, f"${name}")
    return text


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
