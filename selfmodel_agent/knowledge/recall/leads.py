"""Further searches: for the names that a good passage brings in, and for a project's news."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from benchmark.search.ranking import best
from benchmark.search.words import Scores, terms
from selfmodel_agent.knowledge.identity.entity import Entity
from selfmodel_agent.knowledge.identity.lexicon import Mention
from selfmodel_agent.knowledge.identity.naming import is_explicit
from selfmodel_agent.knowledge.identity.spotting import sightings
from selfmodel_agent.knowledge.recall.index import Stored
from selfmodel_agent.knowledge.recall.query import Query
from selfmodel_agent.knowledge.recall.ranking import Ranker
from selfmodel_agent.knowledge.recall.traits import Trait
from selfmodel_agent.knowledge.recall.values import body

_COMMON_SHARE = 0.01
"""A name in more of the passages than this needs no introduction."""
_FAMILIAR_SHARE = 0.2
"""Nor does a project that has this share of the passages about projects."""
_MOST_NAMESAKES = 4
_HEADLINES = 2
_RENAMES = 3
_LEAST_OPEN = 0.2
"""A passage that leaves less than this share of the question's words unmatched needs no second hop."""


class Leads:
    def __init__(self, query: Query, ranker: Ranker) -> None:
        self._query, self._directory, self._subjects = query, ranker.directory, ranker.subjects
        self._words, self._columns, self._by_bots = ranker.index.words, ranker.columns, ranker.by_bots
        self._asked = set(terms(query.text))

    def follow(self, stored: Stored) -> Iterator[int]:
        """Rows that explain the passage's names."""
        text = body(stored.passage.text)
        for mention in self._directory.scan(text):
            if mention.meanings[0].kind == "person":
                yield from self._who(mention, text)
        open_terms = set(self._query.terms).difference(terms(stored.passage.searchable))
        if len(open_terms) < _LEAST_OPEN * len(self._query.terms):
            return
        for name, rows in self._names(text):
            is_rare = len(rows) <= 10 + _COMMON_SHARE * self._columns.count
            if is_rare and not self._asked.issuperset(terms(name)):
                # What holds for a firm or a place as such is said apart from any project.
                general = rows[~self._subjects.named[rows] & (rows != stored.row)]
                first = general[np.argsort(self._columns.epoch[general], kind="stable")[:1]].tolist()
                yield from dict.fromkeys(first + self._best_of(general, self._unanswered(stored), 2))
        if not self._query.aliases:
            whole = f"{stored.passage.title}\n{text}"
            for project in dict.fromkeys([*self._directory.mentions(whole), *self._subjects.described(whole)]):
                yield from self._project(project, stored) if project.kind == "project" else ()

    def headlines(self, candidates: list[Stored]) -> list[int]:
        """The latest mails to start a thread on the project. How it stands is news, in words that no question has."""
        columns = self._columns
        opens = columns.has(Trait.MAIL) & (columns.turn == 0) & ~self._by_bots
        phrases = [set(alias.phrase) for alias in self._query.aliases]
        rows = [
            stored.row
            for stored in candidates
            if opens[stored.row] and any(phrase.issubset(terms(stored.passage.title)) for phrase in phrases)
        ]
        return sorted(rows, key=lambda row: -columns.epoch[row])[:_HEADLINES]

    def renames(self) -> list[int]:
        """For a question that speaks of renaming and names no project: where the last few new names came in."""
        if self._query.aliases or not is_explicit(self._query.text):
            return []
        renamed = [entity for entity in self._directory.entities() if entity.kind == "project" and entity.aliases]
        return [alias.link for project in renamed[-_RENAMES:] for alias in self._subjects.aliases(project)[:1]]

    def _names(self, text: str) -> Iterator[tuple[str, NDArray[np.int64]]]:
        """The names that are no known person's or project's, each with the rows that hold it."""
        known = {use.name: use.uses for use in self._directory.capitalised(text)}
        # Whoever is asked for may have been named only at the starts of sentences, where a capital proves nothing.
        guessed = [seen.name for seen in sightings(text) if self._query.asks_who]
        for name in dict.fromkeys([*known, *(name for name in guessed if not any(self._directory.scan(name)))]):
            rows = self._words.holding(terms(name))
            # A word that is mostly written in lower case is no name, and an abbreviation is seldom explained.
            if 3 * known.get(name, len(rows)) >= len(rows) and not name.isupper():
                yield name, rows

    def _who(self, mention: Mention[Entity], text: str) -> Iterator[int]:
        """Where each person who may be meant says that this is their nickname, or what tells them from a namesake."""
        said = text[mention.start : mention.end]
        if len(mention.meanings) == 1:
            clue = [] if set(terms(said)) <= set(terms(mention.meanings[0].name)) else terms(said)
        else:
            clue = terms(" ".join(use.name for use in self._directory.capitalised(text[mention.end :][:40])))
        if clue and len(mention.meanings) <= _MOST_NAMESAKES:
            scores = self._columns.fit(self._words.scores(clue))
            scores[self._subjects.named] *= 0.3
            for person in mention.meanings:
                own = self._columns.by([person])
                rows = np.flatnonzero(own & (scores > 0))
                yield from rows[np.argsort(self._columns.epoch[rows], kind="stable")[:1]].tolist()
                yield from best(scores * own, 1)

    def _project(self, project: Entity, stored: Stored) -> Iterator[int]:
        """The rest of the question, asked again of this project under all its names."""
        aliases = self._subjects.aliases(project)
        if len(aliases) > 1:
            rows = np.concatenate([self._words.holding(alias.phrase) for alias in aliases])
            if len(rows) > _FAMILIAR_SHARE * self._subjects.named.sum() and not project.aliases:
                return
            scores = self._unanswered(stored)
            yield from self._best_of(rows[scores[rows] > 0], scores, 1)
            yield from (alias.link for alias in aliases)

    def _unanswered(self, stored: Stored) -> Scores:
        return self._columns.fit(self._words.scores(self._asked.difference(terms(stored.passage.searchable))))

    def _best_of(self, rows: NDArray[np.int64], scores: Scores, count: int) -> list[int]:
        """The best match, and the earliest among equals."""
        chosen: list[int] = rows[np.lexsort((self._columns.epoch[rows], -scores[rows]))[:count]].tolist()
        return chosen
