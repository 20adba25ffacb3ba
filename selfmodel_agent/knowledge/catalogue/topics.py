"""The things that get a page, and where each page lies."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from benchmark.search.words import terms, words
from selfmodel_agent.knowledge.identity.entity import Entity

FOLDERS = {"person": "people", "bot": "bots", "project": "projects", "concept": "concepts"}
LONGEST_SLUG = 48

_SELECT = "SELECT key, kind, name, path, weight FROM topics "


@dataclass(frozen=True, slots=True)
class Topic:
    key: str
    kind: str
    name: str
    path: str
    weight: int = 0


PATTERNS = Topic("patterns", "patterns", "Working patterns", "patterns.md")


@dataclass(frozen=True, slots=True)
class Renaming:
    """What changed in the directory since the topics were last brought in line with it."""

    keys: frozenset[str]
    names: frozenset[str]


class Topics:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get(self, key: str) -> Topic | None:
        return next(iter(self._select("WHERE key = ?", key)), None)

    def stale(self) -> list[Topic]:
        return self._select("WHERE stale ORDER BY path")

    def with_pages(self) -> list[Topic]:
        return self._select("WHERE weight ORDER BY weight DESC, path")

    def touch(self, keys: Iterable[str]) -> None:
        self._db.executemany("UPDATE topics SET stale = 1 WHERE key = ? AND NOT stale", [(key,) for key in keys])

    def touch_all(self) -> None:
        self._db.execute("UPDATE topics SET stale = 1")
        self._db.execute("UPDATE archived SET contents = ''")

    def note_owner(self, key: str) -> None:
        before = [topic for (topic,) in self._db.execute("SELECT topic FROM owner")]
        if before != [key]:
            self._db.execute("DELETE FROM owner")
            self._db.execute("INSERT INTO owner VALUES (?)", (key,))
            self.touch([*before, key, PATTERNS.key])

    def weigh(self, topic: Topic, weight: int) -> None:
        self._db.execute("UPDATE topics SET weight = ? WHERE key = ?", (weight, topic.key))

    def archive(self, topic: Topic, months: Mapping[str, str]) -> list[str]:
        """Record what each archive month holds, and return those that differ from last time."""
        before = dict(self._db.execute("DELETE FROM archived WHERE topic = ? RETURNING month, contents", (topic.key,)))
        self._db.executemany("INSERT INTO archived VALUES (?, ?, ?)", [(topic.key, *item) for item in months.items()])
        return [month for month, contents in months.items() if before.get(month) != contents]

    def settle(self) -> None:
        self._db.execute("UPDATE topics SET stale = 0 WHERE stale")

    def concept(self, name: str) -> str:
        """The key of a subject that is neither person nor project. Spellings with the same stems share it."""
        key = concept_key(name)
        if (known := self.get(key)) is None:
            self._insert(Topic(key, "concept", name, self._free_path("concept", name, key)))
        elif name < known.name:  # Whichever reply came first, the name ends up the same.
            self._db.execute("DELETE FROM topics WHERE key = ?", (key,))
            self._db.execute("DELETE FROM archived WHERE topic = ?", (key,))
            self.concept(name)
        return key

    def follow(self, entities: Sequence[Entity]) -> Renaming:
        """Give each entity a topic, and drop those of entities that were joined to others."""
        self._insert(PATTERNS)
        query = "SELECT key, kind, name, names, parts FROM topics WHERE kind IN ('person', 'bot', 'project')"
        before = {key: tuple(rest) for key, *rest in self._db.execute(query)}
        after = {e.key: (e.kind, e.name, json.dumps(e.names), json.dumps(e.parts)) for e in entities}
        changed = {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}
        if any(
            before[key][:2] != after.get(key, ())[:2] or before[key][3] != after[key][3]
            for key in changed & before.keys()
        ):
            self.touch_all()  # Any page may link to one that has moved.
        self._db.executemany("DELETE FROM topics WHERE key = ?", [(key,) for key in changed])
        self._db.executemany("DELETE FROM archived WHERE topic = ?", [(key,) for key in changed])
        self._db.executemany("DELETE FROM accounts WHERE topic = ?", [(key,) for key in changed])
        for entity in (entity for entity in entities if entity.key in changed):
            path = self._free_path(entity.kind, entity.name, entity.key)
            self._insert(Topic(entity.key, entity.kind, entity.name, path), *after[entity.key][2:])
            self._db.executemany(
                "INSERT OR REPLACE INTO accounts VALUES (?, ?)", [(p, entity.key) for p in entity.parts]
            )
        names = (json.loads(side[key][2]) for side in (before, after) for key in changed & side.keys())
        return Renaming(frozenset(changed), frozenset(name for some in names for name in some))

    def _free_path(self, kind: str, name: str, key: str) -> str:
        """Only letters and digits of a name reach the path, since names come from messages."""
        stem = f"{FOLDERS[kind]}/{'-'.join(words(name))[:LONGEST_SLUG].strip('-') or 'unnamed'}"
        if self._select("WHERE path = ?", f"{stem}.md"):
            stem += "-" + hashlib.sha256(key.encode()).hexdigest()[:8]
        return f"{stem}.md"

    def _insert(self, topic: Topic, names: str = "[]", parts: str = "[]") -> None:
        insert = "INSERT OR IGNORE INTO topics (key, kind, name, path, names, parts) VALUES (?, ?, ?, ?, ?, ?)"
        self._db.execute(insert, (topic.key, topic.kind, topic.name, topic.path, names, parts))

    def _select(self, clause: str, *values: object) -> list[Topic]:
        return [Topic(*row) for row in self._db.execute(_SELECT + clause, values)]


def concept_key(name: str) -> str:
    return "concept:" + " ".join(terms(name))
