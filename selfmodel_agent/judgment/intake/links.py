"""Judging without a chat model which priority an obligation serves: by names, telling words and meaning."""

import re
from collections.abc import Sequence

import numpy as np

from benchmark.models.interface import Embedder
from benchmark.search.sentences import sentences
from benchmark.search.words import terms
from selfmodel_agent.judgment.intake import wording
from selfmodel_agent.judgment.intake.circle import Circle
from selfmodel_agent.judgment.intake.findings import Finding
from selfmodel_agent.judgment.intake.spotting import TELLING_TERMS
from selfmodel_agent.knowledge.intents import Intent

CONTEXT_CHARS = 600
LIKELY = 0.45
"""The similarity that makes a link with no word in common. Each shared word stands in for part of it."""
PER_WORD = 0.17
PER_PROJECT = 0.45

_DATE = re.compile(
    r"\b(?:(?:by|before|in|on|until) )?(?:\d+(?:st|nd|rd|th)? )?"
    r"(?:January|February|March|April|May(?! (?:I|we)\b)|June|July|August|September|October|November|December|Q[1-4]"
    r"|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\b(?: \d+(?:st|nd|rd|th)?\b)?"
)
_AIMS = frozenset(
    terms(
        " ".join([*wording.ACTIONS, *wording.FILLER])
        + """ get keep make ship launch open close win land finish complete deliver secure improve reduce increase
        grow ensure start run hit meet bring stay track schedule time every without year quarter month
        priority top main first next new good well done ready work project team plan under off successful"""
    )
)
"""Words that any priority might use, and so point to none."""


async def likely_links(
    findings: Sequence[Finding], priorities: Sequence[Intent], circle: Circle, embedder: Embedder
) -> list[str | None]:
    """Findings are embedded even while there is no priority, so that the first one finds their vectors cached."""
    if not findings:
        return []
    texts = [_text(finding) for finding in findings]
    titles = [_undated(wording.UNRELATED.sub("", finding.title)) for finding in findings]
    by_text, by_title = await embedder.embed(texts), await embedder.embed(titles)
    if not priorities:
        return [None] * len(findings)
    wanted = (await embedder.embed([_undated(priority.text) for priority in priorities])).T
    similarity = np.maximum(by_text @ wanted, by_title @ wanted)
    aims = [(set(terms(_undated(one.text))) - _AIMS, _projects(one.text, circle)) for one in priorities]
    links = []
    for finding, text, row in zip(findings, texts, similarity, strict=True):
        said, named = set(terms(text)), _projects(text, circle)
        scores = [
            float(alike)
            + PER_WORD * len(said & words)
            + PER_PROJECT * (bool(named & projects) - _differ(named, projects))
            for alike, (words, projects) in zip(row, aims, strict=True)
        ]
        needed = LIKELY + PER_WORD * circle.is_automated(finding.entry)
        links.append(priorities[scores.index(max(scores))].id if max(scores) >= needed else None)
    return links


def _text(finding: Finding) -> str:
    """The request with what surrounds it, but for other requests and what lies beyond a change of subject."""
    words = finding.entry.words
    at = max(0, words.find(finding.quote))
    start = max(0, at - CONTEXT_CHARS // 2)
    asides = [found.start() for found in wording.ASIDE.finditer(words[: start + CONTEXT_CHARS])]
    end = next((place for place in asides if place > at), start + CONTEXT_CHARS)
    if before := [place for place in asides if place <= at]:
        text = words[max(start, before[-1]) : end]
    else:
        text = f"{finding.entry.title}\n{words[start:end]}"
    if len(wording.topic(finding.quote, finding.entry.time)) > TELLING_TERMS:
        for sentence in sentences(text):
            if wording.REQUEST.search(sentence) and sentence not in finding.quote and finding.quote not in sentence:
                text = text.replace(sentence, "")
    return _undated(wording.UNRELATED.sub("", text))


def _undated(text: str) -> str:
    """Two things that are due in the same month are no more alike for it."""
    return _DATE.sub("", text)


def _projects(text: str, circle: Circle) -> set[str]:
    return {entity.key for entity in circle.directory.mentions(text) if entity.kind == "project"}


def _differ(named: set[str], wanted: set[str]) -> bool:
    return bool(named and wanted) and named.isdisjoint(wanted)
