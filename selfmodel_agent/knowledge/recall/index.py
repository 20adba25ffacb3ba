"""The passages of every message, with their words and vectors. All of it can be rebuilt from the evidence."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from benchmark.models.interface import Embedder
from benchmark.search.passages import Passage
from benchmark.search.sentences import sentences
from benchmark.search.vectors import VectorIndex
from benchmark.search.words import WordIndex, terms, words
from selfmodel_agent.evidence.database import transaction
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.knowledge.identity.accounts import account_key
from selfmodel_agent.knowledge.recall.pieces import Piece, cut
from selfmodel_agent.knowledge.recall.traits import Trait

_EMBEDDED_PER_COMMIT = 512

_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS passages (
        row INTEGER PRIMARY KEY, seq INTEGER, piece INTEGER, thread INTEGER, account INTEGER, epoch INTEGER,
        day INTEGER, traits INTEGER, holds INTEGER, new_terms INTEGER, figures TEXT,
        source_id TEXT, title TEXT, author TEXT, time TEXT, text TEXT, keys TEXT, UNIQUE (seq, piece))""",
    "CREATE INDEX IF NOT EXISTS passages_by_source ON passages (source_id)",
    "CREATE TABLE IF NOT EXISTS unembedded (row INTEGER PRIMARY KEY)",
    "CREATE TABLE IF NOT EXISTS mailed (sentence INTEGER, row INTEGER, PRIMARY KEY (sentence, row)) WITHOUT ROWID",
)


@dataclass(frozen=True, slots=True)
class Stored:
    row: int
    passage: Passage
    holds: int
    figures: list[str]


class PassageIndex:
    def __init__(self, db: sqlite3.Connection, embedder: Embedder) -> None:
        self.db, self.embedder = db, embedder
        for statement in _SCHEMA:
            db.execute(statement)
        self.words, self.vectors = WordIndex(db), VectorIndex(db)
        self._heard: set[str] = set()

    def add(self, entries: Iterable[Entry]) -> None:
        """Make the entries searchable by word. Their vectors follow with `embed`."""
        added: dict[int, list[str]] = {}
        for entry in entries:
            for position, piece in enumerate(cut(entry, self._was_mailed)):
                said = terms(f"{entry.title} {piece.text}")
                new_terms = sum(not self.words.knows(term) for term in set(said) - self._heard)
                self._heard.update(said)
                if row := self._insert(entry, position, piece, new_terms):
                    added[row] = said
        self.words.put(added)
        self.db.executemany("INSERT OR IGNORE INTO unembedded VALUES (?)", ((row,) for row in added))

    def add_keys(self, seq: int, keys: str) -> None:
        """Let more words find a message: those of a claim that was drawn from it."""
        pieces = self.db.execute("SELECT row, title, text, keys FROM passages WHERE seq = ?", (seq,)).fetchall()
        if pieces:
            wanted = set(terms(keys))
            row, title, text, held = max(pieces, key=lambda piece: len(wanted.intersection(terms(piece[2]))))
            own = terms(f"{title} {text}")
            extra = sorted(wanted.union(held.split()).difference(own))
            self.db.execute("UPDATE passages SET keys = ? WHERE row = ?", (" ".join(extra), row))
            self.words.put({row: own + extra})

    async def embed(self, limit: int | None = None) -> int:
        """Embed up to `limit` of the passages that lack a vector, newest first, and count them."""
        query = "SELECT row, title, text, traits FROM unembedded JOIN passages USING (row) ORDER BY row DESC LIMIT ?"
        done = 0
        while batch := self.db.execute(
            query, (_EMBEDDED_PER_COMMIT if limit is None else min(_EMBEDDED_PER_COMMIT, limit - done),)
        ).fetchall():
            rows = [row for row, *_ in batch]
            # A subject says what a mail is about. A channel's name seldom does.
            texts = [f"{title}\n{text}" if traits & Trait.MAIL else text for _, title, text, traits in batch]
            vectors = await self.embedder.embed(texts)
            with transaction(self.db):
                self.vectors.put(rows, vectors)
                self.db.executemany("DELETE FROM unembedded WHERE row = ?", ((row,) for row in rows))
            done += len(rows)
        return done

    def remove(self, source_ids: Iterable[str]) -> None:
        found = self.db.execute(
            "DELETE FROM passages WHERE source_id IN (SELECT value FROM json_each(?)) RETURNING row",
            (json.dumps(list(source_ids)),),
        )
        rows = [row for (row,) in found]
        for table in ("unembedded", "mailed"):
            self.db.execute(f"DELETE FROM {table} WHERE row IN (SELECT value FROM json_each(?))", (json.dumps(rows),))
        self._heard.clear()
        self.words.remove(rows)
        self.vectors.remove(rows)

    def fetch(self, rows: Sequence[int]) -> list[Stored]:
        """In the order given."""
        if not rows:
            return []
        found = self.db.execute(
            "SELECT row, holds, figures, source_id, title, author, time, text, seq, piece "
            "FROM json_each(?) JOIN passages ON row = value ORDER BY key",
            (json.dumps(rows),),
        )
        return [
            Stored(row, Passage(source, title, by, datetime.fromisoformat(time), text, (seq, at)), holds, held.split())
            for row, holds, held, source, title, by, time, text, seq, at in found
        ]

    def _was_mailed(self, sentence: str) -> bool:
        known = self.db.execute("SELECT 1 FROM mailed WHERE sentence = ?", (_fingerprint(sentence),))
        return known.fetchone() is not None

    def _insert(self, entry: Entry, position: int, piece: Piece, new_terms: int) -> int | None:
        """The new row, or None if the piece is there already."""
        place = (entry.seq, position, number(entry.thread), number(account_key(entry.author)))
        when = (int(entry.time.timestamp()), entry.time.toordinal())
        held = (int(piece.traits), piece.holds, new_terms, " ".join(piece.figures))
        shown = (entry.source_id, entry.title, entry.author.name, entry.time.isoformat(), piece.text)
        inserted = self.db.execute(
            f"INSERT OR IGNORE INTO passages VALUES (NULL, {'?, ' * 15}'')", (*place, *when, *held, *shown)
        )
        if not inserted.rowcount:
            return None
        if entry.kind == "email":
            marks = ((_fingerprint(sentence), inserted.lastrowid) for sentence in sentences(piece.text))
            self.db.executemany("INSERT OR IGNORE INTO mailed VALUES (?, ?)", marks)
        return inserted.lastrowid


def number(name: str) -> int:
    """A 63-bit stand-in for a name, so that whole columns load and compare as numbers."""
    return int.from_bytes(hashlib.blake2b(name.encode(errors="replace"), digest_size=8).digest()) >> 1


def _fingerprint(sentence: str) -> int:
    return number(" ".join(words(sentence)))
