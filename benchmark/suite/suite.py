"""A suite is one or more corpora, each with its own questions and its own fresh memory."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path

from benchmark.api import Document, Person, Question
from benchmark.frozen import Frozen
from benchmark.suite.key import AgendaKey, Key

TYPES = (
    "chain_freshness",
    "as_of",
    "disambiguation",
    "multi_source",
    "abstention",
    "single_hop",
    "freshness",
    "citation",
    "set_difference",
    "constraint",
    "attribution",
    "ordering",
)


class Case(Frozen):
    """A question as the harness knows it. A system sees only `Corpus.question(case)`."""

    id: str
    """Unique in the suite."""
    question: str
    key: Key
    type: str = "single_hop"
    """One of `TYPES`, or a user's own."""
    difficulty: str = "base"
    category: str = ""
    """The publisher's own category, where it differs from `type`."""
    requires_citation: bool = False
    date: datetime | None = None
    checkpoint: str | None = None
    """The part after which it is asked. By default, the last."""
    fact: str = ""
    """Shared by questions that rest on one fact, so that statistics do not count them as independent."""
    must_pass: bool = False


@dataclass(frozen=True)
class Part:
    name: str
    documents: tuple[Document, ...]
    """In time order, and at least one."""


@dataclass(frozen=True)
class Corpus:
    id: str
    parts: tuple[Part, ...]
    cases: tuple[Case, ...]
    owner: Person | None = None
    agenda: AgendaKey | None = None

    @cached_property
    def documents(self) -> Mapping[str, Document]:
        return {document.id: document for part in self.parts for document in part.documents}

    @cached_property
    def _ends(self) -> Mapping[str, datetime]:
        """The time of the last message so far, after each part."""
        ends: dict[str, datetime] = {}
        for part in self.parts:
            times = (max([d.time, *(m.time for m in d.messages)]) for d in part.documents)
            ends[part.name] = max([*ends.values(), *times])
        return ends

    def checkpoint(self, case: Case) -> str:
        return case.checkpoint or self.parts[-1].name

    def question(self, case: Case) -> Question:
        """What a system is asked. "Now" is the question's date, else the last message so far, never the clock."""
        return Question(case.question, case.date or self._ends[self.checkpoint(case)])


@dataclass(frozen=True)
class Suite:
    name: str
    corpora: Iterable[Corpus]
    """Can be iterated again and again. A large suite reads one corpus at a time."""
    published: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """The publisher's percentages, by system and then by row (`overall`, `hard`, a type, `citation_coverage`)."""
    files: tuple[Path, ...] = field(default=(), compare=False)
    """The files and folders that hold its key, which the sandbox hides."""
