"""Judging without a chat model which priority an obligation serves: by names, telling words and meaning."""

from collections.abc import Sequence

from benchmark.models.interface import Embedder
from benchmark.search.words import terms
from selfmodel_agent.judgment.intake import wording
from selfmodel_agent.judgment.intake.circle import Circle
from selfmodel_agent.judgment.intake.findings import Finding
from selfmodel_agent.knowledge.intents import Intent

CONTEXT_CHARS = 600
LIKELY = 0.45
"""The similarity that makes a link with no word in common. Each shared word stands in for part of it."""
PER_WORD = 0.17
PER_PROJECT = 0.45

_AIMS = frozenset(
    terms(
        """get keep make ship launch open close win land finish complete deliver secure improve reduce increase grow
        ensure start run hit meet bring stay track schedule time every all without before after year quarter month week
        priority top main first next new good well done ready work project team plan under over out up off successful"""
    )
)
"""Words that any priority might use, and so point to none."""


async def likely_links(
    findings: Sequence[Finding], priorities: Sequence[Intent], circle: Circle, embedder: Embedder
) -> list[str | None]:
    if not findings or not priorities:
        return [None] * len(findings)
    texts = [_text(finding) for finding in findings]
    similarity = await embedder.embed(texts) @ (await embedder.embed([priority.text for priority in priorities])).T
    aims = [(set(terms(priority.text)) - _AIMS, _projects(priority.text, circle)) for priority in priorities]
    links = []
    for finding, text, row in zip(findings, texts, similarity, strict=True):
        said, named = wording.topic(text, finding.entry.time), _projects(text, circle)
        scores = [
            float(alike)
            + PER_WORD * len(said & words)
            + PER_PROJECT * (bool(named & projects) - _differ(named, projects))
            for alike, (words, projects) in zip(row, aims, strict=True)
        ]
        links.append(priorities[scores.index(max(scores))].id if max(scores) >= LIKELY else None)
    return links


def _text(finding: Finding) -> str:
    words = finding.entry.words
    start = max(0, words.find(finding.quote) - CONTEXT_CHARS // 2)
    return wording.UNRELATED.sub("", f"{finding.entry.title}\n{words[start : start + CONTEXT_CHARS]}")


def _projects(text: str, circle: Circle) -> set[str]:
    return {entity.key for entity in circle.directory.mentions(text) if entity.kind == "project"}


def _differ(named: set[str], wanted: set[str]) -> bool:
    return bool(named and wanted) and named.isdisjoint(wanted)
