"""The append-only store of messages. Everything else that the agent knows from them can be rebuilt from it."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import Any

from benchmark.api import Document, Message, Person
from selfmodel_agent.evidence.database import open_database, transaction
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.evidence.new_words import Parts, split_mail

DOCUMENTS_PER_COMMIT = 500
PAGE = 2000

_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")
_SELECT = """
    SELECT seq, source_id, kind, title, thread, name, address, handle, recipients, time, text, words, quoted, headers
    FROM entries JOIN sources ON sources.id = source_id
"""


class Evidence:
    def __init__(self, path: Path) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        self.db = open_database(path, {"sources and entries": schema})

    def add(self, documents: Iterable[Document]) -> int:
        """Keep the messages that are neither here already nor forgotten, and count them."""
        added, rest = 0, iter(documents)
        while batch := list(islice(rest, DOCUMENTS_PER_COMMIT)):
            with transaction(self.db):
                added += sum(self._add(_storable(document)) for document in batch)
        return added

    @property
    def cursor(self) -> int:
        """The highest `seq` given out so far. A later layer stores it, and next time reads `since` it."""
        row = self.db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'entries'").fetchone()
        return int(row[0]) if row else 0

    @property
    def newest(self) -> int:
        """The highest `seq` that is still here."""
        return int(self.db.execute("SELECT coalesce(max(seq), 0) FROM entries").fetchone()[0])

    @property
    def erasing(self) -> bool:
        """Whether a later layer may still hold something of an erased message."""
        return self.db.execute("SELECT 1 FROM erased").fetchone() is not None

    def since(self, cursor: int = 0) -> Iterator[Entry]:
        """The entries that arrived after `cursor`, in order of arrival, a few in memory at a time."""
        while page := self._select("WHERE seq > ? ORDER BY seq LIMIT ?", cursor, PAGE):
            yield from page
            cursor = page[-1].seq

    def get(self, seqs: Iterable[int]) -> dict[int, Entry]:
        """Those of these entries that exist."""
        found = self._select("WHERE seq IN (SELECT value FROM json_each(?))", json.dumps([int(seq) for seq in seqs]))
        return {entry.seq: entry for entry in found}

    def of_source(self, source_id: str) -> list[Entry]:
        return self._select("WHERE source_id = ? ORDER BY epoch, seq", source_id)

    def of_thread(self, thread: str) -> list[Entry]:
        return self._select("WHERE thread = ? ORDER BY epoch, seq", thread)

    def has_source(self, source_id: str) -> bool:
        return self.db.execute("SELECT 1 FROM sources WHERE id = ?", (source_id,)).fetchone() is not None

    def is_forgotten(self, source_id: str) -> bool:
        return not self._is_new(digest(source_id))

    def latest(self) -> datetime | None:
        """When the newest message was sent."""
        row = self.db.execute("SELECT time FROM entries ORDER BY epoch DESC LIMIT 1").fetchone()
        return datetime.fromisoformat(row[0]) if row else None

    def __len__(self) -> int:
        return int(self.db.execute("SELECT count(*) FROM entries").fetchone()[0])

    def close(self) -> None:
        self.db.close()

    def _select(self, clause: str, *values: object) -> list[Entry]:
        return [_entry(*row) for row in self.db.execute(_SELECT + clause, values)]

    def _add(self, document: Document) -> int:
        if self.is_forgotten(document.id):
            return 0
        new = [(mark, message) for mark, message in _fingerprinted(document) if self._is_new(mark)]
        if new and not self.has_source(document.id):
            thread, recipients = document.thread or document.id, dump_people(document.recipients)
            headers = json.dumps(dict(document.headers), ensure_ascii=False)
            self.db.execute(
                "INSERT INTO sources VALUES (?, ?, ?, ?, ?, ?)",
                (document.id, document.source, document.title, thread, recipients, headers),
            )
        for mark, message in new:
            author, time = message.author, message.time
            who_and_when = (author.name, author.address, author.handle, time.isoformat(), time.timestamp())
            self.db.execute(
                "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (mark, document.id, *who_and_when, *text_columns(message.text, document.source, author)),
            )
        return len(new)

    def _is_new(self, fingerprint: bytes) -> bool:
        query = "SELECT 1 FROM entries WHERE fingerprint = ?1 UNION ALL SELECT 1 FROM forgotten WHERE digest = ?1"
        return self.db.execute(query, (fingerprint,)).fetchone() is None


def digest(*parts: str) -> bytes:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=16).digest()


def text_columns(text: str, kind: str, author: Person) -> tuple[str, str | None, str]:
    parts = split_mail(text, author.name) if kind == "email" else Parts(text)
    return text, None if parts.words == text else parts.words, parts.quoted


def dump_people(people: Iterable[Person]) -> str:
    return json.dumps([(p.name, p.address, p.handle) for p in people], ensure_ascii=False)


@lru_cache(maxsize=256)
def load_people(stored: str) -> tuple[Person, ...]:
    return tuple(Person(*fields) for fields in json.loads(stored))


@lru_cache(maxsize=256)
def _headers(stored: str) -> MappingProxyType[str, str]:
    return MappingProxyType(json.loads(stored))


def _storable(document: Document) -> Document:
    """Chat exports cut text in the middle of an emoji, and SQLite refuses the half that is left."""
    if not any(_HALF_CHARACTER.search(message.text) for message in document.messages):
        return document
    return replace(
        document, messages=tuple(replace(m, text=_HALF_CHARACTER.sub("\ufffd", m.text)) for m in document.messages)
    )


def _fingerprinted(document: Document) -> Iterator[tuple[bytes, Message]]:
    """A message is known by its content, not its position, since a channel's day can come again with more in it."""
    seen: Counter[tuple[str, ...]] = Counter()
    for message in document.messages:
        content = (message.author.address or message.author.name, str(message.time.timestamp()), message.text)
        seen[content] += 1
        yield digest(document.id, *content, str(seen[content])), message


def _entry(*row: Any) -> Entry:
    seq, source_id, kind, title, thread, name, address, handle, recipients, time, text, words, quoted, headers = row
    return Entry(
        seq=seq,
        source_id=source_id,
        kind=kind,
        title=title,
        thread=thread,
        author=Person(name, address, handle),
        recipients=load_people(recipients),
        time=datetime.fromisoformat(time),
        text=text,
        words=text if words is None else words,
        quoted=quoted,
        headers=_headers(headers),
    )
