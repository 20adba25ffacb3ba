"""Finding the later messages that may be about an obligation, so that nobody has to compare all with all."""

import heapq
import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import timedelta

from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.judgment.intake import wording
from selfmodel_agent.judgment.intake.circle import NOBODY, Circle
from selfmodel_agent.judgment.intake.findings import Finding, Lead
from selfmodel_agent.judgment.intake.spotting import READ_CHARS
from selfmodel_agent.knowledge.identity.entity import Entity

MOST_LEADS = 8
LEAST_OVERLAP = 0.2
NEXT_IN_CHAT = 2
CHAT_PAUSE = timedelta(days=3)
MOST_POSTINGS = 300
"""For each word, only the next so many messages that have it are looked at, which keeps the work linear."""


class Leads:
    def __init__(self, entries: Iterable[Entry], circle: Circle) -> None:
        self._circle = circle
        self._entries = sorted(entries, key=order)
        self._places = [order(entry) for entry in self._entries]
        self._projects: list[frozenset[Entity]] = []
        self._by_term: dict[str, list[int]] = defaultdict(list)
        self._by_thread: dict[str, list[int]] = defaultdict(list)
        for row, entry in enumerate(self._entries):
            terms, projects = self._about(entry.words[:READ_CHARS], entry)
            self._projects.append(projects)
            self._by_thread[entry.thread].append(row)
            for term in terms:
                self._by_term[term].append(row)

    def of(self, finding: Finding) -> list[Lead]:
        """The likeliest, oldest first."""
        start = bisect_right(self._places, order(finding.entry))
        terms, projects = self._about(f"{finding.title}\n{finding.quote}", finding.entry)
        weights = {term: math.log(2 + len(self._entries) / max(1, len(self._by_term.get(term, ())))) for term in terms}
        shared, weight = Counter[int](), defaultdict[int, float](float)
        for term in sorted(terms):
            for row in _from(self._by_term.get(term, []), start):
                shared[row] += 1
                weight[row] += weights[term]
        total, replies = sum(weights.values()) or 1, self._replies(finding, start)
        rows = {row for row in shared if shared[row] > 1 and weight[row] / total >= LEAST_OVERLAP} | replies
        leads = [
            Lead(
                self._entries[r], weight[r] / total, shared[r], r in replies, self._is_party(self._entries[r], finding)
            )
            for r in sorted(rows)
            if not (projects and self._projects[r] and projects.isdisjoint(self._projects[r]) and r not in replies)
        ]
        best = heapq.nlargest(MOST_LEADS, leads, key=lambda lead: lead.overlap + (lead.is_reply + lead.by_party) / 2)
        return sorted(best, key=lambda lead: order(lead.entry))

    def _replies(self, finding: Finding, start: int) -> set[int]:
        later = _from(self._by_thread.get(finding.entry.thread, []), start)
        if finding.entry.kind == "email":
            return set(later)
        soon = (row for row in later if self._entries[row].time - finding.entry.time <= CHAT_PAUSE)
        return set([row for row in soon if self._is_party(self._entries[row], finding)][:NEXT_IN_CHAT])

    def _is_party(self, entry: Entry, finding: Finding) -> bool:
        if finding.party == NOBODY and entry.thread == finding.entry.thread:
            return True
        return self._circle.key(entry.author) in (self._circle.me.key, self._circle.key(finding.party))

    def _about(self, text: str, entry: Entry) -> tuple[frozenset[str], frozenset[Entity]]:
        """Names are set apart from the other words: two requests about one project are still two."""
        text = f"{entry.title}\n{text}" if entry.kind == "email" else text
        mentions = list(self._circle.directory.scan(text))
        for mention in reversed(mentions):
            text = f"{text[: mention.start]} {text[mention.end :]}"
        projects = frozenset(e for mention in mentions for e in mention.meanings if e.kind == "project")
        return wording.topic(text, entry.time), projects


def order(entry: Entry) -> tuple[float, int]:
    return entry.time.timestamp(), entry.seq


def _from(rows: list[int], start: int) -> list[int]:
    first = bisect_right(rows, start - 1)
    return rows[first : first + MOST_POSTINGS]
