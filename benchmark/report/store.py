"""A run on disk: `run.json`, `results.jsonl` and `sources.json`."""

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel, ValidationError

from benchmark.api import InputError
from benchmark.frozen import Frozen
from benchmark.outputs import write_file
from benchmark.results import FORMAT, Row, Run, RunInfo

INFO = "run.json"
ROWS = "results.jsonl"
SOURCES = "sources.json"
GATE_FILES = ("gate.md", "junit.xml", "gate.json")

_EVERY_ROW = ("system", "model", "trial", "id", "question", "type", "difficulty")
_ALWAYS_WRITTEN = {
    "answers": (*_EVERY_ROW, "answer", "source_ids", "correct"),
    "recall": (*_EVERY_ROW, "context", "source_ids"),
}


class _Sources(Frozen):
    format: int = FORMAT
    sources: Mapping[str, Mapping[str, str]]


def save_run(run: Run, folder: Path) -> None:
    """`run.json` goes first and comes back last, so a save that is cut short never passes for a whole run."""
    staged = folder / f".{ROWS}.new"
    write_file(staged, _lines(run))
    for outdated in (INFO, *GATE_FILES):
        (folder / outdated).unlink(missing_ok=True)
    staged.replace(folder / ROWS)
    write_file(folder / SOURCES, json.dumps(_Sources(sources=run.sources).model_dump(), ensure_ascii=False))
    write_file(folder / INFO, run.info.model_dump_json(indent=2) + "\n")


def _lines(run: Run) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for row in run.rows:
        always = {name: getattr(row, name) for name in _ALWAYS_WRITTEN[run.info.kind]}
        yield encode(always | row.model_dump(exclude_defaults=True)) + "\n"


def compact(row: Row) -> Row:
    """The same row in less memory, for runs of 100,000 questions: rows are frozen, so they can share equal verdicts."""
    for name in ("rules", "judge", "recalled"):
        if (part := getattr(row, name)) is not None:
            vars(row)[name] = _first_equal(part)
    return row


@lru_cache(maxsize=4096)
def _first_equal(part: Frozen) -> Frozen:
    return part


def is_run(folder: Path) -> bool:
    return (folder / INFO).is_file()


def load_run(folder: Path) -> Run:
    if not is_run(folder):
        cause = f"it has no {INFO}" if folder.is_dir() else "there is no such folder"
        raise InputError(f"{folder} is not a finished run: {cause}. Give the --out folder of run, grade or recall.")
    info = read_stored(folder / INFO, RunInfo)
    sources = read_stored(folder / SOURCES, _Sources).sources if (folder / SOURCES).exists() else {}
    return Run(info, tuple(_read_rows(folder / ROWS, info)), sources)


def _read_rows(path: Path, info: RunInfo) -> Iterator[Row]:
    entrants = {(entrant.system, entrant.model) for entrant in info.entrants}
    place = str(path)
    try:
        with path.open("rb") as file:
            for number, line in enumerate(file, 1):
                place = f"{path}, line {number}"
                if line.strip():
                    row = Row.model_validate_json(line)
                    if (row.system, row.model) not in entrants:
                        raise InputError(f"{place}: {INFO} does not list {row.system} with {row.model}.")
                    yield compact(row)
    except (OSError, ValueError) as error:
        raise _unreadable(place, error) from error


def read_stored[Stored: BaseModel](path: Path, model: type[Stored]) -> Stored:
    """Read a JSON file that has a `format` number."""
    try:
        content = json.loads(path.read_bytes())
        version = content.get("format") if isinstance(content, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise InputError(f"{path} has format {version}, and this memgauge reads up to {FORMAT}. Upgrade memgauge.")
        return model.model_validate(content)
    except (OSError, ValueError) as error:
        raise _unreadable(str(path), error) from error


def _unreadable(place: str, error: OSError | ValueError) -> InputError:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return InputError(f"{place}: {'.'.join(map(str, first['loc'])) or 'cannot be read'}: {first['msg']}.")
    return InputError(f"{place}: {error.strerror if isinstance(error, OSError) else error}.")
