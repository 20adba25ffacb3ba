"""The key: what counts as right. No system may see it."""

from datetime import date
from typing import Literal

from benchmark.frozen import Frozen

Mode = Literal["string_any", "boolean", "abstain", "ordering", "avoid", "llm"]


class Quote(Frozen):
    source_id: str
    text: str


class Key(Frozen):
    mode: Mode
    accept: tuple[str, ...] = ()
    require_all: tuple[str, ...] = ()
    reject: tuple[str, ...] = ()
    accept_as_decline: tuple[str, ...] = ()
    expected: Literal["yes", "no"] | None = None
    sequence: tuple[tuple[str, ...], ...] = ()
    reference: str = ""
    """The right answer in words, for the judge and the report."""
    notes: str = ""
    stale: tuple[str, ...] = ()
    """Values that were once said and are not the answer. Unlike `reject`, they never decide a verdict."""
    gold_source_ids: tuple[str, ...] = ()
    quotes: tuple[Quote, ...] = ()
    """The exact words in the gold sources that the answer rests on, where the suite knows them."""


class ObligationKey(Frozen):
    title: str
    source_ids: tuple[str, ...]
    """The request first, then its follow-ups."""
    direction: Literal["owes", "awaits"] = "owes"
    due: date | None = None
    priority: str | None = None
    """The stated priority that it serves, if any."""
    open: bool = True
    """Whether it is still open after the last document."""


class AgendaKey(Frozen):
    """What needs the owner's attention. A system is told the priorities, and never the obligations."""

    priorities: tuple[str, ...]
    obligations: tuple[ObligationKey, ...]
