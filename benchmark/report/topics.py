"""The rows of a report: which measure, on which questions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from benchmark.report.scorecard import Scorecard
from benchmark.stats.sample import Mask

Section = Literal["main", "sources", "types", "categories"]

TABLE_1_TYPES = {
    "chain_freshness": "Tracking facts that changed",
    "as_of": "Point-in-time reasoning",
    "disambiguation": "Entity disambiguation",
    "multi_source": "Multisource synthesis",
    "abstention": "Faithful to the corpus",
    "single_hop": "Single-hop lookup",
}
OTHER_TYPES = {
    "freshness": "Latest value",
    "citation": "A fact and its source",
    "set_difference": "What is missing from a set",
    "constraint": "Satisfying constraints",
    "attribution": "Who said or did it",
    "ordering": "Order of events",
}
"""A user's own types are shown as they were typed."""
RECALL_TITLES = {
    "answer": "Answer in context",
    "evidence": "All gold evidence in context",
    "stale_only": "Only a stale value in context",
}
LOWER_IS_BETTER = {"stale_only"}
NOT_COUNTS = {"evidence_recall", "evidence_precision"}

_SOURCE_LABELS = {
    "cites_real": "Cites a real document",
    "evidence_recall": "Evidence recall",
    "evidence_precision": "Evidence precision",
}


@dataclass(frozen=True, eq=False)
class Topic:
    key: str
    label: str
    section: Section
    measure: str
    questions: Mask


def topics(cards: Sequence[Scorecard]) -> list[Topic]:
    """Table 1 in its published order, whatever the suite holds, and then every other row that has questions."""
    card = cards[0]
    if card.info.kind == "recall":
        rows = (topic for measure in card.marks for topic in _breakdown(card, measure, "Overall"))
        return [topic for topic in rows if _applies(topic, cards)]
    everything = np.ones(len(card.items), bool)
    accuracy = list(_breakdown(card, "correct", "Overall accuracy"))
    sources = [Topic(name, label, "sources", name, everything) for name, label in _SOURCE_LABELS.items()]
    return [
        *(topic for topic in accuracy if topic.section == "main"),
        Topic("citation_coverage", "Citation coverage", "main", "citation_coverage", everything),
        *(topic for topic in sources if _applies(topic, cards)),
        *(topic for topic in accuracy if topic.section != "main"),
    ]


def _applies(topic: Topic, cards: Sequence[Scorecard]) -> bool:
    return any(not np.isnan(card.marks[topic.measure][topic.questions]).all() for card in cards)


def _breakdown(card: Scorecard, measure: str, overall: str) -> Iterator[Topic]:
    types = np.array([item.type for item in card.items], dtype=object)
    categories = np.array([item.category for item in card.items], dtype=object)
    yield Topic("overall", overall, "main", measure, np.ones(len(types), bool))
    yield Topic("hard", "Hard questions", "main", measure, np.array([i.difficulty == "hard" for i in card.items]))
    for name, label in TABLE_1_TYPES.items():
        yield Topic(name, label, "main", measure, types == name)
    others = set(types) - TABLE_1_TYPES.keys()
    for name in [*(name for name in OTHER_TYPES if name in others), *sorted(others - OTHER_TYPES.keys())]:
        yield Topic(name, OTHER_TYPES.get(name, name), "types", measure, types == name)
    for name in sorted(set(categories) - {""}):
        yield Topic(f"category:{name}", f"Category {name}", "categories", measure, categories == name)
