"""The claims that models have made, and how far their reading has got. These cost tokens, so no rebuild drops them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal

from selfmodel_agent.evidence.database import open_database, transaction
from selfmodel_agent.knowledge.claims.claim import COLUMNS, Claim

Depth = Literal["skim", "read"]
"""The embedded model skims a few sentences. Any other model reads everything, skimmed or not."""

MOST_ATTEMPTS = 4

_MIGRATIONS = {
    "claims and readings": """
        CREATE TABLE claims (
            id INTEGER PRIMARY KEY AUTOINCREMENT, seq INTEGER NOT NULL, source_id TEXT NOT NULL, author TEXT NOT NULL,
            quote TEXT NOT NULL, said TEXT NOT NULL, holds TEXT NOT NULL, status TEXT NOT NULL, subject TEXT NOT NULL,
            attribute TEXT NOT NULL, value TEXT NOT NULL, model TEXT NOT NULL
        );
        CREATE UNIQUE INDEX claims_once ON claims (seq, subject, attribute, value, status);
        CREATE TABLE planned (depth TEXT PRIMARY KEY, cursor INTEGER NOT NULL);
        -- A batch keeps its members until it is read, so a rerun sends the very same request.
        CREATE TABLE batches (
            id INTEGER PRIMARY KEY AUTOINCREMENT, depth TEXT NOT NULL, pieces TEXT NOT NULL,
            attempts INTEGER NOT NULL DEFAULT 0
        );
    """
}

Piece = tuple[int, int]
"""An entry's `seq`, and which part of it: a long message is read in several."""


class ClaimStore:
    def __init__(self, path: Path) -> None:
        self.db = open_database(path, _MIGRATIONS)

    @property
    def newest(self) -> int:
        return int(self.db.execute("SELECT coalesce(max(id), 0) FROM claims").fetchone()[0])

    def since(self, cursor: int = 0) -> Iterator[tuple[int, Claim]]:
        for row in self.db.execute(f"SELECT id, {COLUMNS} FROM claims WHERE id > ? ORDER BY id", (cursor,)):
            yield row[0], Claim.from_row(row[1:])

    def planned_up_to(self, depth: Depth) -> int:
        """The last entry that needs no more planning. What was read in full needs no skimming."""
        query = "SELECT coalesce(max(cursor), 0) FROM planned WHERE depth IN (?, 'read')"
        return int(self.db.execute(query, (depth,)).fetchone()[0])

    def plan(self, depth: Depth, batches: Iterable[Sequence[Piece]], cursor: int) -> None:
        with transaction(self.db):
            self._queue(depth, batches, attempts=0)
            self.db.execute("INSERT OR REPLACE INTO planned VALUES (?, ?)", (depth, cursor))
            if depth == "read":
                self.db.execute("DELETE FROM batches WHERE depth = 'skim'")

    def waiting(self, depth: Depth) -> dict[int, list[Piece]]:
        query = "SELECT id, pieces FROM batches WHERE depth = ? AND attempts < ? ORDER BY id"
        return {batch: _pieces(pieces) for batch, pieces in self.db.execute(query, (depth, MOST_ATTEMPTS))}

    def finish(self, batch: int, claims: Iterable[Claim], model: str) -> int:
        """Keep a batch's claims and tick it off, together. Returns how many were new."""
        with transaction(self.db):
            self.db.execute("DELETE FROM batches WHERE id = ?", (batch,))
            insert = f"INSERT OR IGNORE INTO claims ({COLUMNS}, model) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
            return self.db.executemany(insert, [(*claim.row(), model) for claim in claims]).rowcount

    def halve(self, batch: int) -> None:
        """After a bad reply. Halves need shorter replies, and one awkward message cannot hold up the rest."""
        with transaction(self.db):
            query = "DELETE FROM batches WHERE id = ? RETURNING depth, pieces, attempts"
            ((depth, stored, attempts),) = self.db.execute(query, (batch,)).fetchall()
            pieces = _pieces(stored)
            middle = len(pieces) // 2
            self._queue(depth, [pieces[:middle], pieces[middle:]], attempts if middle else attempts + 1)

    def unread(self, *, given_up: bool = False) -> int:
        """How many messages wait for a model, or only those that were tried too often."""
        query = """SELECT count(DISTINCT json_extract(piece.value, '$[0]'))
                   FROM batches, json_each(pieces) AS piece WHERE attempts >= ?"""
        return int(self.db.execute(query, (MOST_ATTEMPTS if given_up else 0,)).fetchone()[0])

    def try_again(self) -> None:
        self.db.execute("UPDATE batches SET attempts = 0")

    def remove(self, ids: Iterable[int]) -> None:
        with transaction(self.db):
            self.db.executemany("DELETE FROM claims WHERE id = ?", [(claim_id,) for claim_id in ids])

    def close(self) -> None:
        self.db.close()

    def _queue(self, depth: Depth, batches: Iterable[Sequence[Piece]], attempts: int) -> None:
        rows = [(depth, json.dumps(pieces), attempts) for pieces in batches if pieces]
        self.db.executemany("INSERT INTO batches (depth, pieces, attempts) VALUES (?, ?, ?)", rows)


def _pieces(stored: str) -> list[Piece]:
    return [(seq, part) for seq, part in json.loads(stored)]
