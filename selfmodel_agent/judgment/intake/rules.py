"""Intake by code alone. It is also what the embedded model builds on, and what stands in after bad replies."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from benchmark.models.interface import Embedder
from benchmark.search.sentences import sentences
from benchmark.search.words import words
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.judgment.intake import wording
from selfmodel_agent.judgment.intake.circle import Circle
from selfmodel_agent.judgment.intake.findings import Finding, FollowUp, Found, Lead, closest
from selfmodel_agent.judgment.intake.leads import order
from selfmodel_agent.judgment.intake.links import likely_links
from selfmodel_agent.judgment.intake.spotting import READ_CHARS, TELLING_TERMS, spot
from selfmodel_agent.knowledge.intents import Intent

SAME_MATTER = 0.34
"""The overlap at which a message in another conversation is about the same thing."""
SAME_REQUEST = 0.6
"""The share of its own words that a second request must have from the first, to be the same one."""


class Rules:
    def __init__(self, circle: Circle, priorities: Sequence[Intent], embedder: Embedder) -> None:
        self._circle, self._priorities, self._embedder = circle, priorities, embedder

    async def find(self, entries: Sequence[Entry], *, singly: bool = False) -> Found:
        findings = [finding for entry in entries for finding in spot(entry, self._circle)]
        links = await self.link(findings)
        return Found([replace(finding, priority=link) for finding, link in zip(findings, links, strict=True)])

    async def follow(self, leads: dict[Finding, list[Lead]], new: Sequence[Finding]) -> dict[Finding, list[FollowUp]]:
        """A message follows up the obligation that it fits best, of equals the latest, and any other that it names."""
        asked: dict[int, list[Finding]] = defaultdict(list)
        for finding in new:
            asked[finding.entry.seq].append(finding)
        fits: dict[int, list[tuple[Finding, FollowUp]]] = defaultdict(list)
        for finding, its_leads in leads.items():
            for lead in its_leads:
                if follow_up := self._follow_up(finding, lead, closest(finding, asked[lead.entry.seq])):
                    fits[lead.entry.seq].append((finding, follow_up))
        followed: dict[Finding, list[FollowUp]] = defaultdict(list)
        for rivals in fits.values():
            rivals.sort(key=lambda r: (r[1].lead.overlap + r[1].lead.is_reply / 4, order(r[0].entry)), reverse=True)
            entry = rivals[0][1].lead.entry
            unclaimed = wording.topic(entry.words[:READ_CHARS], entry.time)
            for place, (finding, follow_up) in enumerate(rivals):
                own = wording.topic(finding.title, finding.entry.time)
                if not place or len(own & unclaimed) >= max(TELLING_TERMS, SAME_REQUEST * len(own)):
                    followed[finding].append(follow_up)
                    unclaimed -= own
        return followed

    async def link(self, findings: Sequence[Finding]) -> list[str | None]:
        """A link to a priority that is still stated stays, since a better reader may have made it."""
        stated = {priority.id for priority in self._priorities}
        likely = await likely_links(findings, self._priorities, self._circle, self._embedder)
        return [f.priority if f.priority in stated else link for f, link in zip(findings, likely, strict=True)]

    def _follow_up(self, finding: Finding, lead: Lead, asked: Finding | None) -> FollowUp | None:
        entry, text = lead.entry, lead.entry.words[:READ_CHARS]
        if not lead.by_party or not self._is_same_matter(finding, lead):
            return None
        by_debtor = self._circle.is_mine(entry) == (finding.direction == "owes")
        repeats = asked is not None and self._is_same_request(finding, asked)
        if self._closes(finding, text, by_debtor=by_debtor) and not (repeats and not by_debtor):
            return FollowUp(lead, closes=True, repeats=False)
        is_in_passing = not (lead.is_reply or lead.overlap >= SAME_REQUEST or wording.CHASE.search(text))
        if not repeats and (asked or is_in_passing):
            return None
        moved = (s for s in sentences(text) if wording.CHASE.search(s) or wording.PROMISE.search(s))
        dates = [wording.due_date(s, entry.time, marked_only=True) for s in sentences(text)]
        due = next(filter(None, [*reversed(dates), *(wording.due_date(s, entry.time) for s in moved)]), None)
        return FollowUp(lead, closes=False, due=(asked and asked.due) or due)

    def _is_same_matter(self, finding: Finding, lead: Lead) -> bool:
        entry = lead.entry
        if lead.is_reply:
            is_terse = len(wording.topic(entry.words[:READ_CHARS], entry.time)) <= 2 * TELLING_TERMS
            return entry.kind == "email" or lead.shared > 0 or is_terse or wording.opens_with_delivery(entry.words)
        to = {self._circle.key(person) for person in entry.recipients}
        to_another = self._circle.is_mine(entry) and to and self._circle.key(finding.party) not in to
        return lead.overlap >= (SAME_REQUEST if to_another else SAME_MATTER)

    def _is_same_request(self, first: Finding, second: Finding) -> bool:
        if first.direction != second.direction:
            return False
        said = wording.topic(second.quote, second.entry.time)
        known = wording.topic(f"{first.entry.title}\n{first.entry.words[:READ_CHARS]}", first.entry.time)
        if len(said) < TELLING_TERMS or len(said & known) >= SAME_REQUEST * len(said):
            return True
        is_acceptance = self._circle.is_mine(first.entry) != self._circle.is_mine(second.entry)
        is_chase = bool(wording.CHASE.search(second.entry.words[:READ_CHARS]))
        return (is_acceptance or is_chase) and not wording.ANOTHER.search(second.quote)

    def _closes(self, finding: Finding, text: str, *, by_debtor: bool) -> bool:
        if not by_debtor:
            is_chase = wording.CHASE.search(text)
            return bool(wording.WITHDRAWAL.search(text)) or (
                wording.has_happened(wording.RECEIPT, text) and not is_chase
            )
        # Whatever verb the request used, its past tense says that the thing is done, unless the request had that too.
        asked = set(words(finding.quote))
        news = re.sub(r"\b\w+ed\b", lambda past: "" if past[0].lower() in asked else past[0], text)
        stems = "|".join(re.escape(stem) for stem in sorted(wording.topic(finding.quote, finding.entry.time)))
        past = re.compile(rf"\b(?:{stems or '$^'})\w?ed\b", re.IGNORECASE)
        return wording.has_happened(wording.DELIVERY, news) or wording.has_happened(past, news)
