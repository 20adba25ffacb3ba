"""What stays hidden even inside a folder that a program may read: keys, runs and credentials."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from benchmark.api import InputError
from benchmark.models.cache import cache_folder

MOST_ENTRIES = 300_000

_HOME_SECRETS = (".ssh", ".aws", ".azure", ".gnupg", ".kube", ".docker", ".config/gcloud", ".config/gh")
_SECRET = re.compile(
    r"\.env(rc|\..*)?|.*\.env|\.(git|hg|svn|ssh|aws|gnupg|netrc|npmrc|pypirc|pgpass|git-credentials)"
    r"|id_(rsa|dsa|ecdsa|ed25519)|\.?(credentials|secrets?)(\.(json|toml|ya?ml|txt|ini))?|.*\.(key|p12|pfx)"
    r"|memgauge\.toml|(answers|questions|results)\.(jsonl|csv|ya?ml)",
    re.IGNORECASE,
)
_DATA = re.compile(r".*\.(jsonl?|ndjson|[ct]sv|ya?ml|parquet|xlsx|md|markdown|eml|mbox|zip|html|sqlite.*)|mbox", re.I)
_PROGRAM_DATA = ("adapter.json", "package.json")
_OF_A_RUN = (
    *("state", "previous", "batch", "disagreements"),
    *("journal.jsonl", "sources.json", "report.html", "gate.json", "gate.md", "junit.xml"),
)
"""What quotes a suite or its key, where an earlier run was written into the program's own folder."""
_LIBRARIES = ("node_modules", "site-packages", "__pycache__")


def credentials() -> list[Path]:
    """The cache counts as one: it holds downloaded suites, and what judges said about their keys."""
    return [cache_folder(), *(Path.home() / name for name in _HOME_SECRETS)]


@dataclass(frozen=True, slots=True)
class Sorted:
    private: list[Path]
    public: list[Path]
    """Files only, and none of an installed library."""


def sort_files(folder: Path, hidden: Collection[Path]) -> Sorted:
    """Search a folder of code. If it is itself to be hidden, as a suite beside its adapter is, only code stays."""
    folder, home = folder.resolve(), Path.home().resolve()
    skipped = {path.resolve() for path in hidden}
    found, waiting, seen = Sorted([], []), [folder], 0
    while waiting:
        parent = waiting.pop()
        entries = _entries(parent)
        if (seen := seen + len(entries)) > MOST_ENTRIES:
            raise InputError(f"{folder} holds over {MOST_ENTRIES:,} files. Give the program a folder of its own.")
        names = {entry.name for entry in entries}
        if parent != folder and _is_run(names):
            found.private.append(parent)
            continue
        for entry in entries:
            path = Path(entry.path)
            is_data = folder in skipped and _DATA.fullmatch(entry.name) and entry.name not in _PROGRAM_DATA
            is_setting = parent == home and entry.name.startswith(".")
            if is_data or is_setting or path in skipped or _is_private(entry, names):
                found.private.append(path)
            elif entry.is_dir(follow_symlinks=False):
                waiting += [] if entry.name in _LIBRARIES else [path]
            elif entry.is_file():
                found.public.append(path)
    return found


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def _is_run(names: Collection[str]) -> bool:
    return ".identity" in names or "journal.jsonl" in names or ("run.json" in names and "results.jsonl" in names)


def _is_private(entry: os.DirEntry[str], beside: Collection[str]) -> bool:
    if entry.name in _OF_A_RUN and _is_run(beside):
        return True
    if entry.is_dir():
        is_environment = Path(entry.path, "pyvenv.cfg").exists()
        in_suite = entry.name in ("corpus", "questions") and "corpus" in beside and "questions" in beside
        return in_suite or (entry.name.startswith(".") and bool(_SECRET.fullmatch(entry.name)) and not is_environment)
    # A read-only mount does not stop a program from connecting to a socket, or writing to a pipe.
    return bool(_SECRET.fullmatch(entry.name)) or not (entry.is_file() or entry.is_symlink())
