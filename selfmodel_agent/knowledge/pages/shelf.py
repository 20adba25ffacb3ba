"""The page files on disk. Nothing is written over a page before the user's changes to it have been taken in."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from benchmark.api import InputError
from benchmark.inputs import MB, read_text
from benchmark.outputs import write_file
from selfmodel_agent.evidence.database import transaction
from selfmodel_agent.knowledge.intents import PAGES
from selfmodel_agent.knowledge.pages.edits import Edits
from selfmodel_agent.knowledge.pages.markdown import escape
from selfmodel_agent.knowledge.pages.page import FORMAT, STAMP, Line, Page, find_notes, render, revision_of

OWN = "own:"
"""Starts the id of a page that the user made."""
LARGEST_PAGE = 2 * MB


class Shelf:
    def __init__(self, root: Path, edits: Edits) -> None:
        self.root, self.edits, self._db = root, edits, edits.db

    def pages(self) -> dict[str, tuple[str, str]]:
        """The id and title of the page at each path."""
        return {path: (page, title) for path, page, title in self._db.execute("SELECT path, page, title FROM files")}

    def take_in_edits(self) -> list[str]:
        """Read the files that changed since they were last seen. Returns the written pages that are missing."""
        seen = dict(self._db.execute("SELECT path, seen FROM files"))
        for path in self._files():
            if seen.pop(path, None) != self._mark(path) and path not in PAGES.values():
                self._take_in(path)
        for path in [path for path in seen if self._page_at(path).startswith(OWN)]:
            self.discard(self._page_at(path))
            del seen[path]
        return list(seen)

    def write(self, page: Page) -> bool:
        """Whether the file had to change."""
        file = self.root / page.path
        if self._seen(page.path) != self._mark(page.path):
            self._take_in(page.path, page)
        with transaction(self._db):
            if self._page_at(page.path) == OWN + page.path:
                self.edits.hand_over(OWN + page.path, page.id)
            hidden = self.edits.hidden(page.id)
            shown = [line for line in page.lines if line.key not in hidden]
            revision = revision_of(page.id, shown)
            self.edits.keep_revision(page.id, revision, shown)
            text = render(page.lines, self.edits.notes(page.id), hidden, revision)
        if changed := not file.exists() or read_text(file) != text:
            write_file(file, text)
        self._record(page.path, page.id, page.title, self._mark(page.path))
        self._unlink(page.id, keep=page.path)
        return changed

    def discard(self, page: str) -> None:
        """Delete a page, with whatever notes were not handed over."""
        with transaction(self._db):
            self._unlink(page)
            self.edits.drop_page(page)

    def disown(self, page: str, path: str, title: str) -> None:
        """Leave only the user's notes of a page whose topic is gone, as a page of their own."""
        path = path or f"notes/{revision_of(page, ())}.md"  # Another page has taken its place.
        notes = [note.text.strip("\n") for note in self.edits.notes(page)]
        write_file(self.root / path, "\n\n".join([f"# {escape(title)}", *notes]) + "\n")
        with transaction(self._db):
            self._db.execute("DELETE FROM files WHERE path = ?", (path,))
            self.edits.drop_page(page)
            self._take_in(path)

    def drop_earlier_versions(self) -> None:
        current = "SELECT max(age) FROM revisions WHERE page IN (SELECT page FROM files) GROUP BY page"
        self._db.execute(f"DELETE FROM revisions WHERE age NOT IN ({current})")
        # A struck sentence outlives its page, whose id may be an address.
        self._db.execute("UPDATE OR REPLACE strikes SET page = '' WHERE page NOT IN (SELECT page FROM files)")

    def _files(self, prefix: str = "") -> Iterator[str]:
        with suppress(FileNotFoundError):
            for found in list(os.scandir(f"{self.root}/{prefix}")):
                if found.name.startswith("."):
                    continue
                if found.is_dir(follow_symlinks=False):
                    yield from self._files(f"{prefix}{found.name}/")
                elif found.name.endswith(".md"):
                    yield prefix + found.name

    def _take_in(self, path: str, coming: Page | None = None) -> None:
        if not (mark := self._mark(path)):
            return
        text = self._read(path)
        stamp = STAMP.search(text)
        page = self._page_at(path)
        if stamp and (known := self.edits.revision(stamp["revision"])):
            if page == OWN + path and (not coming or coming.id != known[0]):
                return  # A copy, or a page whose writer has yet to record it.
            (page, written), sure = known, True
        elif stamp and page == OWN + path:
            if not coming:
                return  # The record of what was written is lost. The next version of the page stands in for it.
            page, written, sure = coming.id, list(coming.lines), False
        else:
            written, sure = self.edits.latest(page), not stamp
        with transaction(self._db):
            # Editors empty a file for a moment when they save it.
            if text.strip() or page.startswith(OWN):
                self._compare(page, text, written, sure=sure)
            query = "INSERT INTO files VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET seen = excluded.seen"
            self._db.execute(query, (path, page, Path(path).stem.replace("-", " "), mark))

    def _compare(self, page: str, text: str, written: Sequence[Line], *, sure: bool) -> None:
        """A line counts as struck only if it is `sure` that the user saw it."""
        notes, present = find_notes(text, [*self.edits.struck(page), *written])
        self.edits.set_notes(page, notes)
        self.edits.strike(page, [line for line in written if sure and line.key not in present], restored=present)

    def _read(self, path: str) -> str:
        file = self.root / path
        text = read_text(file, LARGEST_PAGE)
        if (stamp := STAMP.search(text)) and int(stamp["format"]) > FORMAT:
            raise InputError(f"{file} was written by a newer memgauge. Upgrade to open it.")
        return text

    def _unlink(self, page: str, keep: str = "") -> None:
        for (path,) in self._db.execute("SELECT path FROM files WHERE page = ? AND path != ?", (page, keep)).fetchall():
            (self.root / path).unlink(missing_ok=True)
            self._db.execute("DELETE FROM files WHERE path = ?", (path,))
            with suppress(OSError):  # An archive's folder bears its topic's name, so it goes with its last page.
                (self.root / path).parent.rmdir()

    def _record(self, path: str, page: str, title: str, mark: str) -> None:
        self._db.execute("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)", (path, page, title, mark))

    def _page_at(self, path: str) -> str:
        row = self._db.execute("SELECT page FROM files WHERE path = ?", (path,)).fetchone()
        return str(row[0]) if row else OWN + path

    def _seen(self, path: str) -> str:
        row = self._db.execute("SELECT seen FROM files WHERE path = ?", (path,)).fetchone()
        return str(row[0]) if row else ""

    def _mark(self, path: str) -> str:
        try:
            status = os.stat(f"{self.root}/{path}")  # noqa: PTH116 (every question looks at every page)
        except FileNotFoundError:
            return ""
        return f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size}"
