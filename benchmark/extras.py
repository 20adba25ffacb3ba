"""Libraries that are not part of the default install."""

import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import requires
from importlib.util import find_spec

from benchmark.api import InputError


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wrap the imports of an extra, so that a missing one names its install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"{purpose} needs the {extra} extra (there is no module {error.name}). Run: {_install_command(extra)}"
        ) from error


def _install_command(extra: str) -> str:
    """Names the extra's own libraries: memgauge is not on PyPI, and its checkout may not be at hand."""
    listed = (line.partition(";") for line in requires("memgauge") or ())
    libraries = [name.strip() for name, _, marker in listed if re.search(rf"extra == .{re.escape(extra)}['\"]", marker)]
    if find_spec("pip"):
        return shlex.join([sys.executable, "-m", "pip", "install", *libraries])
    # uv makes its environments without pip.
    return shlex.join(["uv", "pip", "install", "--python", sys.executable, *libraries])
