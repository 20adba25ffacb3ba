"""From a question to passages in order of worth: a survey of them all, then a closer look at the likeliest."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from benchmark.search.ranking import best
from benchmark.search.words import Scores
from selfmodel_agent.knowledge.identity.directory import Directory
from selfmodel_agent.knowledge.recall import history
from selfmodel_agent.knowledge.recall.columns import Columns
from selfmodel_agent.knowledge.recall.index import PassageIndex, Stored
from selfmodel_agent.knowledge.recall.layers import Layers
from selfmodel_agent.knowledge.recall.query import Query
from selfmodel_agent.knowledge.recall.subjects import Subjects
from selfmodel_agent.knowledge.recall.survey import conversation_signals, identity_signals, match_signals
from selfmodel_agent.knowledge.recall.traits import Trait
from selfmodel_agent.knowledge.recall.values import body, named_values
from selfmodel_agent.knowledge.recall.weights import Signals, chances, weigh

_CANDIDATES = 200
_ON_PROJECT = 400
_ON_TOPIC = 60
_EXAMPLES = 5
_HISTORY_SHARE = 0.8
"""However much a question looks like one about a changing value, plain matches keep the rest of the chances."""


@dataclass(frozen=True, slots=True)
class Ranked:
    candidates: list[Stored]
    signals: Signals
    chances: Scores
    """How likely each candidate is to be the one needed. They add up to 1."""
    likeness: NDArray[np.float32]
    """Of each candidate to each."""


class Ranker:
    """Good for as long as the index does not change."""

    def __init__(self, index: PassageIndex, directory: Directory, layers: Layers) -> None:
        self.index, self.directory, self.layers = index, directory, layers
        self.columns = Columns(index.db)
        self.subjects = Subjects(index, self.columns, directory)

    async def rank(self, query: Query) -> Ranked:
        signals = await self._survey(query)
        tables = ("match", "person") if signals["author"].any() else ("match",)
        total = chances(weigh(signals, *tables) / 4) * self.columns.exists
        # A change of value can be worded so that nothing but its project links it to the question.
        rows = list(dict.fromkeys(best(total, _CANDIDATES) + best(total * (signals["project"] > 0.5), _ON_PROJECT)))
        candidates, likeness = self.index.fetch(rows), self.index.vectors.among(rows)
        match = _match(signals)
        signals = {name: scores[rows] for name, scores in signals.items()}
        signals["like_the_best"] = likeness[:, :_EXAMPLES].mean(axis=1)
        signals["length"] = np.log([len(c.passage.text) + 60 for c in candidates], dtype=np.float32)
        likely = chances(weigh(signals, *tables))
        if self.layers.time:
            on_subject = signals["project"] > 0.5
            if not on_subject.any():
                on_subject[best(likely, _ON_TOPIC)] = True
            told = history.trace(query, self._statements(candidates, match, signals["cover"], on_subject))
            signals |= told.signals | {"_g": np.full(len(rows), told.strength), "_on": on_subject}
            share = _HISTORY_SHARE * told.strength
            likely = (1 - share) * likely + share * chances(weigh(signals, "history") - 9 * ~on_subject)
        return Ranked(candidates, signals, likely, likeness)

    async def _survey(self, query: Query) -> Signals:
        index, columns = self.index, self.columns
        signals = await match_signals(query, index, columns) | identity_signals(
            query, index, columns, self.subjects.named
        )
        if self.layers.conversation:
            signals |= conversation_signals(query, index, columns, _match(signals) * (1 - signals["other_project"] / 2))
        if self.layers.time:
            signals |= history.calendar_signals(query, columns)
        return signals

    def _statements(
        self, candidates: list[Stored], match: Scores, cover: Scores, on_subject: NDArray[np.bool_]
    ) -> list[history.Statement]:
        columns = self.columns
        rows = np.array([candidate.row for candidate in candidates])
        # A bare reply is about whatever it replies to.
        asked = columns.before[rows]
        inherited = 0.9 * match[asked] * (columns.replies[rows] & columns.has(Trait.QUESTION)[asked])
        relevance = np.maximum(match[rows], inherited) * on_subject
        relevance /= max(float(relevance.max()), 1e-6)
        asserted = ~columns.has(Trait.QUESTION | Trait.ASIDE)
        return [
            history.Statement(
                said=int(columns.epoch[stored.row]),
                holds=stored.holds,
                values=frozenset(self._values(stored) if on else ()),
                asserted=bool(asserted[stored.row]),
                cover=float(share),
                relevance=float(sure),
            )
            for stored, share, sure, on in zip(candidates, cover, relevance, on_subject, strict=True)
        ]

    def _values(self, stored: Stored) -> list[str]:
        return [*stored.figures, *named_values(body(stored.passage.text), self.directory)]


def _match(signals: Signals) -> Scores:
    return (signals["topic_words"] + signals["meaning"]) / 2
