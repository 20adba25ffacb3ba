"""The folder of things that can be made again, and the SQLite tables in it."""

import hashlib
import json
import logging
import os
import sqlite3
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from itertools import batched
from pathlib import Path

from benchmark.api import InputError

FORMAT = 1
_KEYS_PER_QUERY = 500

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    """`MEMGAUGE_CACHE`, or else the user's cache."""
    if chosen := os.environ.get("MEMGAUGE_CACHE"):
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("memgauge")


def digest(*parts: object) -> str:
    """A hash of JSON values. The order of fields counts, as it does to a model that fills in a schema."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:40]


class Cache:
    """Bytes by key, in a file that threads and processes can share. It is created on first use."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.RLock()

    def get(self, key: str) -> bytes | None:
        return self.get_many([key]).get(key)

    def get_many(self, keys: Sequence[str]) -> dict[str, bytes]:
        def select(db: sqlite3.Connection) -> dict[str, bytes]:
            found: dict[str, bytes] = {}
            for some in batched(keys, _KEYS_PER_QUERY, strict=False):
                found.update(
                    db.execute(f"SELECT key, value FROM entry WHERE key IN ({','.join('?' * len(some))})", some)
                )
            return found

        return self._run(select)

    def put(self, entries: Iterable[tuple[str, bytes]]) -> None:
        rows = list(entries)
        self._run(lambda db: db.executemany("INSERT OR REPLACE INTO entry VALUES (?, ?)", rows))

    def purge(self) -> None:
        """Erase every entry, and leave no trace of it in the file or its log."""
        with self._lock:
            if self.path.exists():
                self._run(lambda db: db.executescript("DELETE FROM entry; VACUUM; PRAGMA wal_checkpoint(TRUNCATE);"))
            self._set_aside_path.unlink(missing_ok=True)

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    @property
    def _set_aside_path(self) -> Path:
        return self.path.with_suffix(".damaged")

    def _run[Result](self, work: Callable[[sqlite3.Connection], Result], *, repair: bool = True) -> Result:
        with self._lock:
            try:
                self._connection = self._connection or self._open()
                with self._connection:
                    return work(self._connection)
            except (sqlite3.DatabaseError, OSError) as error:
                damaged = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
                if not (damaged and repair):
                    raise InputError(
                        f"Cannot use the cache {self.path}: {error}. Check the free space and the permissions there."
                    ) from error
            self._set_aside()
            return self._run(work, repair=False)

    def _open(self) -> sqlite3.Connection:
        from filelock import FileLock

        self.path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite does not wait for its turn when it switches a new file to WAL.
        with FileLock(self.path.with_suffix(".lock")):
            if not self.path.exists():
                self.path.touch(mode=0o600)
            with closing(sqlite3.connect(self.path, timeout=60)) as db:
                self._prepare(db)
        db = sqlite3.connect(self.path, timeout=60, check_same_thread=False)
        db.execute("PRAGMA synchronous = NORMAL")
        return db

    def _prepare(self, db: sqlite3.Connection) -> None:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise InputError(
                f"The cache {self.path} was written by a newer memgauge (format {version}). "
                "Upgrade, or set MEMGAUGE_CACHE to another folder."
            )
        if version < FORMAT:
            db.executescript(
                "PRAGMA journal_mode = WAL;"
                "CREATE TABLE IF NOT EXISTS entry (key TEXT PRIMARY KEY, value BLOB NOT NULL);"
                f"PRAGMA user_version = {FORMAT};"
            )

    def _set_aside(self) -> None:
        self.close()
        self.path.replace(self._set_aside_path)
        for suffix in ("-wal", "-shm"):
            Path(f"{self.path}{suffix}").unlink(missing_ok=True)
        log.warning(
            "The cache %s was damaged. It is now %s, and a new one begins.", self.path, self._set_aside_path.name
        )
