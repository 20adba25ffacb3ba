"""The self model's memory: one folder that takes in messages and answers questions about them."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from pathlib import Path
from typing import Any, Self

from benchmark.api import Answer, Context, Document, InputError, Person, Question
from benchmark.models.interface import ChatModel, Embedder
from selfmodel_agent.knowledge.answering import answer
from selfmodel_agent.knowledge.briefing import Briefing, without
from selfmodel_agent.knowledge.checkup import Checkup, Problem
from selfmodel_agent.knowledge.claims.extraction import Extraction
from selfmodel_agent.knowledge.export import export
from selfmodel_agent.knowledge.folder import BusyError, Folder
from selfmodel_agent.knowledge.forgetting import Forgetting, Forgotten
from selfmodel_agent.knowledge.history import History, histories
from selfmodel_agent.knowledge.identity.directory import Directory
from selfmodel_agent.knowledge.stores import Stores

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Ingested:
    messages: int
    claims: int
    pages: int
    """How many times a page file changed."""
    unread: int
    """Messages that still wait for the model. The next ingest tries them again."""
    failure: str = ""
    """Why the model could not be reached, if it could not."""


class Memory:
    """`writer` is the model that reads messages during ingest. Without one, code alone builds the memory."""

    def __init__(
        self,
        folder: Path | str,
        embedder: Embedder,
        writer: ChatModel | None = None,
        owner: Person | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self.folder = Path(folder).expanduser()
        self.embedder, self._writer = embedder, writer
        self._stores = stores = Stores(Folder(self.folder), embedder, options)
        self._writing = asyncio.Lock()
        self.evidence, self.priorities, self.goals = stores.evidence, stores.priorities, stores.goals
        if owner:
            stores.state_owner(owner)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def directory(self) -> Directory:
        self._keep_up()
        return self._stores.index.directory

    @property
    def owner(self) -> Person | None:
        """As stated, or else the person in the most conversations."""
        self._keep_up()
        if entity := self._stores.owner():
            return Person(entity.name, next(iter(entity.addresses), ""))
        return self._stores.stated_owner()

    @property
    def has_met_owner(self) -> bool:
        """Whether the owner is someone in the messages."""
        self._keep_up()
        return self._stores.owner() is not None

    def locked(self, *, wait: bool = True) -> AbstractContextManager[None]:
        """Keep other processes from writing. Raises `BusyError` if one is, and `wait` is false."""
        return self._stores.folder.locked(wait=wait)

    async def ingest(
        self, documents: Iterable[Document] = (), progress: Callable[[str], object] = log.debug, claims: bool = True
    ) -> Ingested:
        """Take in what is new, in any order, and finish whatever an earlier ingest left undone.

        With `claims` false, the model's reading for claims is left to a later ingest.
        """
        stores = self._stores
        async with self._writing:
            with self.locked():
                progress("Storing messages")
                messages = stores.evidence.add(documents)
                progress("Indexing, and writing pages")
                pages = self._derive()
                progress("Embedding (search by word already works)")
                await stores.index.recall.embed()
                if not (self._writer and claims):
                    return Ingested(messages, 0, pages, 0)
                extraction = Extraction(stores.evidence, stores.claims, self._writer)
                try:
                    await extraction.run(progress)
                finally:
                    pages += self._derive()
                await stores.index.recall.embed()
                return Ingested(messages, extraction.claims, pages, stores.claims.unread(), extraction.failure)

    def question(self, text: str, as_of: date | None = None) -> Question:
        """A question asked at the end of that day, or else just after the newest message."""
        latest = self.evidence.latest() or datetime.now(UTC)
        return Question(text, datetime.combine(as_of, time(23, 59, 59), latest.tzinfo) if as_of else latest)

    async def recall(self, question: Question | str, budget: int = 8000, notes: Sequence[Context] = ()) -> Context:
        """What a model would be shown: the user's own notes, then timelines, `notes` and passages."""
        stores = self._stores
        if self._keep_up():
            await stores.index.recall.embed()
        stores.shelf.take_in_edits()
        question = self.question(question) if isinstance(question, str) else question
        briefing = Briefing(stores, question)
        own, rest = briefing.own_notes(), [*briefing.page_parts(), *notes]
        context, pages = without(await stores.index.recall.context(question, budget, own + rest), briefing.strikes)
        if pages and (more := briefing.own_notes(pages)) != own:  # A struck line comes with what replaced it.
            context, _ = without(await stores.index.recall.context(question, budget, more + rest), briefing.strikes)
        return context

    async def ask(
        self, question: Question | str, reader: ChatModel, budget: int | None = None, notes: Sequence[Context] = ()
    ) -> Answer:
        question = self.question(question) if isinstance(question, str) else question
        return await answer(
            reader, question, lambda asked, room: self.recall(asked, room, notes), budget or reader.budget
        )

    def timeline(self, subject: str, attribute: str = "", as_of: date | None = None) -> list[History]:
        """One history for each person, project or thing that goes by this name."""
        self._keep_up()
        self._stores.shelf.take_in_edits()
        return histories(
            self._stores.index, self._stores.edits, subject, attribute, as_of, self.question("").date.date()
        )

    def join(self, one: str, other: str) -> None:
        """Say that two accounts are one person, or two names one project."""
        with self.locked():
            self.directory.join(one, other)
            self._derive()

    def separate(self, one: str, other: str) -> None:
        """Undo a join, or turn down a doubtful one."""
        with self.locked():
            self.directory.separate(one, other)
            self._derive()

    async def forget(
        self, *, source: str = "", person: str = "", channel: str = "", before: datetime | None = None
    ) -> Forgotten:
        """Erase messages and all that came from them. They do not return when their mailbox is ingested again."""
        if sum(map(bool, (source, person, channel, before))) != 1:
            raise InputError("Name one thing to forget: a source, a person, a channel, or all before a date.")
        async with self._writing:
            with self.locked():
                self._derive()
                forgetting = Forgetting(self._stores)
                if before:
                    forgotten = forgetting.before(before)
                elif person:
                    forgotten = forgetting.person(person)
                else:
                    forgotten = forgetting.source(source) if source else forgetting.channel(channel)
                await self._stores.index.recall.embed()
                return forgotten

    async def check(self, *, repair: bool = False) -> list[Problem]:
        """What is wrong. With `repair`, what is still wrong once the index and pages have been built again."""
        async with self._writing:
            with self.locked():
                if repair and Checkup(self._stores).repair():
                    await self._stores.index.recall.embed()
                return Checkup(self._stores).problems()

    def export(self, destination: Path | str) -> None:
        with self.locked():
            self._derive()
            export(self._stores, Path(destination).expanduser())

    def contents(self) -> Iterator[Context]:
        """Every message as it was received."""
        for entry in self.evidence.since():
            yield Context(
                f"{entry.title}\n[{entry.time:%Y-%m-%d}] {entry.author.name}: {entry.text}", (entry.source_id,)
            )

    def close(self) -> None:
        self._stores.close()

    def _derive(self) -> int:
        Forgetting(self._stores).finish()
        self._stores.index.catch_up()
        return self._stores.publish()

    def _keep_up(self) -> bool:
        """Before a read, finish what a killed or deleted index left undone, unless a writer is at it already."""
        self._stores.index.refresh()
        if self._stores.index.behind or Forgetting(self._stores).unfinished:
            with suppress(BusyError), self.locked(wait=False):
                self._derive()
                return True
        return False
