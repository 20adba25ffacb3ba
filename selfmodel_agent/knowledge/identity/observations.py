"""What the messages have shown about names so far. Each message adds to it once; nothing here is a conclusion."""

import re
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass

from benchmark.api import Person
from benchmark.search.sentences import sentences
from selfmodel_agent.evidence.entry import Entry, bare_subject
from selfmodel_agent.knowledge.identity.accounts import account_key, is_bot
from selfmodel_agent.knowledge.identity.naming import is_explicit, may_name
from selfmodel_agent.knowledge.identity.spotting import greeted_name, own_nicknames, sightings

_TABLES = {
    "seen_accounts": "name TEXT, address TEXT, handle TEXT, bot INTEGER, UNIQUE (name, address, handle)",
    "seen_nicknames": "account TEXT, name TEXT, UNIQUE (account, name)",
    "seen_names": "name TEXT UNIQUE, uses INTEGER, proper INTEGER, work INTEGER, first REAL, last REAL",
    "seen_namings": "sentence TEXT UNIQUE, source_id TEXT, time REAL",
    "seen_titles": "kind TEXT, title TEXT, UNIQUE (kind, title)",
}
_COUNT_NAME = """
    INSERT INTO seen_names VALUES (?1, 1, ?2, ?3, ?4, ?4) ON CONFLICT (name) DO UPDATE
    SET uses = uses + 1, proper = proper + ?2, work = work + ?3, first = min(first, ?4), last = max(last, ?4)
    RETURNING uses
"""
_LONGEST_NAMING = 400
_ADDRESS = re.compile(r"https?://\S+")


@dataclass(frozen=True, slots=True)
class NameUse:
    name: str
    uses: int
    proper: int
    work: int
    first: float
    last: float

    @property
    def is_proper(self) -> bool:
        """Whether it has its capital too often for the starts of sentences to explain."""
        return 3 * self.proper >= self.uses


@dataclass(frozen=True, slots=True)
class Said:
    sentence: str
    source_id: str
    time: float


class Observations:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        for table, columns in _TABLES.items():
            db.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")

    def add(self, entries: Iterable[Entry]) -> None:
        accounts: dict[Person, bool] = {}
        for entry in entries:
            for person in (entry.author, *entry.recipients):
                if person not in accounts:
                    accounts[person] = is_bot(person, entry.headers if person is entry.author else {})
            self._note_nicknames(entry)
            self._note_names(entry)
        self._db.executemany(
            "INSERT OR IGNORE INTO seen_accounts VALUES (?, ?, ?, ?)",
            ((p.name, p.address, p.handle, bot) for p, bot in accounts.items() if p.name or p.address),
        )

    def clear(self) -> None:
        for table in _TABLES:
            self._db.execute(f"DELETE FROM {table}")

    def accounts(self) -> dict[Person, bool]:
        """Whether each is a bot, in order of first appearance."""
        rows = self._db.execute("SELECT * FROM seen_accounts ORDER BY rowid")
        return {Person(name, address, handle): bool(bot) for name, address, handle, bot in rows}

    def nicknames(self) -> list[tuple[str, str]]:
        return self._db.execute("SELECT * FROM seen_nicknames ORDER BY rowid").fetchall()

    def names(self) -> list[NameUse]:
        return [NameUse(*row) for row in self._db.execute("SELECT * FROM seen_names WHERE proper ORDER BY rowid")]

    def namings(self) -> list[Said]:
        return [Said(*row) for row in self._db.execute("SELECT * FROM seen_namings ORDER BY time")]

    def channels(self) -> list[str]:
        return [title for (title,) in self._db.execute("SELECT title FROM seen_titles WHERE kind = 'chat'")]

    def _note_nicknames(self, entry: Entry) -> None:
        nicknames = [(entry.author, name) for name in own_nicknames(entry)]
        if greeted := greeted_name(entry):
            nicknames.append((entry.recipients[0], greeted))
        for person, name in nicknames:
            self._db.execute("INSERT OR IGNORE INTO seen_nicknames VALUES (?, ?)", (account_key(person), name))

    def _note_names(self, entry: Entry) -> None:
        time = entry.time.timestamp()
        title = (entry.kind, bare_subject(entry.title))
        if self._db.execute("INSERT OR IGNORE INTO seen_titles VALUES (?, ?)", title).rowcount:
            # What one subject line after another names is a piece of work.
            for seen in sightings(title[1]):
                self._db.execute("UPDATE seen_names SET work = work + 1 WHERE name = ?", (seen.name,))
        before = ""
        for sentence in sentences(_ADDRESS.sub("", entry.words)):
            uses = [
                self._db.execute(_COUNT_NAME, (seen.name, seen.proper, seen.work, time)).fetchone()[0]
                for seen in sightings(sentence)
            ]
            # Whatever words a rename is announced in, the new name is seldom heard before it.
            said = [sentence] if 1 in uses or is_explicit(sentence) else []
            # "Kite needs another name. We have picked Heron."
            said += [f"{before} {sentence}"] if before and 1 in uses else []
            self._db.executemany(
                "INSERT OR IGNORE INTO seen_namings VALUES (?, ?, ?)",
                ((text, entry.source_id, time) for text in said if len(text) <= _LONGEST_NAMING),
            )
            before = sentence if may_name(sentence) else ""
