"""Which format a file or folder is in, by its content."""

from pathlib import Path

from benchmark.api import InputError
from benchmark.suite.records import SUFFIXES
from benchmark.suite.suite import Suite
from corpora.suites.json_list import first_fields
from corpora.suites.locomo import load_locomo
from corpora.suites.longmemeval import load_longmemeval
from corpora.suites.mnemo import is_mnemo, load_mnemo
from corpora.suites.own import load_own
from corpora.suites.questions import find_rows_file

_LOCOMO = {"conversation", "qa"}
_LONGMEMEVAL = {"haystack_sessions"}
_AUDIT = {"question_id", "error_type"}


def load_path(path: Path) -> Suite:
    path = path.expanduser().resolve()
    return _load_folder(path) if path.is_dir() else _load_file(path)


def _load_folder(folder: Path) -> Suite:
    if is_mnemo(folder):
        return load_mnemo(folder)
    if folder.name in ("corpus", "questions") and is_mnemo(folder.parent):
        return load_mnemo(folder.parent)
    if questions := find_rows_file(folder, "questions"):
        return _load_file(questions)
    inside = [*_files_with(_LOCOMO, folder), *_files_with(_LONGMEMEVAL, folder)]
    inside += [path for path in sorted(folder.glob("*")) if is_mnemo(path)]
    if len(inside) > 1:
        raise InputError(f"{folder} holds several suites. Choose one of {', '.join(map(str, inside))}.")
    if not inside:
        raise InputError(
            f"{folder} is not a suite. Put questions.csv (or .jsonl or .yaml) beside your messages, "
            "with the columns question and answer. A suite in the mnemo layout needs corpus/manifest.jsonl."
        )
    return load_path(inside[0])


def _load_file(path: Path) -> Suite:
    fields = first_fields(path)
    if fields >= _LOCOMO:
        return load_locomo(path)
    if fields >= _LONGMEMEVAL:
        return load_longmemeval(path)
    if fields >= _AUDIT:
        beside = _files_with(_LOCOMO, path.parent)
        if len(beside) != 1:
            raise InputError(f"{path} is an audit of LoCoMo, so its folder must hold exactly one LoCoMo file.")
        return load_locomo(beside[0], audit=path)
    if path.parent.name in ("corpus", "questions") and is_mnemo(path.parent.parent):
        is_subset = path.parent.name == "questions" and path.stem.lower() not in ("questions", "answers")
        return load_mnemo(path.parent.parent, path if is_subset else None)
    if path.suffix.lower() in (*SUFFIXES, ".txt", ".xlsx"):
        return load_mnemo(path.parent, path) if is_mnemo(path.parent) else load_own(path)
    if questions := find_rows_file(path.parent, "questions"):
        raise InputError(f"{path} holds no questions. Give their file instead: {questions}")
    raise InputError(f"{path} holds no questions. Put questions.csv beside it, and give their folder as the suite.")


def _files_with(fields: set[str], folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*.json")) if first_fields(path) >= fields]
