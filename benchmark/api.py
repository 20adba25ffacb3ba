"""The contract between the harness and a memory system.

A system is a class that takes a `Setup` and has the two methods of `System`. The other protocols are optional.
All times are timezone-aware.
"""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol, runtime_checkable

if TYPE_CHECKING:
    from benchmark.models.interface import ChatModel, Embedder

Tier = Literal["high", "medium", "low"]


class InputError(Exception):
    """A problem that the user can fix. Commands print the message, with no traceback, and exit with status 2."""


@dataclass(frozen=True, slots=True)
class Person:
    """Someone as one message names them. Deciding which of these are the same person is a memory's job."""

    name: str
    address: str = ""
    """An email address or a chat user id."""
    handle: str = ""


@dataclass(frozen=True, slots=True)
class Message:
    author: Person
    time: datetime
    text: str


@dataclass(frozen=True, slots=True)
class Document:
    """What an answer can cite: an email, a channel's day, a dialogue turn or a note."""

    id: str
    time: datetime
    source: Literal["email", "chat", "note"]
    messages: tuple[Message, ...]
    title: str = ""
    """The subject, channel name or heading."""
    thread: str = ""
    """Shared by the documents of one conversation or channel."""
    recipients: tuple[Person, ...] = ()
    headers: Mapping[str, str] = field(default_factory=dict)
    """Whatever else the source says about the document, under lower-case names."""
    original: str = field(default="", repr=False, compare=False)
    """The file as it was, when it came in the mnemo layout. Adapters are handed it unchanged."""

    @property
    def text(self) -> str:
        """The title, then each message with its time and author."""
        lines = [f"[{m.time:%Y-%m-%d %H:%M}] {m.author.name}: {m.text}" for m in self.messages]
        return "\n".join([self.title, *lines] if self.title else lines)


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    date: datetime
    """What "now" means for this question."""


@dataclass(frozen=True, slots=True)
class Context:
    """Text out of a memory, and the documents that it came from."""

    text: str
    source_ids: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    source_ids: tuple[str, ...] = ()
    context: Context | None = None
    """What the model was shown. With it, the report can tell a retrieval miss from a misreading."""


@dataclass(frozen=True, slots=True)
class Obligation:
    id: str
    title: str
    tier: Tier
    source_ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Setup:
    """What the harness gives a system for one corpus and one trial."""

    state: Path
    """An empty folder of the system's own."""
    namespace: str
    """Unique to this corpus and trial, for systems that keep their memory in a shared service."""
    budget: int
    """The most characters of context to show the reader in one call. Every system gets the same."""
    embedder: Embedder
    reader: ChatModel
    """The model that answers. In a `recall` run without a model, calling it raises `InputError`."""
    writer: ChatModel | None = None
    """The model that may be used during ingest, if any."""
    owner: Person | None = None
    """Whose mail and chat this is, where the suite says."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """The variant's settings from `memgauge.toml`."""


class System(Protocol):
    async def ingest(self, documents: Sequence[Document]) -> None:
        """Take in the next part of the corpus, in time order."""

    async def answer(self, question: Question) -> Answer:
        """Answer from what was ingested. Several calls may be in flight at once."""


@runtime_checkable
class Recalls(Protocol):
    async def recall(self, question: Question, budget: int) -> Context:
        """The context that the system would show its model, in at most `budget` characters, headers included."""


@runtime_checkable
class AnswersMany(Protocol):
    def answer_all(self, questions: Sequence[Question]) -> AsyncIterator[tuple[int, Answer | Exception]]:
        """For a system that is costly to start: each question's position and outcome, once, in any order."""


@runtime_checkable
class Inspectable(Protocol):
    def contents(self) -> Iterable[Context]:
        """All that the memory holds, piece by piece. With it, the report can tell what the memory lost."""


@runtime_checkable
class Ranks(Protocol):
    async def prioritise(self, priorities: Sequence[str]) -> None:
        """Take the user's stated priorities. Called before the first ingest."""

    async def agenda(self, now: datetime) -> Sequence[Obligation]:
        """The open obligations, most important first."""

    async def correct(self, obligation_id: str, decision: Tier | Literal["ignored"]) -> None:
        """Take the user's decision about one obligation."""


@runtime_checkable
class Closes(Protocol):
    async def close(self) -> None:
        """Release whatever the system holds. Called once, also after a failure."""
