"""A run's folder: one run at a time, and an earlier run set aside whole before another takes its place."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from benchmark.api import InputError
from benchmark.outputs import LEFTOVERS, write_file
from benchmark.report import review, store
from benchmark.report.write import REPORT_FILES
from benchmark.run import journal

ERRORS = "errors.log"
PREVIOUS = "previous"

_IDENTITY = ".identity"
_RESULTS = (store.INFO, store.ROWS, store.SOURCES, *store.GATE_FILES, *REPORT_FILES)


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / ".lock", blocking=False).acquire()
    except Timeout:
        raise InputError(f"Another run is writing to {folder}. Wait for it, or choose another --out.") from None
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error
    with lock:
        for draft in folder.glob(LEFTOVERS):
            draft.unlink()
        yield


def begin(folder: Path, identity: str) -> Path | None:
    """Make the folder this run's. Returns where another run that was there has been kept."""
    marker = folder / _IDENTITY
    same = marker.exists() and marker.read_text() == identity
    kept = None if same else _set_aside(folder)
    write_file(marker, identity)
    (folder / ERRORS).unlink(missing_ok=True)
    return kept


def _set_aside(folder: Path) -> Path | None:
    moved = [path for name in (*_RESULTS, review.FOLDER, ERRORS) if (path := folder / name).exists()]
    if not moved and not (folder / journal.FILE).exists():
        return None
    numbers = [int(path.name) for path in (folder / PREVIOUS).glob("*") if path.name.isdecimal()]
    kept = folder / PREVIOUS / str(max(numbers, default=0) + 1)
    kept.mkdir(parents=True)
    if (folder / journal.FILE).exists():
        # Copied, because the entrants that have not changed go on from it.
        shutil.copy(folder / journal.FILE, kept)
    for path in moved:
        if path.is_dir():
            # A reviewer's verdicts stay where the next `--verdicts` expects them.
            shutil.copytree(path, kept / path.name)
        else:
            path.rename(kept / path.name)
    return kept
