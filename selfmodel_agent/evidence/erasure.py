"""The only way out of the evidence store.

An erasure is one transaction, which also lists what it touched. The list stays until the later layers have let go,
so one that is interrupted is finished by whoever next opens the memory.
"""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from benchmark.api import Person
from benchmark.search.words import terms
from selfmodel_agent.evidence.database import scrub, transaction
from selfmodel_agent.evidence.echoes import Echoes
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.evidence.store import Evidence, digest, dump_people, text_columns

_ADDRESS = re.compile(r"[^\s@]+@\S+")


@dataclass(frozen=True, slots=True)
class Erased:
    sources: frozenset[str]
    """Every source that lost anything."""
    only_quotes: frozenset[str]
    """Those of them that lost nothing but their quotes of the others."""
    lost_words: frozenset[str]
    """The stems and addresses that no remaining message has."""

    def shows_in(self, *texts: str) -> bool:
        """A model reads messages side by side, so what it wrote about one that stays can hold an erased one's words."""
        return not self.lost_words.isdisjoint(_vocabulary(texts))


class Erasure:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._db = evidence, evidence.db

    def in_channel(self, name: str) -> list[Entry]:
        wanted = name.strip().lstrip("#").casefold()
        rooms = self._db.execute("SELECT DISTINCT thread, title FROM sources WHERE kind = 'chat'").fetchall()
        threads = {thread for thread, title in rooms if wanted in (thread.casefold(), title.lstrip("#").casefold())}
        return [entry for thread in sorted(threads) for entry in self._evidence.of_thread(thread)]

    def older_than(self, cutoff: datetime) -> list[Entry]:
        query = "SELECT seq FROM entries WHERE epoch < ?"
        return list(self._evidence.get(seq for (seq,) in self._db.execute(query, (cutoff.timestamp(),))).values())

    def erase(self, entries: Sequence[Entry], *, people: Collection[Person] = (), echoes: bool = True) -> None:
        """Delete these entries for good, with their copies in other mail, and take `people` off all address lines."""
        with transaction(self._db):
            self._db.execute("PRAGMA defer_foreign_keys = ON")
            lost = {word for entry in entries for word in _words_of(entry)}
            lost |= _vocabulary(text for person in people for text in (person.name, person.address))
            for entry in entries:
                self._mark(entry)
                (fingerprint, *_) = self._take_out(entry)
                self._db.execute("INSERT OR IGNORE INTO forgotten VALUES (?)", (fingerprint,))
            for source_id, kind in {entry.source_id: entry.kind for entry in entries}.items():
                if not self._db.execute("SELECT 1 FROM entries WHERE source_id = ?", (source_id,)).fetchone():
                    self._db.execute("DELETE FROM sources WHERE id = ?", (source_id,))
                    if not (people and kind == "chat"):  # Others may yet write on that day.
                        self._db.execute("INSERT OR IGNORE INTO forgotten VALUES (?)", (digest(source_id),))
            copies = Echoes(entries, [person.address for person in people]) if echoes else None
            for entry in self._evidence.since() if copies else ():
                if copies and entry.kind == "email" and (text := copies.removed_from(entry)) != entry.text:
                    self._cut(entry, text)
                if any(person in people for person in entry.recipients):
                    self._unaddress(entry, people)
            for entry in self._evidence.since():
                lost -= _words_of(entry)
            self._db.executemany("INSERT OR IGNORE INTO lost_words VALUES (?)", zip(lost))

    def derive_again(self, entries: Iterable[Entry]) -> None:
        """Add to an unfinished erasure these entries, which lost none of their own words."""
        with transaction(self._db):
            rows = ((entry.seq, entry.source_id) for entry in entries)
            self._db.executemany("INSERT OR IGNORE INTO erased VALUES (?, ?, 1)", rows)

    def unfinished(self) -> Erased | None:
        rows = self._db.execute("SELECT source_id, min(only_quotes) FROM erased GROUP BY source_id").fetchall()
        if not rows:
            return None
        lost = frozenset(word for (word,) in self._db.execute("SELECT word FROM lost_words"))
        return Erased(frozenset(s for s, _ in rows), frozenset(s for s, only in rows if only), lost)

    def finish(self) -> None:
        self._db.execute("DELETE FROM lost_words")
        scrub(self._db)
        self._db.execute("DELETE FROM erased")
        scrub(self._db)

    def _cut(self, entry: Entry, text: str) -> None:
        columns = text_columns(text, entry.kind, entry.author)
        self._mark(entry, only_quotes=columns[1] == entry.words)
        row = (entry.seq, *self._take_out(entry), *columns)
        self._db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)

    def _unaddress(self, entry: Entry, people: Collection[Person]) -> None:
        names = [name.casefold() for person in people for name in (person.name, person.address) if name]
        headers = {key: text for key, text in entry.headers.items() if not any(n in text.casefold() for n in names)}
        recipients = dump_people(person for person in entry.recipients if person not in people)
        self._mark(entry)
        self._db.execute("DELETE FROM sources WHERE id = ?", (entry.source_id,))
        row = (
            entry.source_id,
            entry.kind,
            entry.title,
            entry.thread,
            recipients,
            json.dumps(headers, ensure_ascii=False),
        )
        self._db.execute("INSERT INTO sources VALUES (?, ?, ?, ?, ?, ?)", row)

    def _mark(self, entry: Entry, *, only_quotes: bool = False) -> None:
        self._db.execute("INSERT OR REPLACE INTO erased VALUES (?, ?, ?)", (entry.seq, entry.source_id, only_quotes))

    def _take_out(self, entry: Entry) -> tuple[object, ...]:
        query = "DELETE FROM entries WHERE seq = ? RETURNING fingerprint, source_id, name, address, handle, time, epoch"
        (row,) = self._db.execute(query, (entry.seq,)).fetchall()
        return tuple(row)


def _words_of(entry: Entry) -> set[str]:
    people = (text for person in (entry.author, *entry.recipients) for text in (person.name, person.address))
    return _vocabulary([entry.title, entry.text, *people])


def _vocabulary(texts: Iterable[str]) -> set[str]:
    """An address also counts whole, since each of its parts may be common."""
    return {word for text in texts for word in (*terms(text), *([text.casefold()] if _ADDRESS.fullmatch(text) else ()))}
