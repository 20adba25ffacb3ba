"""Hugging Face and Parquet data sets, through `datasets`."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmark.api import InputError
from benchmark.extras import needs_extra
from benchmark.models.cache import cache_folder
from benchmark.models.hub import bound_waiting
from benchmark.suite.suite import Corpus, Suite
from corpora.suites.context_rows import COLUMNS, context_corpus
from corpora.suites.locomo import sample_corpus
from corpora.suites.longmemeval import item_corpus

_OPTIONS = ("config", "split", "revision", "pool", *COLUMNS)


def is_data_set(spec: str) -> bool:
    return spec.startswith("hf:") or re.search(r"\.parquet(?:,\w+=[^,]*)*$", spec, re.IGNORECASE) is not None


def load_data_set(spec: str) -> Suite:
    """`hf:OWNER/NAME` or `FILE.parquet`, then any options, as in `hf:OWNER/NAME,split=test,answer=gold`."""
    source, *settings = re.split(r",(?=\w+=)", spec)
    options = dict(setting.split("=", 1) for setting in settings)
    if unknown := options.keys() - set(_OPTIONS):
        raise InputError(f"{spec}: there is no option {min(unknown)!r}. The options are {', '.join(_OPTIONS)}.")
    table = _open(source, options)
    stem = Path(source.removeprefix("hf:")).name.removesuffix(".parquet")
    name = "-".join([stem, *(options[option] for option in ("config", "split") if option in options)])
    files = () if source.startswith("hf:") else (Path(source),)
    if "haystack_sessions" in table.column_names or {"conversation", "qa"} <= set(table.column_names):
        return Suite(name, _PublishedRows(table, source), files=files)
    columns = _find_columns(table.column_names, options, source)
    pooled = options.get("pool", "").lower() in ("yes", "true", "1")
    groups: dict[bytes, list[int]] = {}
    for index, context in enumerate(table[columns["context"]]):
        groups.setdefault(b"" if pooled else hashlib.sha256(repr(context).encode()).digest(), []).append(index)
    if not groups:
        raise InputError(f"{source} has no rows.")
    return Suite(name, _ContextRows(table, source, columns, tuple(groups.values())), files=files)


@dataclass(frozen=True)
class _PublishedRows:
    """Rows in the shape of LongMemEval or LoCoMo."""

    table: Any
    source: str

    def __iter__(self) -> Iterator[Corpus]:
        for index, row in enumerate(self.table):
            where = f"{self.source}, row {index + 1}"
            yield item_corpus(row, where) if "haystack_sessions" in row else sample_corpus(index, row, where)


@dataclass(frozen=True)
class _ContextRows:
    table: Any
    source: str
    columns: Mapping[str, str]
    groups: tuple[list[int], ...]

    def __iter__(self) -> Iterator[Corpus]:
        for number, group in enumerate(self.groups, 1):
            rows = (self.table[index] for index in group)
            named = ({field: row[column] for field, column in self.columns.items()} for row in rows)
            yield context_corpus(f"context-{number}", zip(group, named, strict=True), self.source)


def _open(source: str, options: Mapping[str, str]) -> Any:
    bound_waiting()
    with needs_extra("datasets", f"Reading {source}"):
        import datasets

    datasets.config.HF_UPDATE_DOWNLOAD_COUNTS = False  # It would report each load, even of a local file.
    cache = str(cache_folder() / "datasets")
    try:
        if not source.startswith("hf:"):
            return datasets.Dataset.from_parquet(str(Path(source).expanduser().resolve(strict=True)), cache_dir=cache)
        name = source.removeprefix("hf:").removeprefix("//datasets/")
        splits = datasets.load_dataset(name, options.get("config"), revision=options.get("revision"), cache_dir=cache)
    except Exception as error:  # The errors of datasets, pyarrow and the hub's client have no base in common.
        raise InputError(f"Cannot load {source}: {error.__cause__ or error}") from error
    split = options.get("split") or next((name for name in ("test", "validation") if name in splits), None)
    if split is None and len(splits) == 1:
        [split] = splits
    if split not in splits:
        raise InputError(f"{source} has the splits {', '.join(splits)}. Choose one, as in {source},split={min(splits)}")
    return splits[split]


def _find_columns(present: list[str], options: Mapping[str, str], source: str) -> dict[str, str]:
    by_plain_name = {name.lower().replace(" ", "_"): name for name in present} | {name: name for name in present}
    columns = {}
    for field, usual in COLUMNS.items():
        wanted = [options[field]] if field in options else usual
        if found := next((by_plain_name[name] for name in wanted if name in by_plain_name), None):
            columns[field] = found
        elif field in ("question", "answer", "context") or field in options:
            raise InputError(
                f"{source} has no column {wanted[0]!r}, only {', '.join(present)}. Name one: {source},{field}=COLUMN"
            )
    return columns
