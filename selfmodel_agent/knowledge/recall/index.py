"""The passages of every message, with their words and vectors. All of it can be rebuilt from the evidence."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from benchmark.models.interface import Embedder
from benchmark.search.passages import Passage, split_text
from benchmark.search.sentences import sentences
from benchmark.search.vectors import VectorIndex
from benchmark.search.words import WordIndex, terms, words
from selfmodel_agent.evidence.database import transaction
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.knowledge.dates import find_dates, without_dates
from selfmodel_agent.knowledge.identity.accounts import account_key
from selfmodel_agent.knowledge.recall.traits import Trait, traits

PASSAGE_CHARS = 450
_EMBEDDED_PER_COMMIT = 512

_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS passages (
        row INTEGER PRIMARY KEY, seq INTEGER, piece INTEGER, thread INTEGER, account INTEGER, epoch INTEGER,
        day INTEGER, cost INTEGER, traits INTEGER, source_id TEXT, title TEXT, author TEXT, time TEXT, text TEXT,
        keys TEXT DEFAULT '', UNIQUE (seq, piece))""",
    "CREATE INDEX IF NOT EXISTS passages_by_source ON passages (source_id)",
    "CREATE TABLE IF NOT EXISTS unembedded (row INTEGER PRIMARY KEY)",
    "CREATE TABLE IF NOT EXISTS mailed (sentence INTEGER, row INTEGER, PRIMARY KEY (sentence, row)) WITHOUT ROWID",
)


class PassageIndex:
    def __init__(self, db: sqlite3.Connection, embedder: Embedder) -> None:
        self.db, self.embedder = db, embedder
        for statement in _SCHEMA:
            db.execute(statement)
        self.words, self.vectors = WordIndex(db), VectorIndex(db)

    def add(self, entries: Iterable[Entry]) -> None:
        """Make the entries searchable by word. Their vectors follow with `embed`."""
        added: dict[int, list[str]] = {}
        for entry in entries:
            for piece, (text, quoted) in enumerate(self._pieces(entry)):
                if row := self._insert(entry, piece, text, quoted):
                    added[row] = terms(f"{entry.title} {text}")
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
        done = 0
        while batch := self.db.execute(
            "SELECT row, title, author, text, traits FROM unembedded JOIN passages USING (row) ORDER BY row DESC LIMIT ?",
            (_EMBEDDED_PER_COMMIT if limit is None else min(_EMBEDDED_PER_COMMIT, limit - done),),
        ).fetchall():
            rows = [row for row, *_ in batch]
            vectors = await self.embedder.embed([describe(*fields) for _, *fields in batch])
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
        self.words.remove(rows)
        self.vectors.remove(rows)

    def passages(self, rows: Sequence[int]) -> dict[int, Passage]:
        found = self.db.execute(
            "SELECT row, source_id, title, author, time, text, seq, piece FROM passages "
            "WHERE row IN (SELECT value FROM json_each(?))",
            (json.dumps(rows),),
        )
        return {
            row: Passage(source_id, title, author, datetime.fromisoformat(time), text, (seq, piece))
            for row, source_id, title, author, time, text, seq, piece in found
        }

    def _pieces(self, entry: Entry) -> Iterator[tuple[str, bool]]:
        """The author's words, then whatever they quote that the memory has from nowhere else."""
        for text in list(split_text(entry.words, PASSAGE_CHARS)) or [""]:
            yield text, False
        unheard = [sentence for sentence in sentences(entry.quoted) if not self._was_mailed(sentence)]
        for text in split_text(" ".join(unheard), PASSAGE_CHARS):
            yield f"> {text}", True

    def _was_mailed(self, sentence: str) -> bool:
        # Attribution lines and greetings are too slight to be worth keeping.
        slight = sentence.endswith(":") or len(sentence.split()) < 4
        known = self.db.execute("SELECT 1 FROM mailed WHERE sentence = ?", (_fingerprint(sentence),))
        return slight or known.fetchone() is not None

    def _insert(self, entry: Entry, piece: int, text: str, quoted: bool) -> int | None:
        dates = find_dates(text, entry.time)
        held = traits(without_dates(text, dates), dated=bool(dates))
        held |= (Trait.QUOTED if quoted else 0) | (Trait.MAIL if entry.kind != "chat" else 0)
        place = (entry.seq, piece, number(entry.thread), number(account_key(entry.author)))
        when = (int(entry.time.timestamp()), entry.time.toordinal())
        shown = (entry.source_id, entry.title, entry.author.name, entry.time.isoformat(), text)
        inserted = self.db.execute(
            "INSERT OR IGNORE INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '')",
            (*place, *when, len(text) + len(entry.source_id) + len(entry.title), int(held), *shown),
        )
        if not inserted.rowcount:
            return None
        if entry.kind == "email":
            marks = ((_fingerprint(sentence), inserted.lastrowid) for sentence in sentences(text))
            self.db.executemany("INSERT OR IGNORE INTO mailed VALUES (?, ?)", marks)
        return inserted.lastrowid


def describe(title: str, author: str, text: str, held: int) -> str:
    """What the models are shown of a passage. A subject says what a mail is about; a channel's name seldom does."""
    return f"{title}\n{author}: {text}" if held & Trait.MAIL else f"{author}: {text}"


def number(name: str) -> int:
    """A 63-bit stand-in for a name, so that whole columns load and compare as numbers."""
    return int.from_bytes(hashlib.blake2b(name.encode(errors="replace"), digest_size=8).digest()) >> 1


def _fingerprint(sentence: str) -> int:
    return number(" ".join(words(sentence)))
