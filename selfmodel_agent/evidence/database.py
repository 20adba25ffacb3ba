"""Opening, migrating and scrubbing the SQLite files of the agent."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from benchmark.api import InputError

BUSY_SECONDS = 60

_SETTINGS = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS migrations (name TEXT PRIMARY KEY);
"""


class DamagedError(InputError):
    """The file is no longer a database."""


def open_database(path: Path, migrations: Mapping[str, str]) -> sqlite3.Connection:
    """Open or create a database, and apply those of the named SQL scripts that it has not had, in order.

    The connection commits each statement as it goes; `transaction` groups them.
    The names are the format's version: a file that has had a migration unknown here is refused.
    """
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        # SQLite does not wait for its turn when it switches a new file to WAL.
        with FileLock(path.with_name(".opening.lock")):
            db.executescript(_SETTINGS)
            _migrate(db, path, migrations)
    except sqlite3.DatabaseError as error:
        db.close()
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise DamagedError(f"{path} is damaged: {error}. Restore it from a backup.") from error
        raise InputError(f"{path} cannot be opened: {error}.") from error
    except InputError:
        db.close()
        raise
    return db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """Write all or nothing. An inner use joins the outer one. Do not `await` inside: other tasks share `db`."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def scrub(db: sqlite3.Connection) -> None:
    """Leave no trace of deleted rows in the file's free pages or its write-ahead log, or in a full-text index."""
    for (table,) in db.execute(
        "SELECT name FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL%USING fts5(%'"
    ).fetchall():
        db.execute(f"INSERT INTO {table} ({table}) VALUES ('optimize')")
    db.execute("VACUUM")
    busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if busy:
        raise InputError("Another process is reading this memory, so deleted text is still on disk. Try again.")


def delete_database(path: Path) -> None:
    """Remove a closed database with its side files. The log goes first, so that no new file can inherit it."""
    for suffix in ("-wal", "-shm", ""):
        path.with_name(path.name + suffix).unlink(missing_ok=True)


def _migrate(db: sqlite3.Connection, path: Path, migrations: Mapping[str, str]) -> None:
    applied = {name for (name,) in db.execute("SELECT name FROM migrations")}
    if unknown := applied - migrations.keys():
        raise InputError(f"{path} was written by a newer memgauge (it has had {min(unknown)!r}). Upgrade to open it.")
    for name in (name for name in migrations if name not in applied):
        with transaction(db):
            for statement in _statements(migrations[name]):
                db.execute(statement)
            db.execute("INSERT INTO migrations VALUES (?)", (name,))


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit the open transaction, so scripts are run a statement at a time."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
