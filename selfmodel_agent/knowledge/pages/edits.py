"""What the user has added to the pages and struck from them, and the versions that they started from."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from selfmodel_agent.evidence.database import open_database
from selfmodel_agent.knowledge.claims.claim import Claim
from selfmodel_agent.knowledge.pages.page import Line, Note
from selfmodel_agent.knowledge.timeline import Timeline

REVISIONS_KEPT = 5
"""An editor may hold a page open while ingests rewrite it, and then save its older text."""
GAP = "[…]"

_MIGRATIONS = {
    "files, revisions, notes and strikes": """
        CREATE TABLE files (path TEXT PRIMARY KEY, page TEXT NOT NULL, title TEXT NOT NULL, seen TEXT NOT NULL);
        CREATE INDEX files_by_page ON files (page);
        CREATE TABLE revisions (
            age INTEGER PRIMARY KEY AUTOINCREMENT, revision TEXT NOT NULL UNIQUE,
            page TEXT NOT NULL, lines TEXT NOT NULL
        );
        CREATE INDEX revisions_by_page ON revisions (page);
        CREATE TABLE notes (page TEXT NOT NULL, section TEXT NOT NULL, after TEXT NOT NULL, text TEXT NOT NULL);
        CREATE INDEX notes_by_page ON notes (page);
        CREATE TABLE strikes (
            page TEXT NOT NULL, key TEXT NOT NULL, text TEXT NOT NULL, source_id TEXT NOT NULL, quote TEXT NOT NULL,
            value TEXT NOT NULL, PRIMARY KEY (page, key)
        );
    """
}


@dataclass(frozen=True, slots=True)
class Strike:
    """A sentence, or a value in it, that the user deleted from a page."""

    page: str
    source_id: str
    quote: str
    value: str

    def covers(self, claim: Claim) -> bool:
        overlaps = claim.quote in self.quote or self.quote in claim.quote
        return claim.source_id == self.source_id and overlaps and self.value in ("", claim.value)

    def blank_out(self, text: str) -> str:
        """The text without what was struck. It never grows, so a context stays within its budget."""

        def cut(words: str, within: str) -> str:
            return re.sub(_loosely(words), lambda found: GAP[: len(found[0])], within)

        if not self.value or self.value not in self.quote:
            return cut(self.quote, text)
        return re.sub(_loosely(self.quote), lambda found: cut(self.value, found[0]), text)


class Edits:
    def __init__(self, path: Path) -> None:
        self.db = open_database(path, _MIGRATIONS)

    def notes(self, page: str) -> list[Note]:
        query = "SELECT section, after, text FROM notes WHERE page = ? ORDER BY rowid"
        return [Note(*row) for row in self.db.execute(query, (page,))]

    def all_notes(self) -> list[tuple[str, str, str]]:
        """Page, title and text."""
        title = "coalesce((SELECT title FROM files WHERE files.page = notes.page), '')"
        return self.db.execute(f"SELECT page, {title}, text FROM notes ORDER BY page, rowid").fetchall()

    def set_notes(self, page: str, notes: Iterable[Note]) -> None:
        self.db.execute("DELETE FROM notes WHERE page = ?", (page,))
        self.db.executemany("INSERT INTO notes VALUES (?, ?, ?, ?)", [(page, *astuple(note)) for note in notes])

    def hand_over(self, page: str, heir: str) -> None:
        self.db.execute("UPDATE notes SET page = ? WHERE page = ?", (heir, page))
        self.db.execute("UPDATE OR REPLACE strikes SET page = ? WHERE page = ? AND quote != ''", (heir, page))

    def strikes(self) -> list[Strike]:
        query = "SELECT page, source_id, quote, value FROM strikes WHERE quote != ''"
        return [Strike(*row) for row in self.db.execute(query)]

    def struck(self, page: str) -> list[Line]:
        query = "SELECT key, text, source_id, quote, value FROM strikes WHERE page = ?"
        return [Line(*row) for row in self.db.execute(query, (page,))]

    def hidden(self, page: str) -> set[str]:
        """A struck sentence leaves every page. Any other line leaves only its own."""
        return {key for (key,) in self.db.execute("SELECT key FROM strikes WHERE page = ? OR quote != ''", (page,))}

    def strike(self, page: str, gone: Iterable[Line], restored: Collection[str]) -> None:
        self.db.executemany("DELETE FROM strikes WHERE page = ? AND key = ?", [(page, key) for key in restored])
        rows = [(page, *astuple(line)) for line in gone]
        self.db.executemany("INSERT OR REPLACE INTO strikes VALUES (?, ?, ?, ?, ?, ?)", rows)

    def keep_revision(self, page: str, revision: str, lines: Sequence[Line]) -> None:
        rows = json.dumps([(x.key, x.text, x.source_id, x.quote, x.value) for x in lines], ensure_ascii=False)
        self.db.execute("INSERT OR REPLACE INTO revisions VALUES (NULL, ?, ?, ?)", (revision, page, rows))
        old = "SELECT age FROM revisions WHERE page = ? ORDER BY age DESC LIMIT -1 OFFSET ?"
        self.db.execute(f"DELETE FROM revisions WHERE age IN ({old})", (page, REVISIONS_KEPT))

    def revision(self, revision: str) -> tuple[str, list[Line]] | None:
        row = self.db.execute("SELECT page, lines FROM revisions WHERE revision = ?", (revision,)).fetchone()
        return (row[0], [Line(*fields) for fields in json.loads(row[1])]) if row else None

    def latest(self, page: str) -> list[Line]:
        row = self.db.execute("SELECT lines FROM revisions WHERE page = ? ORDER BY age DESC", (page,)).fetchone()
        return [Line(*fields) for fields in json.loads(row[0])] if row else []

    def drop_page(self, page: str) -> None:
        for table in ("notes", "revisions"):
            self.db.execute(f"DELETE FROM {table} WHERE page = ?", (page,))
        self.db.execute("DELETE FROM strikes WHERE page = ? AND quote = ''", (page,))

    def close(self) -> None:
        self.db.close()


def unstruck(timelines: Iterable[Timeline], strikes: Sequence[Strike]) -> list[Timeline]:
    """A timeline whose latest value was struck is left out, or an old value would pass for the current one."""

    def stands(claim: Claim) -> bool:
        return not any(strike.covers(claim) for strike in strikes)

    return [Timeline.of(filter(stands, timeline.claims)) for timeline in timelines if stands(timeline.lead)]


def _loosely(words: str) -> str:
    return r"\s+".join(map(re.escape, words.split()))
