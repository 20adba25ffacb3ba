"""The open databases and pages of one memory."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from typing import Any

from benchmark.api import Person
from benchmark.models.interface import Embedder
from selfmodel_agent.evidence.store import Evidence
from selfmodel_agent.knowledge.catalogue.index import Index
from selfmodel_agent.knowledge.claims.store import ClaimStore
from selfmodel_agent.knowledge.folder import Folder
from selfmodel_agent.knowledge.identity.accounts import account_key
from selfmodel_agent.knowledge.identity.entity import Entity
from selfmodel_agent.knowledge.intents import Intents
from selfmodel_agent.knowledge.owner import read_owner, write_owner
from selfmodel_agent.knowledge.pages.edits import Edits
from selfmodel_agent.knowledge.pages.publish import Publisher
from selfmodel_agent.knowledge.pages.shelf import Shelf


class Stores:
    def __init__(self, folder: Folder, embedder: Embedder, options: Mapping[str, Any] | None) -> None:
        folder.create()
        self.folder = folder
        self.priorities, self.goals = Intents(folder.root, "priority"), Intents(folder.root, "goal")
        with ExitStack() as opened:
            self.evidence = opened.enter_context(closing(Evidence(folder.evidence)))
            self.claims = opened.enter_context(closing(ClaimStore(folder.claims)))
            self.edits = opened.enter_context(closing(Edits(folder.edits)))
            self.index = opened.enter_context(closing(Index(folder, self.evidence, self.claims, embedder, options)))
            self._opened = opened.pop_all()
        self.shelf = Shelf(folder.pages, self.edits)

    def publish(self) -> int:
        """Bring the pages up to date, and count those that changed."""
        self.priorities.create_page()
        self.goals.create_page()
        return Publisher(self.index, self.shelf, self.owner()).publish()

    def stated_owner(self) -> Person | None:
        return read_owner(self.folder.owner)

    def state_owner(self, owner: Person) -> None:
        write_owner(self.folder.owner, owner)

    def owner(self) -> Entity | None:
        """Whoever the user said that they are, or else the person in the most conversations."""
        directory = self.index.directory
        if (stated := self.stated_owner()) is None:
            return directory.get(self.index.activity.best_connected() or "")
        named = [entity for entity in directory.find(stated.name or stated.handle) if entity.kind == "person"]
        return directory.get(account_key(stated)) or (named[0] if len(named) == 1 else None)

    def close(self) -> None:
        self._opened.close()
