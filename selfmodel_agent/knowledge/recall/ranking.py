"""From a question to passages in order of worth: a survey of them all, then a closer look at the likeliest."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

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
from selfmodel_agent.knowledge.recall.values import body, has_amount, named_values
from selfmodel_agent.knowledge.recall.weights import Signals, chances, share, weigh

_CANDIDATES = 200
_ON_PROJECT = 400
_ON_TOPIC = 60
_EXAMPLES = 5
_REMEMBERED = 20_000
_ROWS_PER_PART = 3
_TELLING = 0.6
"""A passage on another subject must match this well to show what kind of value is wanted."""


@dataclass(frozen=True, slots=True)
class Ranked:
    candidates: list[Stored]
    signals: Signals
    chances: Scores
    """How likely each candidate is to be the one needed. They add up to 1."""
    likeness: NDArray[np.float32]
    """Of each candidate to each."""
    listed: list[int]
    """For a question that lists things: the best row for each, and then the next best."""


class Ranker:
    """Good for as long as neither the index nor the directory changes."""

    def __init__(self, index: PassageIndex, directory: Directory, layers: Layers) -> None:
        self.index, self.directory, self.layers = index, directory, layers
        self.columns, self.entities = Columns(index.db), directory.entities()
        self.subjects = Subjects(index, self.columns, directory)
        self._named_values = lru_cache(_REMEMBERED)(lambda text: tuple(named_values(body(text), directory)))
        self.by_bots = self.columns.by(entity for entity in self.entities if entity.kind == "bot")

    async def rank(self, query: Query) -> Ranked:
        signals = await self._survey(query)
        table = "person" if signals["author"].any() and not query.aliases else "match"
        total = chances(weigh(signals, table) / 4) * self.columns.exists
        topical = _topical(signals) * self.columns.exists
        # A change of value can be worded so that nothing but its project links it to the question.
        on_project = best(total * (signals["project"] > 0.5), _ON_PROJECT)
        rows = list(dict.fromkeys(best(total, _CANDIDATES) + on_project + best(topical, _ON_TOPIC)))
        candidates, likeness = self.index.fetch(rows), self.index.vectors.among(rows)
        listed = self._listed(query, signals["project"]) if self.layers.leads else []
        signals = {name: scores[rows] for name, scores in signals.items()}
        signals["like_the_best"] = likeness[:, :_EXAMPLES].mean(axis=1)
        signals["length"] = np.log([len(c.passage.text) + 60 for c in candidates], dtype=np.float32)
        signals["gives_amount"] = np.array(
            [query.asks_amount and has_amount(c.figures) for c in candidates], np.float32
        )
        likely = chances(weigh(signals, table))
        if not self.layers.time:
            return Ranked(candidates, signals, likely, likeness, listed)
        on_subject = signals["project"] > 0.5
        if not on_subject.any():
            on_subject[best(likely, _ON_TOPIC)] = True
        told = history.trace(query, self._statements(candidates, topical, on_subject))
        signals |= told.signals
        changing = share(told.signs, "changing")
        likely = (1 - changing) * likely + changing * chances(weigh(signals, "history"))
        return Ranked(candidates, signals, likely, likeness, listed)

    async def _survey(self, query: Query) -> Signals:
        index, columns = self.index, self.columns
        signals = await match_signals(query, index, columns)
        signals |= identity_signals(query, index, columns, self.subjects.named)
        if self.layers.identity:
            signals["author_on_topic"] = signals["author"] * signals["meaning"]
            signals["bot"] = (self.by_bots & (signals["author"] == 0)).astype(np.float32)
        if self.layers.conversation:
            match = (signals["topic_words"] + signals["meaning"]) / 2 * (1 - signals["other_project"] / 2)
            signals |= conversation_signals(query, index, columns, match)
            signals["topic_after"] = signals["meaning"][columns.after]
        if self.layers.time:
            signals |= history.calendar_signals(query, columns)
        return signals

    def _listed(self, query: Query, on_project: Scores) -> list[int]:
        worth = (1 + on_project) * ~self.columns.has(Trait.ASIDE)
        found = [best(self.columns.fit(self.index.words.scores(part)) * worth, _ROWS_PER_PART) for part in query.parts]
        return [row for rows in zip_longest(*found) for row in rows if row]

    def _statements(
        self, candidates: list[Stored], topical: Scores, on_subject: NDArray[np.bool_]
    ) -> list[history.Statement]:
        columns = self.columns
        rows = np.array([candidate.row for candidate in candidates])
        # A bare reply is about whatever it replies to.
        relevance = np.maximum(topical[rows], 0.9 * topical[columns.prompt[rows]] * ~self.subjects.named[rows])
        relevance /= max(float(relevance.max()), 1e-6)
        asserted = ~columns.has(Trait.QUESTION | Trait.ASIDE)[rows]
        return [
            history.Statement(
                said=int(columns.epoch[stored.row]),
                holds=stored.holds,
                values=self._values(stored) if on or sure > _TELLING else frozenset(),
                asserted=plain,
                relevance=sure,
                on_subject=on,
            )
            for stored, plain, sure, on in zip(
                candidates, asserted.tolist(), relevance.tolist(), on_subject.tolist(), strict=True
            )
        ]

    def _values(self, stored: Stored) -> frozenset[str]:
        return frozenset([*stored.figures, *self._named_values(stored.passage.text)])


def _topical(signals: Signals) -> Scores:
    """How well each passage matches what is asked, whomever and whatever it is asked about."""
    return (signals["topic_words"] + signals["meaning"] + signals["phrases"]) / 3
