"""The values that one attribute of one subject has had. A new value supersedes the old, and erases nothing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from itertools import pairwise

from benchmark.search.words import terms
from selfmodel_agent.knowledge.claims.claim import Claim
from selfmodel_agent.knowledge.dates import find_dates


@dataclass(frozen=True)
class Timeline:
    claims: tuple[Claim, ...]
    """In the order in which they took effect."""

    @classmethod
    def of(cls, claims: Iterable[Claim]) -> Timeline:
        return cls(tuple(sorted(claims, key=lambda claim: (claim.holds, claim.said, claim.seq, claim.value))))

    @property
    def subject(self) -> str:
        return self.claims[-1].subject

    @property
    def attribute(self) -> str:
        return self.claims[-1].attribute

    @property
    def lead(self) -> Claim:
        """The value that stands in the end or, if none does, the last word."""
        return self.at(date.max) or self.claims[-1]

    def at(self, day: date) -> Claim | None:
        """The claim in force on that day, going by all that is known now, whenever it was said."""
        standing: list[Claim] = []
        for claim in self.claims:
            if claim.holds > day or claim.status == "proposed":
                continue
            if claim.status == "withdrawn":
                standing = self._without(standing, claim)
            elif not (standing and _corrects(standing[-1], claim)) and not self._withdrawn_by(claim, claim.holds):
                standing.append(claim)
        return standing[-1] if standing else None

    def standings(self, day: date) -> list[tuple[Claim, str]]:
        """Each change, and in a word or two what has become of it by that day."""
        changes, in_force = self.changes(), self.at(day)
        # The claim in force may only repeat a change, and a value may come back after another.
        current = next(
            (c for c in reversed(changes) if in_force and _repeats(in_force, c) and c.holds <= in_force.holds), None
        )
        return [(claim, self._standing(claim, current, day)) for claim in changes]

    def changes(self) -> list[Claim]:
        """The claims without those that only repeat the one before."""
        return [*self.claims[:1], *(claim for last, claim in pairwise(self.claims) if not _repeats(claim, last))]

    @cached_property
    def _withdrawals(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.status == "withdrawn"]

    def _standing(self, claim: Claim, current: Claim | None, day: date) -> str:
        if claim.status in ("proposed", "withdrawn"):
            return claim.status
        if claim is current:
            return "current" if claim.status == "stated" else "current plan"
        if self._withdrawn_by(claim, day):
            return "later withdrawn"
        return "not yet in force" if claim.holds > day else "superseded"

    def _withdrawn_by(self, claim: Claim, day: date) -> bool:
        return any(other.holds <= day and _withdraws(other, claim) for other in self._withdrawals)

    def _without(self, standing: list[Claim], withdrawal: Claim) -> list[Claim]:
        """Calling off a plan leaves what was so before it. Taking back anything else leaves no value."""
        if not any(_withdraws(withdrawal, claim) for claim in self.claims):
            # "The review is off" names no earlier value, so it is taken to mean the last one mentioned.
            last = self.claims[: self.claims.index(withdrawal)][-1:]
            return [] if last == tuple(standing[-1:]) and not re.search(r"\d", withdrawal.value) else standing
        if not standing or not same_value(standing[-1], withdrawal):
            return standing
        if standing[-1].status == "stated":
            return []
        return [claim for claim in standing if claim.status == "stated" and not same_value(claim, withdrawal)]


def same_value(one: Claim, other: Claim) -> bool:
    return _meaning(one) == _meaning(other)


def day_named(claim: Claim) -> date | None:
    """The day that the value names, read from the day on which it was said."""
    spans = find_dates(claim.value, claim.said)
    return spans[0].first if len(spans) == 1 and spans[0].first == spans[0].last else None


def _repeats(claim: Claim, earlier: Claim) -> bool:
    return claim.status == earlier.status and same_value(claim, earlier)


@lru_cache(maxsize=4096)
def _meaning(claim: Claim) -> object:
    spans = find_dates(claim.value, claim.said)
    if len(spans) != 1:
        return terms(claim.value) or claim.value.casefold()
    (span,) = spans
    return span.first, span.last, terms(f"{claim.value[: span.start]} {claim.value[span.end :]}")


def _withdraws(withdrawal: Claim, claim: Claim) -> bool:
    earlier = claim.said <= withdrawal.said and claim.status != "withdrawn"
    return withdrawal.status == "withdrawn" and earlier and same_value(withdrawal, claim)


def _corrects(backdated: Claim, claim: Claim) -> bool:
    """ "It has been B since the 1st", said on the 20th, overrules "it is A", said on the 10th."""
    return backdated.said > claim.said and backdated.said.date() >= claim.holds
