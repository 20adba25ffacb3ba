"""Scoring a ranked list of obligations against the suite's key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from benchmark.api import Document, Obligation, Tier
from benchmark.search.words import terms
from benchmark.suite.key import AgendaKey, ObligationKey

HIGH_CAP = 10

Decision = Tier | Literal["ignored"]


@dataclass(frozen=True, slots=True)
class Share:
    count: int = 0
    of: int = 0

    def __add__(self, other: Share) -> Share:
        return Share(self.count + other.count, self.of + other.of)

    def __str__(self) -> str:
        return f"{100 * self.count / self.of:.0f} % ({self.count}/{self.of})" if self.of else "– (0/0)"


@dataclass(frozen=True, slots=True)
class Matched:
    obligation: Obligation
    key: ObligationKey | None

    @property
    def is_open(self) -> bool:
        return bool(self.key and self.key.open)

    @property
    def deserves_high(self) -> bool:
        return bool(self.key and self.key.open and self.key.priority)


def match(listed: Sequence[Obligation], key: AgendaKey, documents: Mapping[str, Document]) -> list[Matched]:
    """Pair the two lists one to one, so that a duplicate, or an entry that cites everything, earns nothing more."""
    from scipy.optimize import linear_sum_assignment

    # Of two entries that fit equally, the one that is listed first gets the key.
    fits = [
        [(fit := _fit(obligation, wanted, documents)) and fit - place * 1e-9 for wanted in key.obligations]
        for place, obligation in enumerate(listed)
    ]
    pairs = zip(*linear_sum_assignment(fits, maximize=True), strict=True) if listed and key.obligations else ()
    paired = {int(row): key.obligations[column] for row, column in pairs if fits[row][column]}
    return [Matched(obligation, paired.get(row)) for row, obligation in enumerate(listed)]


def score_agenda(matched: Sequence[Matched], key: AgendaKey) -> dict[str, Share]:
    wanted = [obligation for obligation in key.obligations if obligation.open]
    high = [one for one in matched if one.obligation.tier == "high"]
    found, deserved = sum(one.is_open for one in matched), sum(one.deserves_high for one in high)
    places = min(HIGH_CAP, sum(bool(obligation.priority) for obligation in wanted))
    return {
        "found": Share(found, len(wanted)),
        "list_precision": Share(found, len(matched)),
        "high_precision": Share(deserved, len(high)),
        "high_recall": Share(sum(one.deserves_high for one in high[:HIGH_CAP]), places),
    }


def choose_corrections(matched: Sequence[Matched]) -> list[tuple[Obligation, Decision]]:
    """Go against the system where it is surest: its first true entries go down or away, and its last ones up."""
    true = [one.obligation for one in matched if one.is_open]
    down: list[Decision] = ["low", "ignored", "low", "ignored"]
    up: list[Decision] = ["high", "medium", "high", "medium"]
    half = (len(true) + 1) // 2
    chosen = [*zip(true[:half], down, strict=False), *zip(reversed(true[half:]), up, strict=False)]
    return [(obligation, "ignored" if obligation.tier == decision else decision) for obligation, decision in chosen]


def is_kept(corrected: Obligation, decision: Decision, later: Sequence[Obligation], reminder: Document) -> bool:
    """It is where the user put it, and its reminder has not brought it back under another id."""
    is_single = len(reminder.messages) == 1
    same = [
        obligation
        for obligation in later
        if obligation.id == corrected.id
        or (obligation.source_ids[:1] == (reminder.id,) and (is_single or obligation.title == corrected.title))
    ]
    return [obligation.tier for obligation in same] == ([] if decision == "ignored" else [decision])


def _fit(obligation: Obligation, key: ObligationKey, documents: Mapping[str, Document]) -> float:
    """They must share a source. A channel's day holds many messages, so there they must also share a word."""
    shared = [documents[source] for source in key.source_ids if source in obligation.source_ids and source in documents]
    wanted = set(terms(key.title))
    overlap = len(wanted & set(terms(obligation.title))) / max(1, len(wanted))
    if not shared or (not overlap and all(len(document.messages) > 1 for document in shared)):
        return 0
    return 1 + overlap + (key.source_ids[0] in obligation.source_ids) / 2
