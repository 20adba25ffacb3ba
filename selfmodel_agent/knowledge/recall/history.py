"""Time in recall: which passages tell the history of the value asked about, and which of them hold on the day asked.

Nothing is filtered by the day that it was said. A change is often announced before it holds, or reported after.
"""

import math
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

_RECENT_DAYS = 20
_PAST_VOTE = 0.4
"""A day gone by usually says when something was said or done, and is seldom the value that changes."""


@dataclass(frozen=True, slots=True)
class Statement:
    """A passage, as far as time is concerned."""

    said: int
    """In seconds since 1970."""
    holds: int
    """The ordinal of a day."""
    values: frozenset[str]
    asserted: bool
    """Neither asked nor quoted."""
    relevance: float
    """From 0 to 1: how sure it is that the passage is about the attribute asked for."""
    on_subject: bool
    """Whether it is about the project or thing asked about. Others show only what kind of value the attribute has."""


@dataclass(frozen=True, slots=True)
class History:
    signals: Signals
    """For each statement."""
    signs: dict[str, float]
    """That the question is about a value which has changed."""


def calendar_signals(query: Query, columns: Columns) -> Signals:
    """Whether each passage was written on the days that the question names. People report things a few days late."""
    near = np.zeros(columns.size, np.float32)
    for span in query.dates:
        early, late = span.first.toordinal() - columns.day, columns.day - span.last.toordinal()
        near = np.maximum(near, np.exp(-np.maximum(early / 3, late / 7).clip(0, 50), dtype=np.float32))
    age = (query.today.toordinal() - columns.day).clip(0, 50 * _RECENT_DAYS)
    return {
        "said_then": near,
        "recent": np.exp(-age / _RECENT_DAYS, dtype=np.float32) * query.asks_now,
        "dated": columns.has(Trait.DATED).astype(np.float32),
        "gives_date": (columns.has(Trait.DATED) & query.asks_when).astype(np.float32),
    }


def trace(query: Query, statements: Sequence[Statement]) -> History:
    """The best matches show what kind of value is wanted. The others of that kind are its history, in any wording."""
    kinds = _wanted_kinds(statements)
    held = [statement.values if statement.on_subject else frozenset() for statement in statements]
    relevance = _each([statement.relevance * statement.on_subject for statement in statements])
    relevance /= max(float(relevance.max()), 1e-6)
    support: dict[str, float] = defaultdict(float)
    for values, sure in zip(held, relevance.tolist(), strict=True):
        for value in values:
            support[value] = max(support[value], sure * kinds[kind_of(value)])
    of_kind = _each([max((kinds[kind_of(value)] for value in values), default=0) for values in held])
    same_value = _each([max((support[value] for value in values), default=0) for values in held])
    change = _each(_news(statements, kinds)) * of_kind
    in_force = _in_force(query, statements, change * same_value**2)
    signals = {
        "on_subject": _each([statement.on_subject for statement in statements]),
        "change": change,
        "in_force": of_kind * in_force,
        "change_in_force": change * in_force,
        "latest_change": change * _in_force(query, statements, change),
    }
    signs = {
        "always": 1.0,
        "repeated": math.log1p(float(((of_kind - change) * relevance**2).sum())),
        "one_kind": 1 / max(1, sum(kinds.values())),
        "detailed": math.log1p(len(query.terms)),
        "asks_when": float(query.asks_when),
        "names_project": float(bool(query.aliases)),
        "names_time": float(bool(query.dates) or query.asks_now),
        "names_person": float(bool(query.people) and not query.aliases),
    }
    return History(signals, signs)


def _wanted_kinds(statements: Sequence[Statement]) -> dict[str, float]:
    votes: dict[str, float] = defaultdict(float)
    for statement in statements:
        for kind in {kind_of(value) for value in statement.values}:
            votes[kind] += statement.relevance**4 * (_PAST_VOTE if kind == "past" else 1)
    most = max(votes.values(), default=0) or 1
    return defaultdict(float, {kind: count / most for kind, count in votes.items()})


def _news(statements: Sequence[Statement], kinds: dict[str, float]) -> list[float]:
    """1 for a statement that brings a value, and less for each time that the value has been asserted before."""
    news = [0.0] * len(statements)
    heard: dict[str, float] = defaultdict(float)
    for place, statement in sorted(enumerate(statements), key=lambda pair: pair[1].said):
        values = [value for value in statement.values if statement.on_subject and kinds[kind_of(value)] > 0.3]
        news[place] = max((1 / (1 + heard[value]) for value in values), default=0)
        for value in values:
            # A person turns up in many roles, so having heard the name counts only as far as it was on this matter.
            heard[value] += statement.asserted * (statement.relevance if kind_of(value) == "person" else 1)
    return news


def _in_force(query: Query, statements: Sequence[Statement], changes: Scores) -> Scores:
    """1 for the last statement to hold by the day asked, and less for each change between a statement and that day."""
    day = (query.dates[-1].last if query.dates else query.today).toordinal()
    holds = np.array([statement.holds for statement in statements])
    between = np.where(
        (holds <= day)[:, None], (holds[:, None] < holds) & (holds <= day), (day < holds) & (holds <= holds[:, None])
    )
    nearness: Scores = np.exp(-(between @ changes) / np.where(holds <= day, 3, 1.5)).astype(np.float32)
    return nearness


def _each(numbers: Sequence[float]) -> Scores:
    return np.array(numbers, np.float32)
