"""Taking what was erased from the evidence out of everything that was derived from it."""

import shutil
from dataclasses import dataclass
from datetime import datetime
from importlib.metadata import entry_points

from benchmark.api import InputError
from benchmark.models.cache import Cache
from selfmodel_agent.evidence.database import scrub, transaction
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.evidence.erasure import Erased, Erasure
from selfmodel_agent.knowledge.claims.grounding import borne_out
from selfmodel_agent.knowledge.identity.accounts import account_key
from selfmodel_agent.knowledge.identity.entity import Entity
from selfmodel_agent.knowledge.pages.markdown import code, escape
from selfmodel_agent.knowledge.pages.page import Note, topic_of
from selfmodel_agent.knowledge.pages.shelf import OWN
from selfmodel_agent.knowledge.stores import Stores

LATER_LAYERS = "selfmodel.forget"
"""Entry points `(folder, source_ids) -> None`, for the layers that this one may not import."""


@dataclass(frozen=True, slots=True)
class Forgotten:
    messages: int
    sources: int
    mentions: int = 0
    """Messages by others that still name the person. They are those people's words, and stay."""


class Forgetting:
    """The caller holds the folder's lock."""

    def __init__(self, stores: Stores) -> None:
        self._stores, self._erasure = stores, Erasure(stores.evidence)

    def source(self, source_id: str) -> Forgotten:
        evidence = self._stores.evidence
        if not evidence.has_source(source_id):
            source_id = source_id.strip().strip("<>[]`")  # As it is copied from a mail header, an answer or a page.
        if not evidence.has_source(source_id) and not evidence.is_forgotten(source_id):
            raise InputError(f"There is no source {source_id!r}. Pages and answers show the ids.")
        return self._erase(evidence.of_source(source_id))

    def channel(self, name: str) -> Forgotten:
        if not (entries := self._erasure.in_channel(name)):
            raise InputError(f"There is no channel {name!r} in the memory.")
        return self._erase(entries)

    def before(self, cutoff: datetime) -> Forgotten:
        """What a newer mail quotes is part of that mail, and stays as long as it does."""
        return self._erase(self._erasure.older_than(cutoff), echoes=False)

    def person(self, name: str) -> Forgotten:
        stores, entity = self._stores, self._one_person(name)
        written, accounts, mentions = [], set(), 0
        for entry in stores.evidence.since():
            accounts |= {person for person in (entry.author, *entry.recipients) if account_key(person) in entity.parts}
            if entry.author in accounts:
                written.append(entry)
            else:
                mentions += entity in stores.index.directory.mentions(entry.words)
        for page, _ in stores.shelf.pages().values():
            if topic_of(page) == entity.key:
                stores.shelf.discard(page)
        stores.edits.db.execute("DELETE FROM strikes WHERE quote = '' AND instr(text, ?)", (escape(entity.name),))
        stores.index.directory.forget(entity)
        if stores.owner() == entity:
            stores.folder.owner.unlink(missing_ok=True)
        self._erasure.erase(written, people=accounts)
        self.finish()
        return Forgotten(len(written), len({entry.source_id for entry in written}), mentions)

    @property
    def unfinished(self) -> bool:
        return self._stores.evidence.erasing

    def finish(self) -> None:
        """Every step can be repeated, so this also completes a `forget` that was killed."""
        if not (erased := self._extent()):
            return
        stores = self._stores
        stores.shelf.take_in_edits()
        self._drop_claims(erased)
        self._drop_edits(erased)
        stores.index.let_go(erased.sources)
        stores.index.catch_up()
        stores.publish()
        stores.shelf.drop_earlier_versions()
        for layer in entry_points(group=LATER_LAYERS):
            layer.load()(stores.folder.root, erased.sources - erased.only_quotes)
        self._empty_caches()
        stores.folder.drop_leftovers()
        for db in (stores.claims.db, stores.edits.db, stores.index.db, stores.index.decisions):
            scrub(db)
        self._erasure.finish()

    def _erase(self, entries: list[Entry], *, echoes: bool = True) -> Forgotten:
        if entries:
            self._erasure.erase(entries, echoes=echoes)
        self.finish()
        return Forgotten(len(entries), len({entry.source_id for entry in entries}))

    def _extent(self) -> Erased | None:
        """What was erased, with the messages whose claims borrowed from it."""
        if erased := self._erasure.unfinished():
            borrowers = (c.seq for _, c in self._stores.claims.since() if erased.shows_in(c.subject, c.attribute))
            self._erasure.derive_again(self._stores.evidence.get(borrowers).values())
        return self._erasure.unfinished()

    def _one_person(self, name: str) -> Entity:
        people = [entity for entity in self._stores.index.directory.find(name) if entity.kind != "project"]
        if len(people) == 1:
            return people[0]
        choices = " or ".join(f"{p.name} ({p.key.partition(':')[2]})" for p in people)
        raise InputError(f"{name!r} can mean {choices}. Give the address." if people else f"Nobody is called {name!r}.")

    def _drop_claims(self, erased: Erased) -> None:
        claims = {number: claim for number, claim in self._stores.claims.since() if claim.source_id in erased.sources}
        entries = self._stores.evidence.get(claim.seq for claim in claims.values())
        self._stores.claims.remove(
            number
            for number, claim in claims.items()
            if erased.shows_in(claim.subject, claim.attribute) or not borne_out(claim.quote, entries.get(claim.seq))
        )

    def _drop_edits(self, erased: Erased) -> None:
        """A line that the user changed goes with its source, since it holds that source's words."""
        evidence, edits = self._stores.evidence, self._stores.edits
        gone = {source for source in erased.sources if not evidence.has_source(source)}
        with transaction(edits.db):
            strikes = edits.db.execute("SELECT rowid, source_id, quote, text FROM strikes").fetchall()
            for row, source, quote, text in strikes:
                if source in erased.sources and not any(borne_out(quote, e) for e in evidence.of_source(source)):
                    edits.db.execute("DELETE FROM strikes WHERE rowid = ?", (row,))
                    gone.update([source] if quote else [])
                elif quote and source in erased.sources and erased.shows_in(text):
                    edits.db.execute("UPDATE strikes SET text = quote WHERE rowid = ?", (row,))
            marks = [code(source) for source in gone]
            for page in {page for page, _, _ in edits.all_notes() if not page.startswith(OWN)}:
                kept = (Note(n.section, n.after, _lines_without(n.text, marks)) for n in edits.notes(page))
                edits.set_notes(page, [note for note in kept if note.text.strip()])

    def _empty_caches(self) -> None:
        """They are keyed by digests, so no entry can be traced to its source. Claims and vectors are kept elsewhere."""
        folder = self._stores.folder
        for path in folder.cache.glob("*.sqlite"):
            cache = Cache(path)
            cache.purge()
            cache.close()
        if folder.batch.exists():
            shutil.rmtree(folder.batch)


def _lines_without(text: str, marks: list[str]) -> str:
    return "\n".join(line for line in text.split("\n") if not any(mark in line for mark in marks))
