"""Writing the pages of the topics that changed, and clearing away those of topics that are gone."""

from collections import defaultdict
from collections.abc import Iterator

from selfmodel_agent.evidence.database import transaction
from selfmodel_agent.knowledge.catalogue.index import Index
from selfmodel_agent.knowledge.catalogue.topics import PATTERNS, Topic
from selfmodel_agent.knowledge.identity.entity import Entity
from selfmodel_agent.knowledge.pages.compose import Composer
from selfmodel_agent.knowledge.pages.contents import INDEX, index_pages
from selfmodel_agent.knowledge.pages.page import Page, period_of, topic_of
from selfmodel_agent.knowledge.pages.shelf import OWN, Shelf


class Publisher:
    """One pass. Topics stay marked as stale until it ends, so a pass that is killed is simply made again."""

    def __init__(self, index: Index, shelf: Shelf, owner: Entity | None) -> None:
        self._index, self._shelf, self._owner = index, shelf, owner
        self._obsolete: set[str] = set()
        self._existing: dict[str, set[str]] = defaultdict(set)

    def publish(self) -> int:
        """Returns how many files changed."""
        index, shelf = self._index, self._shelf
        owner = self._owner.key if self._owner else ""
        with transaction(index.db):
            index.topics.note_owner(owner)
            if shelf.take_in_edits():
                index.topics.touch_all()
        if not index.topics.stale():
            return 0
        for page, _ in shelf.pages().values():
            self._existing[topic_of(page)].add(page)
        with transaction(index.db):
            self._bequeath()
            index.topics.touch([PATTERNS.key])
            changed = sum(self._write(page) for topic in index.topics.stale() for page in self._pages(topic))
            self._obsolete |= self._existing[INDEX]
            changed += sum(self._write(page) for page in index_pages(index.topics.with_pages(), owner))
            self._clear_away()
            index.topics.settle()
        return changed

    def _bequeath(self) -> None:
        """After a join, the notes on the page that goes belong on the page that stays."""
        for key, pages in self._existing.items():
            if key != INDEX and not key.startswith(OWN) and not self._index.topics.get(key):
                self._obsolete |= pages
                if heir := self._index.directory.get(key):
                    for page in pages:
                        self._shelf.edits.hand_over(page, heir.key)
                    self._index.topics.touch([heir.key])

    def _pages(self, topic: Topic) -> Iterator[Page]:
        composer = Composer(self._index, topic, self._owner, self._shelf.edits.strikes())
        weight = composer.weight() or int(bool(self._shelf.edits.notes(topic.key)))
        self._index.topics.weigh(topic, weight)
        due = self._index.topics.archive(topic, composer.months if weight else {})
        settled = composer.months.keys() - due if weight else set()
        for page in self._existing[topic.key]:
            if page == topic.key or period_of(page) not in settled:
                self._obsolete.add(page)
        if weight:
            yield composer.page()
            for month in due:
                yield from composer.archive(month)

    def _write(self, page: Page) -> bool:
        self._obsolete.discard(page.id)
        return self._shelf.write(page)

    def _clear_away(self) -> None:
        places = {page: (path, title) for path, (page, title) in self._shelf.pages().items()}
        for page in sorted(self._obsolete):
            if self._shelf.edits.notes(page):
                self._shelf.disown(page, *places.get(page, ("", "Notes")))
            else:
                self._shelf.discard(page)
