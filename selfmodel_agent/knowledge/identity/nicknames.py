"""The usual short forms of English first names."""

from functools import cache
from importlib.resources import files


def short_names(first: str) -> list[str]:
    return _table().get(first, [])


@cache
def formal_names(first: str) -> tuple[str, ...]:
    """The name itself, and those that it may be short for."""
    return (first, *(formal for formal, short in _table().items() if first in short))


@cache
def _table() -> dict[str, list[str]]:
    lines = (files(__package__) / "nicknames.txt").read_text(encoding="utf-8").splitlines()
    return {formal: short for formal, *short in map(str.split, lines)}
