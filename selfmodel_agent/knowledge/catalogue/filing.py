"""Linking each claim to the people, projects and concepts that it is about."""

import sqlite3
from collections.abc import Iterable, Iterator

from benchmark.search.words import WordIndex, terms
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.evidence.store import Evidence
from selfmodel_agent.knowledge.catalogue.activity import place
from selfmodel_agent.knowledge.catalogue.jargon import jargon
from selfmodel_agent.knowledge.catalogue.topics import PATTERNS, Renaming, Topics
from selfmodel_agent.knowledge.catalogue.tracks import is_generic, track
from selfmodel_agent.knowledge.claims.claim import COLUMNS, Claim
from selfmodel_agent.knowledge.claims.remarks import PREFERENCE
from selfmodel_agent.knowledge.identity.directory import Directory
from selfmodel_agent.knowledge.identity.entity import Entity


class Filing:
    def __init__(self, db: sqlite3.Connection, directory: Directory, topics: Topics) -> None:
        self._db, self._directory, self._topics = db, directory, topics
        self.all_words = WordIndex(db, "filed_words")
        self.fact_words = WordIndex(db, "fact_words")
        self._moved: set[str | None] = set()

    def add(self, claims: Iterable[tuple[Claim, Entry]]) -> None:
        insert = f"INSERT INTO filed ({COLUMNS}, place) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        filed = {self._db.execute(insert, (*c.row(), place(e))).lastrowid or 0: (c, e) for c, e in claims}
        self.all_words.put({n: terms(f"{c.subject} {c.quote} {e.title}") for n, (c, e) in filed.items()})
        self.fact_words.put({n: fact_terms(c) for n, (c, _) in filed.items() if c.attribute})
        for number, (claim, entry) in filed.items():
            self._link(number, claim, entry)
        self._touch_moved_tracks()

    def refile(self, renaming: Renaming, evidence: Evidence) -> None:
        """Link again the claims that a new name, or a join, may have given another meaning."""
        numbers = {int(n) for term in set(terms(" ".join(renaming.names))) for n in self.all_words.holders(term)}
        for key in renaming.keys:
            numbers.update(n for (n,) in self._db.execute("SELECT claim FROM links WHERE topic = ?", (key,)))
        for number in sorted(numbers):
            claim = Claim.from_row(self._db.execute(f"SELECT {COLUMNS} FROM filed WHERE id = ?", (number,)).fetchone())
            unlinked = self._db.execute("DELETE FROM links WHERE claim = ? RETURNING topic, track", (number,))
            for topic, shared in unlinked.fetchall():
                self._topics.touch([topic])
                self._moved.add(shared)
            self._link(number, claim, evidence.get([claim.seq])[claim.seq])
        self._touch_moved_tracks()

    def clear(self) -> None:
        numbers = [number for (number,) in self._db.execute("DELETE FROM filed RETURNING id")]
        self.all_words.remove(numbers)
        self.fact_words.remove(numbers)
        self._db.execute("DELETE FROM links")

    def _link(self, number: int, claim: Claim, entry: Entry) -> None:
        speaker = self._directory.person(entry.author)
        # Notifications would bury what people said.
        named = self._named(claim, entry) if speaker.kind != "bot" or claim.attribute else None
        tracks: dict[str, str | None] = dict.fromkeys([speaker.key, *(entity.key for entity in named or ())])
        if named is not None:
            tracks |= dict.fromkeys(self._themes(claim))
        if claim.attribute:
            tracks |= self._tracks(claim, speaker, [entity for entity in named or () if entity.kind == "project"])
        when = (claim.said.timestamp(), claim.seq, number, f"{claim.said.year:04}-{claim.said.month:02}")
        rows = [(topic, *when, speaker.key, track) for topic, track in tracks.items()]
        self._db.executemany("INSERT INTO links VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        self._topics.touch(tracks)
        self._moved.update(tracks.values())

    def _touch_moved_tracks(self) -> None:
        """A timeline can be on several pages."""
        while self._moved:
            shown_on = self._db.execute("SELECT DISTINCT topic FROM links WHERE track = ?", (self._moved.pop(),))
            self._topics.touch(topic for (topic,) in shown_on)

    def _named(self, claim: Claim, entry: Entry) -> list[Entity]:
        """Those whom the quote names. If no project is among them, that of the subject line or channel."""
        named = self._directory.mentions(claim.quote)
        if any(entity.kind == "project" for entity in named):
            return named
        return [*named, *(entity for entity in self._directory.mentions(entry.title) if entity.kind == "project")]

    def _themes(self, claim: Claim) -> Iterator[str]:
        yield from (self._topics.concept(term) for term in jargon(claim.quote) if not any(self._directory.scan(term)))
        if PREFERENCE.search(claim.quote) or claim.attribute.startswith("prefer"):
            yield PATTERNS.key

    def _tracks(self, claim: Claim, speaker: Entity, projects: list[Entity]) -> dict[str, str]:
        """The topics on whose pages the claim is a fact, each with the claim's timeline."""
        subjects = self._directory.mentions(claim.subject) or self._directory.find(claim.subject)
        if claim.subject == claim.author:
            subjects = [speaker]
        elif not subjects and is_generic(claim.subject):
            subjects = projects
        if len(subjects) == 1:
            return {subjects[0].key: track(claim, subjects[0])}
        return dict.fromkeys([self._topics.concept(claim.subject), *(p.key for p in projects)], track(claim, None))


def fact_terms(claim: Claim) -> list[str]:
    """Subject and attribute count twice: they are what a question asks by."""
    return terms(f"{claim.subject} {claim.attribute} " * 2 + claim.quote)
