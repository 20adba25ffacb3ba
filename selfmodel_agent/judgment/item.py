"""One obligation as the ledger holds it."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from benchmark.api import Tier

Direction = Literal["owes", "awaits"]
State = Literal["open", "closed", "ignored", "finished"]
"""A message closes an obligation. Only the user ignores or finishes one."""


@dataclass(frozen=True, slots=True)
class Item:
    id: int
    seq: int
    source_id: str
    """The message that opened it."""
    title: str
    quote: str
    direction: Direction
    party: str
    address: str
    """Who is on the other side. Both are empty where the message names nobody."""
    channel: str
    automated: bool
    heard: date
    """The day of its latest message."""
    due: date | None = None
    priority: str | None = None
    """The id of the priority that it serves. The link counts only while the user still states that priority."""
    state: State = "open"
    looks_done: bool = False
    """Someone else's message would have closed it, had the user not decided about it."""
    pin: Tier | None = None
    corrected: int = 0
    """The audit event of the user's latest decision, or 0."""

    @property
    def terms(self) -> str:
        """Who owes whom, and by when."""
        who = f"you owe {self.party or 'this'}" if self.direction == "owes" else f"you await {self.party or 'this'}"
        return f"{who}, due {self.due}" if self.due else who
