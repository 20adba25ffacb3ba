"""The user's environment variables, also while a Python system is being shown others that lead to the proxy."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

_own: dict[str, str | None] = {}


def setting(name: str) -> str:
    return (_own[name] if name in _own else os.environ.get(name)) or ""


@contextmanager
def showing(variables: Mapping[str, str]) -> Iterator[None]:
    """Put these in the process's environment for a while. `setting` goes on giving the user's own."""
    replaced = {name: os.environ.get(name) for name in variables if name not in _own}
    _own.update(replaced)
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, value in replaced.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value
            del _own[name]
