"""The suites that `--suite` can name."""

from pathlib import Path

from benchmark.api import InputError
from benchmark.suite.suite import Suite
from corpora.suites.hub import is_data_set, load_data_set
from corpora.suites.publishers import PUBLICATIONS
from corpora.suites.recognise import load_path

BUILT_IN = ("starter", "standard", *PUBLICATIONS)


def find_suite(name_or_path: str | Path) -> Suite:
    """A built-in name means the same in every working folder. For a folder of that name, write `./NAME`."""
    name = name_or_path.lower() if isinstance(name_or_path, str) else None
    if name == "starter":
        return load_path(Path(__file__).with_name("starter"))
    if name == "standard":
        from corpora.generator.generate import standard

        return standard()
    if name in PUBLICATIONS:
        from corpora.suites.fetch import fetch_suite

        return load_path(fetch_suite(name)[0])
    if is_data_set(str(name_or_path)):
        return load_data_set(str(name_or_path))
    if not name_or_path or not Path(name_or_path).expanduser().exists():
        raise InputError(f"There is no suite, file or folder {str(name_or_path)!r}. Built in: {', '.join(BUILT_IN)}.")
    return load_path(Path(name_or_path))
