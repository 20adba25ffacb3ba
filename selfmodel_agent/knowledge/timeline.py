"""The values that one attribute of one subject has had. A new value supersedes the old, and erases nothing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from benchmark.search.words import terms
from selfmodel_agent.knowledge.claims.claim import Claim
from selfmodel_agent.knowledge.dates import find_dates


@dataclass(frozen=True, slots=True)
class Timeline:
    claims: tuple[Claim, ...]
    """In the order in which they took effect."""

    @classmethod
    def of(cls, claims: Iterable[Claim]) -> "Timeline":
        return cls(tuple(sorted(claims, key=lambda claim: (claim.holds, claim.said, claim.seq, claim.value))))

    @property
    def subject(self) -> str:
        return self.claims[-1].subject

    @property
    def attribute(self) -> str:
        return self.claims[-1].attribute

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

    def standing(self, claim: Claim, day: date) -> str:
        """What has become of a claim by that day, in a word or two."""
        current = self.at(day)
        if claim.status in ("proposed", "withdrawn"):
            return claim.status
        if current and same_value(claim, current):
            return "current" if current.status == "stated" else "current plan"
        if self._withdrawn_by(claim, day):
            return "later withdrawn"
        return "not yet in force" if claim.holds > day else "superseded"

    def changes(self) -> list[Claim]:
        """The claims without those that only repeat the one before."""
        before = (None, *self.claims)
        return [
            claim
            for last, claim in zip(before, self.claims, strict=False)
            if not (last and last.status == claim.status and same_value(last, claim))
        ]

    def _withdrawn_by(self, claim: Claim, day: date) -> bool:
        return any(
            other.status == "withdrawn" and other.holds <= day and _withdraws(other, claim) for other in self.claims
        )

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
