"""Which loader reads a name or a path."""

from pathlib import Path

from benchmark.api import InputError
from benchmark.suite.suite import Suite
from corpora.suites.locomo import load_locomo
from corpora.suites.mnemo import is_mnemo, load_mnemo


def find_suite(name_or_path: str | Path) -> Suite:
    if name_or_path == "standard":
        from corpora.generator.generate import standard

        return standard()
    path = Path(__file__).with_name("starter") if name_or_path == "starter" else Path(name_or_path).resolve()
    if is_mnemo(path):
        return load_mnemo(path)
    if path.is_file() and path.suffix == ".json":
        return load_locomo(path)
    raise InputError(f"{name_or_path} is not a suite.")
