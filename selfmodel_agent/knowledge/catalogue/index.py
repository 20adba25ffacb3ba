"""The derived database, and keeping it level with the evidence and the claims."""

import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from benchmark.models.interface import Embedder
from selfmodel_agent.evidence.database import DamagedError, delete_database, open_database, transaction
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.evidence.store import Evidence
from selfmodel_agent.knowledge.catalogue.activity import Activity
from selfmodel_agent.knowledge.catalogue.filing import Filing
from selfmodel_agent.knowledge.catalogue.lookup import Lookup
from selfmodel_agent.knowledge.catalogue.topics import Topics
from selfmodel_agent.knowledge.claims.claim import Claim
from selfmodel_agent.knowledge.claims.remarks import remarks
from selfmodel_agent.knowledge.claims.store import ClaimStore
from selfmodel_agent.knowledge.folder import Folder
from selfmodel_agent.knowledge.identity.directory import Directory
from selfmodel_agent.knowledge.recall.recall import Recall

SLICE = 2000

_CATALOGUE = ("topics", "archived", "accounts", "tallies", "last_speakers", "owner")


class Index:
    """Each stage has a cursor, which moves in the same transaction as the stage's work."""

    def __init__(
        self,
        folder: Folder,
        evidence: Evidence,
        claims: ClaimStore,
        embedder: Embedder,
        options: Mapping[str, Any] | None,
    ) -> None:
        self._path, self._evidence, self._claims = folder.index, evidence, claims
        self._embedder, self._options = embedder, options
        self.decisions = open_database(folder.decisions, {"joins": ""})
        try:
            self._open()
        except (DamagedError, sqlite3.DatabaseError) as error:
            if isinstance(error, sqlite3.OperationalError):
                raise
            delete_database(self._path)
            self._open()

    @property
    def behind(self) -> bool:
        return self._cursor("filed") < self._evidence.newest or self._cursor("claims") < self._claims.newest

    def refresh(self) -> None:
        """Let go of what is held in memory, if another process has written since."""
        if self._version != self._current_version():
            self._attach()

    def catch_up(self) -> None:
        """Names come first, so that a message is linked to a project even if only later ones reveal it."""
        self.refresh()
        try:
            self._advance("names", self._entries, self.directory.learn)
            self._advance("search", self._entries, self.recall.add)
            with transaction(self.db):
                self.filing.refile(self.topics.follow(self.directory.entities()), self._evidence)
            self._advance("filed", self._entries, self._file_entries)
            self._advance("keys", self._claims.since, self._add_keys)
            self._advance("claims", self._claims.since, self._file_claims)
        except BaseException:
            self._attach()  # What is in memory may be ahead of what was rolled back.
            raise

    def let_go(self, source_ids: Collection[str]) -> None:
        """Drop all that came from these sources. The next `catch_up` derives again what is left of them."""
        with transaction(self.db):
            self.directory.clear()
            for table in _CATALOGUE:
                self.db.execute(f"DELETE FROM {table}")
            self.filing.clear()
            self.db.execute("DELETE FROM cursors WHERE stage IN ('names', 'filed', 'claims')")
            self.recall.remove(source_ids)
        self._advance("names", self._entries, self.directory.learn)
        with transaction(self.db):
            left = [entry for source_id in sorted(source_ids) for entry in self._evidence.of_source(source_id)]
            self.recall.add([entry for entry in left if entry.seq <= self._cursor("search")])
            keyed = self._cursor("keys")
            self._add_keys([c for number, c in self._claims.since() if number <= keyed and c.source_id in source_ids])
        self._attach()

    def start_afresh(self) -> None:
        self.db.close()
        delete_database(self._path)
        self._open()

    def close(self) -> None:
        self.db.close()
        self.decisions.close()

    def _open(self) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        self.db = open_database(self._path, {"catalogue": schema})
        self._attach()

    def _attach(self) -> None:
        self.directory = Directory(self.db, self.decisions)
        self.recall = Recall(self.db, self._embedder, self.directory, self._options)
        self.topics, self.activity, self.lookup = Topics(self.db), Activity(self.db), Lookup(self.db)
        self.filing = Filing(self.db, self.directory, self.topics)
        self._version = self._current_version()

    def _current_version(self) -> list[int]:
        return [db.execute("PRAGMA data_version").fetchone()[0] for db in (self.db, self.decisions)]

    def _cursor(self, stage: str) -> int:
        row = self.db.execute("SELECT position FROM cursors WHERE stage = ?", (stage,)).fetchone()
        return int(row[0]) if row else 0

    def _advance[Item](
        self, stage: str, since: Callable[[int], Iterator[tuple[int, Item]]], work: Callable[[list[Item]], object]
    ) -> None:
        rest = since(self._cursor(stage))
        while some := list(islice(rest, SLICE)):
            with transaction(self.db):
                work([item for _, item in some])
                self.db.execute("INSERT OR REPLACE INTO cursors VALUES (?, ?)", (stage, some[-1][0]))

    def _entries(self, cursor: int) -> Iterator[tuple[int, Entry]]:
        return ((entry.seq, entry) for entry in self._evidence.since(cursor))

    def _file_entries(self, entries: Sequence[Entry]) -> None:
        self.activity.add(entries)
        self.filing.add((remark, entry) for entry in entries for remark in remarks(entry))

    def _file_claims(self, claims: Sequence[Claim]) -> None:
        entries = self._evidence.get(claim.seq for claim in claims)
        self.filing.add((claim, entries[claim.seq]) for claim in claims if claim.seq in entries)

    def _add_keys(self, claims: Sequence[Claim]) -> None:
        for claim in claims:
            self.recall.add_keys(claim.seq, f"{claim.subject} {claim.attribute} {claim.value}")
