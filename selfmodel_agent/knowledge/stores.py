"""The open databases and pages of one memory."""

import json
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import asdict
from typing import Any

from benchmark.api import InputError, Person
from benchmark.inputs import read_text
from benchmark.models.interface import Embedder
from selfmodel_agent.evidence.store import Evidence
from selfmodel_agent.knowledge.catalogue.index import Index
from selfmodel_agent.knowledge.claims.store import ClaimStore
from selfmodel_agent.knowledge.folder import Folder, write_file
from selfmodel_agent.knowledge.identity.accounts import account_key
from selfmodel_agent.knowledge.identity.entity import Entity
from selfmodel_agent.knowledge.intents import Intents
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
        if not self.folder.owner.exists():
            return None
        try:
            return Person(**json.loads(read_text(self.folder.owner)))
        except (ValueError, TypeError) as error:
            raise InputError(f"{self.folder.owner} should hold a name, an address and a handle: {error}.") from error

    def state_owner(self, owner: Person) -> None:
        write_file(self.folder.owner, json.dumps(asdict(owner), ensure_ascii=False) + "\n")

    def owner(self) -> Entity | None:
        """Whoever the user said that they are, or else the person in the most conversations."""
        directory = self.index.directory
        if (stated := self.stated_owner()) is None:
            return directory.get(self.index.activity.best_connected() or "")
        named = [entity for entity in directory.find(stated.name or stated.handle) if entity.kind == "person"]
        return directory.get(account_key(stated)) or (named[0] if len(named) == 1 else None)

    def close(self) -> None:
        self._opened.close()
