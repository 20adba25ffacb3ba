"""Libraries that are not part of the default install."""

from collections.abc import Iterator
from contextlib import contextmanager

from benchmark.api import InputError


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wrap the imports of an extra, so that a missing one names its install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"{purpose} needs the {extra} extra (there is no module {error.name}). "
            f'In the memgauge checkout, run: pip install ".[{extra}]"'
        ) from error
