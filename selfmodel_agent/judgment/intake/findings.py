"""What intake passes between its steps, and what it asks of whoever reads the messages."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Protocol

from benchmark.api import Person
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.judgment.intake.wording import topic
from selfmodel_agent.judgment.item import Direction, Item

LONGEST_TITLE = 160


@dataclass(frozen=True, slots=True, eq=False)
class Finding:
    """A request or a promise, checked against its message."""

    entry: Entry
    direction: Direction
    title: str
    quote: str
    party: Person
    due: date | None = None
    priority: str | None = None
    item: Item | None = None
    """Set if the ledger already holds it."""


@dataclass(slots=True)
class Found:
    findings: list[Finding] = field(default_factory=list)
    rejected: list[int] = field(default_factory=list)
    """The message of each proposal that failed its checks."""
    misread: set[int] = field(default_factory=set)
    """Messages that got an unusable reply."""
    unanswered: set[int] = field(default_factory=set)
    failure: str = ""
    """Why those got no reply at all."""


@dataclass(frozen=True, slots=True)
class Lead:
    """A later message that may be about a finding."""

    entry: Entry
    overlap: float
    """The share of the finding's telling words that it repeats."""
    shared: int
    is_reply: bool
    """It is in the same mail thread, or next in the same chat."""
    by_party: bool
    """Its author is the user or the other side."""


@dataclass(frozen=True, slots=True)
class FollowUp:
    lead: Lead
    closes: bool
    due: date | None = None
    repeats: bool = True
    """Whether a request in this message is the same request again."""


class Reader(Protocol):
    async def find(self, entries: Sequence[Entry], *, singly: bool = False) -> Found:
        """The requests and promises in these messages. `singly` keeps one bad message from spoiling a batch."""

    async def follow(self, leads: dict[Finding, list[Lead]], new: Sequence[Finding]) -> dict[Finding, list[FollowUp]]:
        """Which leads really are follow-ups."""

    async def link(self, findings: Sequence[Finding]) -> list[str | None]:
        """The id of the priority that each one serves."""


def closest(first: Finding, others: Sequence[Finding]) -> Finding | None:
    wanted = topic(first.title, first.entry.time)
    return max(others, key=lambda other: len(wanted & topic(other.title, other.entry.time)), default=None)


def shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_TITLE else text[: LONGEST_TITLE - 1].rsplit(" ", 1)[0] + "…"
