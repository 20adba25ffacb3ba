"""Who writes where, when and to whom."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from email.utils import parseaddr
from typing import Literal

from benchmark.api import Person
from selfmodel_agent.evidence.entry import Entry, bare_subject
from selfmodel_agent.evidence.new_words import signature
from selfmodel_agent.knowledge.identity.accounts import account_key

Deed = Literal["wrote", "received", "delivered", "exchanged", "hour", "signed"]

CROWD = 12
"""A mail to more people than this says nothing about who works with whom."""
LONGEST_PLACE = 90
LONGEST_SIGNATURE = 200

_COUNT = """
    INSERT INTO tallies VALUES (?1, ?2, ?3, 1, ?4, ?5, ?4, ?6) ON CONFLICT DO UPDATE SET
        count = count + 1, first = min(first, ?4), epoch = max(epoch, ?5),
        last = iif(?5 > epoch, ?4, last), source_id = iif(?5 > epoch, ?6, source_id)
"""


@dataclass(frozen=True, slots=True)
class Tally:
    detail: str
    count: int
    last: date
    source_id: str
    """The latest message that counted."""


class Activity:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def add(self, entries: Sequence[Entry]) -> None:
        rows = [
            (*deed, entry.time.date().isoformat(), entry.time.timestamp(), entry.source_id)
            for entry in entries
            for deed in self._deeds(entry)
        ]
        self._db.executemany(_COUNT, rows)
        touch = "UPDATE topics SET stale = 1 WHERE key = (SELECT topic FROM accounts WHERE account = ?)"
        self._db.executemany(touch, {row[:1] for row in rows})

    def tallies(self, topic: str, *deeds: Deed, limit: int = -1) -> list[Tally]:
        """A person's deeds over all their accounts, the most frequent first. Those they exchange with are topics."""
        query = f"""
            SELECT coalesce(other.topic, detail) AS shown, sum(count) AS total, last, source_id, max(epoch) AS latest
            FROM accounts AS own JOIN tallies USING (account)
            LEFT JOIN accounts AS other ON what = 'exchanged' AND other.account = detail
            WHERE own.topic = ? AND what IN ({", ".join("?" * len(deeds))})
            GROUP BY shown HAVING shown != own.topic ORDER BY total DESC, latest DESC, shown LIMIT ?
        """
        rows = self._db.execute(query, (topic, *deeds, limit))
        return [Tally(detail, count, date.fromisoformat(last), source) for detail, count, last, source, _ in rows]

    def total(self, topic: str, deed: Deed) -> Tally | None:
        """All of one deed. The detail is the day on which it first happened."""
        rows = "FROM accounts JOIN tallies USING (account) WHERE topic = ?1 AND what = ?2"
        query = f"SELECT (SELECT min(first) {rows}), sum(count), last, source_id, max(epoch) {rows}"
        first, count, last, source_id, _ = self._db.execute(query, (topic, deed)).fetchone()
        return Tally(first, count, date.fromisoformat(last), source_id) if count else None

    def signatures(self, topic: str | None = None) -> dict[str, Tally]:
        """The latest signature of this person, or of everyone who has one."""
        query = f"""
            SELECT topic, detail, count, last, source_id, max(epoch) FROM tallies JOIN accounts USING (account)
            WHERE what = 'signed' {"AND topic = ?" if topic else ""} GROUP BY topic
        """
        rows = self._db.execute(query, (topic,) if topic else ())
        return {key: Tally(text, n, date.fromisoformat(last), source) for key, text, n, last, source, _ in rows}

    def best_connected(self) -> str | None:
        """The person in the most conversations. In someone's own mailbox, that is them. A tie goes to who receives."""
        query = """
            SELECT key FROM topics JOIN accounts ON topic = key JOIN tallies USING (account)
            WHERE kind = 'person' AND what IN ('wrote', 'received', 'delivered')
            GROUP BY key ORDER BY count(DISTINCT detail) DESC, sum(count * (what = 'delivered')) DESC,
                sum(count) DESC, sum(count * (what = 'received')) DESC, key LIMIT 1
        """
        return next((str(key) for (key,) in self._db.execute(query)), None)

    def _deeds(self, entry: Entry) -> Iterator[tuple[str, Deed, str]]:
        author, where = account_key(entry.author), place(entry)
        yield author, "wrote", where
        yield author, "hour", f"{entry.kind} {entry.time.weekday()} {entry.time.hour}"
        if entry.kind == "email" and (card := signature(entry.text, entry.author.name)):
            yield author, "signed", card[:LONGEST_SIGNATURE]
        others = {account_key(person) for person in entry.recipients if len(entry.recipients) <= CROWD} - {author}
        yield from ((other, "received", where) for other in others)
        if (header := entry.headers.get("delivered-to")) and (mailbox := parseaddr(header)[1]):
            yield account_key(Person("", mailbox)), "delivered", where
        if entry.kind == "chat":
            others = self._take_turn(entry.thread, author)
        for other in others:
            yield author, "exchanged", other
            yield other, "exchanged", author

    def _take_turn(self, thread: str, author: str) -> set[str]:
        """In chat, a message is taken to answer whoever spoke before."""
        before = {
            account for (account,) in self._db.execute("SELECT account FROM last_speakers WHERE thread = ?", (thread,))
        }
        if author not in before:
            self._db.execute("INSERT OR REPLACE INTO last_speakers VALUES (?, ?)", (thread, author))
        return before - {author}


def place(entry: Entry) -> str:
    """What to call the conversation that a message is in."""
    title = bare_subject(entry.title)[:LONGEST_PLACE]
    if entry.kind != "chat":
        return f"“{title}”" if title else f"an untitled {entry.kind}"
    if entry.headers.get("channel_type") in ("dm", "group_dm"):
        return f"direct messages ({title.lstrip('#')})" if title else "direct messages"
    return f"#{title.lstrip('#')}" if title and " " not in title else title or "chat"
