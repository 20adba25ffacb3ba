"""Finding what is wrong with a memory, and putting right what can be derived again."""

import posixpath
import re
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from selfmodel_agent.knowledge.claims.grounding import borne_out
from selfmodel_agent.knowledge.forgetting import Forgetting
from selfmodel_agent.knowledge.pages.contents import INDEX
from selfmodel_agent.knowledge.pages.markdown import counted
from selfmodel_agent.knowledge.pages.schema import breaches
from selfmodel_agent.knowledge.pages.shelf import OWN
from selfmodel_agent.knowledge.stores import Stores

_PAGE_LINK = re.compile(r"(?<!\\)\]\((?![a-z]+:)([^)\s#]+\.md)(?:#[^)]*)?\)")


@dataclass(frozen=True, slots=True)
class Problem:
    path: Path
    what: str
    repairable: bool = True

    def __str__(self) -> str:
        return f"{self.path}: {self.what}"


class Checkup:
    """The caller holds the folder's lock."""

    def __init__(self, stores: Stores) -> None:
        self._stores, self._folder = stores, stores.folder

    def problems(self) -> list[Problem]:
        return list(self._damage()) or [*self._unfinished_work(), *self._pages()]

    def repair(self) -> bool:
        """Build the index again from the evidence and the claims, and the pages from the index. Edits stay."""
        stores = self._stores
        if any(not problem.repairable for problem in self._damage()):
            return False
        stores.claims.remove(self._baseless_claims())
        stores.claims.try_again()
        stores.index.start_afresh()
        Forgetting(stores).finish()
        stores.index.catch_up()
        stores.publish()
        return True

    def _damage(self) -> Iterator[Problem]:
        stores, folder = self._stores, self._folder
        kept = {
            folder.evidence: stores.evidence.db,
            folder.claims: stores.claims.db,
            folder.edits: stores.edits.db,
            folder.decisions: stores.index.decisions,
        }
        for path, db in {**kept, folder.index: stores.index.db}.items():
            try:
                (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
            except sqlite3.DatabaseError as error:
                verdict = str(error)
            if verdict != "ok":
                advice = " Restore it from a backup." if path in kept else ""
                yield Problem(path, f"damaged ({' '.join(verdict.split())}).{advice}", repairable=path not in kept)

    def _unfinished_work(self) -> Iterator[Problem]:
        stores, folder = self._stores, self._folder
        if Forgetting(stores).unfinished:
            yield Problem(folder.evidence, "a `forget` was interrupted")
        if stores.index.behind or stores.index.topics.stale():
            yield Problem(folder.index, "the index or the pages are behind the messages")
        if baseless := self._baseless_claims():
            yield Problem(folder.claims, f"no message bears out {counted(len(baseless), 'claim')}")
        if given_up := stores.claims.unread(given_up=True):
            yield Problem(folder.claims, f"the model gave no usable reply for {counted(given_up, 'message')}")

    def _baseless_claims(self) -> list[int]:
        claims, evidence = self._stores.claims, self._stores.evidence
        return [
            n for n, claim in claims.since() if not borne_out(claim.quote, evidence.get([claim.seq]).get(claim.seq))
        ]

    def _pages(self) -> Iterator[Problem]:
        stores, root = self._stores, self._folder.pages
        missing = set(stores.shelf.take_in_edits())
        for path, (page, _) in sorted(stores.shelf.pages().items()):
            if path in missing or not (page.startswith(OWN) or (root / path).stat().st_size):
                yield Problem(root / path, "the page is missing")
                continue
            lines = stores.edits.latest(page)
            topic = stores.index.topics.get(page)
            kind = topic.kind if topic else INDEX if page == INDEX else "archive"
            faults = list(breaches(kind, lines)) if topic or not stores.index.behind else []
            sources = {line.source_id for line in lines if line.source_id}
            faults += [
                f"there is no source {source}" for source in sorted(sources) if not stores.evidence.has_source(source)
            ]
            faults += self._dead_links(path, "\n".join(line.text for line in lines), missing)
            yield from (Problem(root / path, fault) for fault in faults)
            yours = self._dead_links(path, "\n".join(note.text for note in stores.edits.notes(page)), missing)
            yield from (Problem(root / path, f"in a line of yours, {fault}", repairable=False) for fault in yours)

    def _dead_links(self, path: str, text: str, reported: set[str]) -> list[str]:
        targets = {posixpath.normpath(posixpath.join(path, "..", unquote(link))) for link in _PAGE_LINK.findall(text)}
        return [
            f"the link to {t} leads nowhere"
            for t in sorted(targets - reported)
            if not (self._folder.pages / t).exists()
        ]
