"""One entrant against its reference: each row, each cost, and the questions that flipped."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from benchmark.report.costs import costs
from benchmark.report.scorecard import Scorecard
from benchmark.report.topics import LOWER_IS_BETTER, RECALL_TITLES, Topic, topics
from benchmark.stats.gate import Outcome, hold_to_test, hold_to_tolerance
from benchmark.stats.sample import Sample

# Citing less is right for a system that has learnt to abstain, so the other citation figures are not gated.
_GATED = ("correct", "cites_real", *RECALL_TITLES)
_FLIPS = ("correct", "answer", "evidence")
_COSTS = {
    ("ingest", "chat_tokens"): "Chat tokens to ingest",
    ("ingest", "dollars"): "Dollars to ingest",
    ("answer", "chat_tokens"): "Chat tokens per question",
    ("answer", "dollars"): "Dollars per question",
}


@dataclass(frozen=True)
class Bounds:
    tolerance: float = 1.0
    """The drop, in points, that a deterministic run may show in any row."""
    max_cost_rise: float = 25.0
    """In per cent."""


@dataclass(frozen=True)
class RowCheck:
    key: str
    label: str
    measure: str
    n: int
    before: float
    after: float
    outcome: Outcome
    catches: float | None
    p: float | None


@dataclass(frozen=True)
class CostCheck:
    label: str
    before: float | None
    after: float | None
    outcome: Outcome


@dataclass(frozen=True)
class Flip:
    id: str
    type: str
    question: str
    must_pass: bool


def repeats_exactly(card: Scorecard, reference: Scorecard) -> bool:
    return card.entrant.deterministic and reference.entrant.deterministic


def check_rows(card: Scorecard, reference: Scorecard, bounds: Bounds) -> Iterator[RowCheck]:
    changes = {
        topic: sample
        for topic in topics([card, reference])
        if topic.measure in _GATED
        if (sample := _gains(card, reference, topic.measure).where(topic.questions))
    }
    for topic, sample in changes.items():
        before, after = _paired_scores(card, reference, topic)
        room = 1 - before if topic.measure in LOWER_IS_BETTER else before
        if repeats_exactly(card, reference):
            decision = hold_to_tolerance(sample, bounds.tolerance / 100, room)
        else:
            is_overall = (topic.key, topic.measure) == ("overall", card.headline)
            decision = hold_to_test(sample, room, None if is_overall else max(1, len(changes) - 1))
        yield RowCheck(topic.key, topic.label, topic.measure, len(sample), before, after, **vars(decision))


def lapsed(card: Scorecard, reference: Scorecard) -> list[str]:
    """Measures that the reference has and the run no longer yields, which would otherwise go unchecked in silence."""
    return [
        topic.label if topic.section == "sources" else RECALL_TITLES.get(topic.measure, topic.label)
        for topic in topics([reference])
        if topic.measure in _GATED and topic.key in ("overall", topic.measure)
        if not card.samples[topic.measure].where(topic.questions)
    ]


def _gains(card: Scorecard, reference: Scorecard, measure: str) -> Sample:
    changes = card.changes_from(reference, measure)
    if measure in LOWER_IS_BETTER:
        changes = replace(changes, values=-changes.values)
    # The gate asks about this suite, not about other corpora. Chance moves a whole corpus at once only where a
    # model wrote its memory; elsewhere, a collapse in one corpus is a real drop.
    if not any(c.entrant.ingest and c.entrant.ingest.chat_tokens for c in (card, reference)):
        changes = replace(changes, corpora=np.zeros_like(changes.corpora))
    return changes


def _paired_scores(card: Scorecard, reference: Scorecard, topic: Topic) -> tuple[float, float]:
    before, after = reference.samples[topic.measure], card.samples[topic.measure]
    both = topic.questions & ~np.isnan(before.values + after.values)
    return before.where(both).mean, after.where(both).mean


def check_costs(card: Scorecard, reference: Scorecard, bounds: Bounds) -> Iterator[CostCheck]:
    """Seconds are not gated: they say more about the machine than about the change."""
    old, new = costs(reference), costs(card)
    for (phase, unit), label in _COSTS.items():
        before, after = getattr(old[phase], unit).exact, getattr(new[phase], unit)
        if not before and not after.value and (before is None) == (after.exact is None):
            continue
        outcome: Outcome = "inconclusive" if before is None or after.exact is None else "passed"
        if before is not None and after.value and after.value > before * (1 + bounds.max_cost_rise / 100):
            outcome = "failed"
        yield CostCheck(label, before, after.value, outcome)


def flips(card: Scorecard, reference: Scorecard) -> tuple[list[Flip], list[Flip]]:
    """The questions that got worse, must-pass ones first, and those that got better."""
    changes = np.array([card.changes_from(reference, name).values for name in card.marks if name in _FLIPS])
    worse = np.any(changes < 0, axis=0)
    wording = {row.id: row.question for row in card.rows}
    lost, gained = (
        [Flip(item.id, item.type, wording.get(item.id, ""), item.must_pass) for item in compress(card.items, chosen)]
        for chosen in (worse, np.any(changes > 0, axis=0) & ~worse)
    )
    return sorted(lost, key=lambda flip: not flip.must_pass), gained
