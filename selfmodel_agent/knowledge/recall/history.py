"""Time in recall: which passages tell the history of the value asked about, and which of them hold on the day asked.

Nothing is filtered by the day that it was said. A change is often announced before it holds, or reported after.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from benchmark.search.words import Scores
from selfmodel_agent.knowledge.recall.columns import Columns
from selfmodel_agent.knowledge.recall.query import Query
from selfmodel_agent.knowledge.recall.traits import Trait
from selfmodel_agent.knowledge.recall.values import kind_of
from selfmodel_agent.knowledge.recall.weights import Signals


@dataclass(frozen=True, slots=True)
class Statement:
    """A passage, as far as time is concerned. Days are ordinals."""

    said: int
    holds: int
    values: frozenset[str]
    asserted: bool
    """Neither asked nor quoted."""
    cover: float
    """The share of the question's words that it has."""
    relevance: float
    """From 0 to 1: how sure it is that the passage is about the attribute asked for."""


@dataclass(frozen=True, slots=True)
class History:
    strength: float
    """From 0 to 1: how clear it is that the thing asked about has had more than one value."""
    signals: Signals


def calendar_signals(query: Query, columns: Columns) -> Signals:
    """Whether each passage was written on the days that the question names. People report things a few days late."""
    near = np.zeros(columns.size, np.float32)
    for span in query.dates:
        early, late = span.first.toordinal() - columns.day, columns.day - span.last.toordinal()
        near = np.maximum(near, np.exp(-np.maximum(early / 3, late / 7).clip(0, 50), dtype=np.float32))
    return {"said_then": near, "gives_date": (columns.has(Trait.DATED) & query.asks_when).astype(np.float32)}


def trace(query: Query, statements: Sequence[Statement]) -> History:
    """The best matches show what kind of value is wanted. The others of that kind are its history, in any wording."""
    kinds = _wanted_kinds(statements)
    support: dict[str, float] = defaultdict(float)
    for statement in statements:
        for value in statement.values:
            support[value] = max(support[value], statement.relevance * kinds[kind_of(value)])
    of_kind = _each([max((kinds[kind_of(value)] for value in s.values), default=0) for s in statements])
    same_value = _each([max((support[value] for value in s.values), default=0) for s in statements])
    change = _each(_news(statements, kinds)) * of_kind
    in_force = _in_force(query, statements, change * same_value**2)
    signals = {
        "relevance": _each([statement.relevance for statement in statements]),
        "of_kind": of_kind,
        "same_value": same_value,
        "change": change,
        "in_force": of_kind * in_force,
        "change_in_force": change * in_force,
    }
    return History(_strength(statements, of_kind, change), signals)


def _strength(statements: Sequence[Statement], of_kind: Scores, change: Scores) -> float:
    """A value has a history if several days' statements match the question about equally, and give different ones."""
    cover = _each([statement.cover for statement in statements]) * (of_kind > 0.5)
    rivals: dict[int, float] = defaultdict(float)
    for statement, weight in zip(statements, (cover / max(float(cover.max()), 1e-6)) ** 6 * change, strict=True):
        rivals[statement.holds] = max(rivals[statement.holds], float(weight))
    return min(1.0, max(0.0, sum(rivals.values()) / 1.5 - 1))


def _wanted_kinds(statements: Sequence[Statement]) -> dict[str, float]:
    votes: dict[str, float] = defaultdict(float)
    for statement in statements:
        for kind in {kind_of(value) for value in statement.values}:
            votes[kind] += statement.relevance**4
    most = max(votes.values(), default=0) or 1
    return defaultdict(float, {kind: count / most for kind, count in votes.items()})


def _news(statements: Sequence[Statement], kinds: dict[str, float]) -> list[float]:
    """1 for a statement that brings a value, and less for each time that the value has been asserted before."""
    news = [0.0] * len(statements)
    heard: dict[str, int] = defaultdict(int)
    for place, statement in sorted(enumerate(statements), key=lambda pair: pair[1].said):
        values = [value for value in statement.values if kinds[kind_of(value)] > 0.5]
        news[place] = max((1 / (1 + heard[value]) for value in values), default=0)
        for value in values:
            heard[value] += statement.asserted
    return news


def _in_force(query: Query, statements: Sequence[Statement], changes: Scores) -> Scores:
    """1 for the last statement to hold by the day asked, and less for each change between a statement and that day."""
    day = (query.dates[-1].last if query.dates else query.today).toordinal()
    holds = np.array([statement.holds for statement in statements])
    between = np.where(
        (holds <= day)[:, None], (holds[:, None] < holds) & (holds <= day), (day < holds) & (holds <= holds[:, None])
    )
    return np.exp(-(between @ changes) / np.where(holds <= day, 3, 1.5)).astype(np.float32)


def _each(numbers: Sequence[float]) -> Scores:
    return np.array(numbers, np.float32)
