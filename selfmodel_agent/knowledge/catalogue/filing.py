"""Linking each claim to the people, projects and concepts that it is about."""

import sqlite3
from collections.abc import Iterable, Iterator

from benchmark.search.words import WordIndex, terms
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.evidence.store import Evidence
from selfmodel_agent.knowledge.catalogue.activity import place
from selfmodel_agent.knowledge.catalogue.jargon import jargon
from selfmodel_agent.knowledge.catalogue.topics import PATTERNS, Renaming, Topics
from selfmodel_agent.knowledge.claims.claim import COLUMNS, Claim
from selfmodel_agent.knowledge.claims.remarks import PREFERENCE
from selfmodel_agent.knowledge.identity.directory import Directory
from selfmodel_agent.knowledge.identity.entity import Entity

_FILLER = frozenset(terms("current new latest project"))


class Filing:
    def __init__(self, db: sqlite3.Connection, directory: Directory, topics: Topics) -> None:
        self._db, self._directory, self._topics = db, directory, topics
        self.all_words = WordIndex(db, "filed_words")
        self.fact_words = WordIndex(db, "fact_words")

    def add(self, claims: Iterable[tuple[Claim, Entry]]) -> None:
        insert = f"INSERT INTO filed ({COLUMNS}, place) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        filed = {self._db.execute(insert, (*c.row(), place(e))).lastrowid or 0: (c, e) for c, e in claims}
        self.all_words.put({n: terms(f"{c.subject} {c.quote} {e.title}") for n, (c, e) in filed.items()})
        self.fact_words.put({n: fact_terms(c) for n, (c, _) in filed.items() if c.attribute})
        for number, (claim, entry) in filed.items():
            self._link(number, claim, entry)

    def refile(self, renaming: Renaming, evidence: Evidence) -> None:
        """Link again the claims that a new name, or a join, may have given another meaning."""
        numbers = {int(n) for term in set(terms(" ".join(renaming.names))) for n in self.all_words.postings(term)}
        for key in renaming.keys:
            numbers.update(n for (n,) in self._db.execute("SELECT claim FROM links WHERE topic = ?", (key,)))
        for number in sorted(numbers):
            claim = Claim.from_row(self._db.execute(f"SELECT {COLUMNS} FROM filed WHERE id = ?", (number,)).fetchone())
            unlinked = self._db.execute("DELETE FROM links WHERE claim = ? RETURNING topic", (number,)).fetchall()
            self._topics.touch(topic for (topic,) in unlinked)
            self._link(number, claim, evidence.get([claim.seq])[claim.seq])

    def clear(self) -> None:
        numbers = [number for (number,) in self._db.execute("DELETE FROM filed RETURNING id")]
        self.all_words.remove(numbers)
        self.fact_words.remove(numbers)
        self._db.execute("DELETE FROM links")

    def _link(self, number: int, claim: Claim, entry: Entry) -> None:
        speaker = self._directory.person(entry.author)
        tracks: dict[str, str | None] = dict.fromkeys(self._mentioned(claim, entry, speaker))
        if claim.attribute:
            subject, track = self._track(claim, speaker)
            tracks[subject] = track
        when = (claim.said.timestamp(), claim.seq, number, f"{claim.said.year:04}-{claim.said.month:02}")
        rows = [(topic, *when, speaker.key, track) for topic, track in tracks.items()]
        self._db.executemany("INSERT INTO links VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        self._topics.touch(tracks)

    def _mentioned(self, claim: Claim, entry: Entry, speaker: Entity) -> Iterator[str]:
        yield speaker.key
        if speaker.kind == "bot" and not claim.attribute:
            return  # Notifications would bury what people said.
        named = self._directory.mentions(claim.quote)
        if not any(entity.kind == "project" for entity in named):
            named = [*named, *(entity for entity in self._directory.mentions(entry.title) if entity.kind == "project")]
        yield from (entity.key for entity in named)
        yield from (self._topics.concept(term) for term in jargon(claim.quote) if not self._is_a_name(term))
        if PREFERENCE.search(claim.quote) or claim.attribute.startswith("prefer"):
            yield PATTERNS.key

    def _is_a_name(self, term: str) -> bool:
        return any(self._directory.scan(term))

    def _track(self, claim: Claim, speaker: Entity) -> tuple[str, str]:
        """The claim's subject, and its timeline there. "Elm launch" + "date" is the same as "Elm" + "launch date"."""
        named = self._directory.mentions(claim.subject) or self._directory.find(claim.subject)
        if claim.subject == claim.author:
            named = [speaker]
        if len(named) == 1:
            subject, own = named[0].key, set(terms(" ".join(named[0].names)))
        else:
            subject, own = self._topics.concept(claim.subject), set(terms(claim.subject))
        return subject, " ".join(sorted(set(terms(f"{claim.subject} {claim.attribute}")) - own - _FILLER))


def fact_terms(claim: Claim) -> list[str]:
    """Subject and attribute count twice: they are what a question asks by."""
    return terms(f"{claim.subject} {claim.attribute} " * 2 + claim.quote)
