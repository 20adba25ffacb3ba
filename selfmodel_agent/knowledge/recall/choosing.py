"""Filling a budget: the likeliest passages for their length, without echoes, and with what it takes to read them."""

from collections.abc import Iterator

import numpy as np

from benchmark.search.passages import Passage
from benchmark.search.words import terms
from selfmodel_agent.knowledge.recall.index import Stored
from selfmodel_agent.knowledge.recall.leads import Leads
from selfmodel_agent.knowledge.recall.query import Query
from selfmodel_agent.knowledge.recall.ranking import Ranked, Ranker
from selfmodel_agent.knowledge.recall.traits import Trait

_FOLLOWED = 3
_LEADS_AFTER = 5
"""Leads are followed from the first few passages, and wait for a few more, which a small budget needs first."""
_ECHO_FROM = 0.75
_ECHO_COST = 3.0


def choose(query: Query, ranked: Ranked, ranker: Ranker) -> Iterator[Passage]:
    """Passages in order of preference. Some may come twice."""
    leads: list[int] = []
    for count, place in enumerate(_by_worth(ranked), 1):
        stored = ranked.candidates[place]
        yield stored.passage
        exchange = list(_exchange(stored.row, ranker)) if ranked.signals["project"][place] > 0.5 else []
        together = ranker.index.fetch(exchange)
        yield from (other.passage for other in together)
        rows = _links(query, [stored, *together])
        if count <= _FOLLOWED and ranker.layers.leads:
            leads += Leads(query, ranker).follow(stored)
        if count == min(_LEADS_AFTER, len(ranked.candidates)):
            rows += leads
        yield from (other.passage for other in ranker.index.fetch(rows))


def _by_worth(ranked: Ranked) -> Iterator[int]:
    worth = np.log(ranked.chances + 1e-12) - ranked.signals["length"]
    # Two statements of different values are worded alike, and are no echo of each other.
    cost = _ECHO_COST * (1 - ranked.signals.get("change", 0))
    echo = np.zeros_like(worth)
    for _ in ranked.candidates:
        place = int((worth - cost * echo).argmax())
        yield place
        worth[place] = -np.inf
        echo = np.maximum(echo, (ranked.likeness[place] - _ECHO_FROM) / (1 - _ECHO_FROM))


def _exchange(row: int, ranker: Ranker) -> Iterator[int]:
    """A proposal means nothing without its reply, nor a reply without its question."""
    columns = ranker.columns
    if ranker.layers.conversation:
        for asked in (columns.before[row], row):
            if columns.replies[columns.after[asked]] and Trait.QUESTION in columns.traits(asked):
                yield int(columns.after[row] if asked == row else asked)


def _links(query: Query, shown: list[Stored]) -> list[int]:
    """Where a passage calls the project something else than the question does, what shows that they are the same."""
    said = set(terms(" ".join(stored.passage.searchable for stored in shown)))
    asked = set(terms(query.text))
    used = [alias for alias in query.aliases if said.issuperset(alias.phrase)]
    if not used or any(asked.issuperset(alias.phrase) for alias in used):
        return []
    return list(dict.fromkeys(alias.link for alias in query.aliases))
