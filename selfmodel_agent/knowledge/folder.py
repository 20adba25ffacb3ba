"""The agent's folder: what lies where, who may read it, and who may write to it now."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from benchmark.api import InputError
from benchmark.outputs import LEFTOVERS

log = logging.getLogger(__name__)


class BusyError(InputError):
    """Another process is writing to the folder."""


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.evidence = root / "evidence.db"
        self.claims = root / "claims.db"
        self.decisions = root / "decisions.db"
        self.edits = root / "edits.db"
        self.owner = root / "owner.json"
        self.pages = root / "pages"
        self.index = root / "index" / "index.db"
        self.cache = root / "cache"
        self.batch = root / "batch"
        self._lock = FileLock(root / "lock", thread_local=False)

    def create(self) -> None:
        """Make the folder, or an existing one, private to the user."""
        try:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._refuse_foreign_files()
            self.root.chmod(0o700)
        except OSError as error:
            raise InputError(f"{self.root} cannot hold a memory: {error.strerror}.") from error
        Path(self._lock.lock_file).touch()

    def require_memory(self) -> None:
        if not self.evidence.exists():
            raise InputError(f"There is no memory in {self.root} yet. Start with `selfmodel ingest PATH`.")

    def drop_leftovers(self) -> None:
        for leftover in (*self.root.glob(LEFTOVERS), *self.pages.rglob(LEFTOVERS)):
            leftover.unlink(missing_ok=True)

    @contextmanager
    def locked(self, *, wait: bool = True) -> Iterator[None]:
        """Be the only process that writes. The lock is re-entrant, and dies with its process."""
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            if not wait:
                raise BusyError(f"Another process is writing to {self.root}.") from None
            log.warning("Waiting for another process that is writing to %s.", self.root)
            self._lock.acquire()
        try:
            yield
        finally:
            self._lock.release()

    def _refuse_foreign_files(self) -> None:
        """`forget` and `check` delete from these subfolders, so they must not be someone's own."""
        if self.evidence.exists() or (self.pages / "priorities.md").exists() or (self.pages / "goals.md").exists():
            return
        for used in (self.pages, self.index.parent, self.cache, self.batch):
            if used.exists() and any(used.iterdir()):
                raise InputError(f"{self.root} is not a memory and already has a {used.name}/. Name a new folder.")
