"""Filling a budget: the likeliest passages for their length, without echoes, and with what it takes to read them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from benchmark.search.words import rarity, terms
from selfmodel_agent.evidence.entry import bare_subject
from selfmodel_agent.knowledge.recall.columns import Columns
from selfmodel_agent.knowledge.recall.index import Stored
from selfmodel_agent.knowledge.recall.leads import Leads
from selfmodel_agent.knowledge.recall.query import Query
from selfmodel_agent.knowledge.recall.ranking import Ranked, Ranker
from selfmodel_agent.knowledge.recall.traits import Trait

_FOLLOWED = 4
_COMPLETED = 2
_MOST_PIECES = 5
_LEADS_AFTER = 6
"""Leads are followed from the first few passages, and wait for them, as a small budget needs those first."""
_HEADLINES_AFTER = 10
_ECHO_FROM = 0.75
_ECHO_COST = 3.0
_NEW_WORDS_WORTH = 3.0
_LENGTH_COST = 0.5
_THREAD_COST = 0.15
"""For each passage already taken from the same mail thread, so that a long one leaves room for others."""
_SHORT_REPLY = 200


def choose(query: Query, ranked: Ranked, ranker: Ranker) -> Iterator[list[Stored]]:
    """Passages in order of preference, in groups that are shown whole or not at all. Some may come twice."""
    further = Leads(query, ranker)
    leads = further.renames() if ranker.layers.leads else []
    for count, place in enumerate(_by_worth(query, ranked, ranker), 1):
        group = [ranked.candidates[place]]
        if ranker.layers.conversation and ranked.signals["project"][place] > 0.5:
            group += _exchange(query, group[0], ranker)
        yield group
        rows = _links(query, group) + ranked.listed[count - 1 : count]
        if count <= _FOLLOWED and ranker.layers.leads:
            leads += further.follow(group[0])
        if count <= _COMPLETED and ranker.layers.conversation:
            leads += _same_message(group[0].row, ranker.columns)
        if count == min(_LEADS_AFTER, len(ranked.candidates)):
            rows += leads
        if count == _HEADLINES_AFTER and ranker.layers.leads and not query.dates:
            rows += further.headlines(ranked.candidates)
        yield from ([other] for other in ranker.index.fetch(rows))


def latest_word(query: Query, ranked: Ranked, ranker: Ranker) -> Iterator[list[Stored]]:
    """The newest mail that follows the best match under its subject and speaks of the same, if there is one.

    A first statement often matches a question better than its update, and a small reader copies the best match.
    """
    columns, place = ranker.columns, next(_by_worth(query, ranked, ranker), None)
    if place is None or query.dates or not ranker.layers.time:
        return
    best = ranked.candidates[place]
    matter = set(query.terms).intersection(terms(best.passage.text))
    if not matter or Trait.MAIL not in columns.traits(best.row):
        return
    updates = [
        later
        for later in ranked.candidates
        if bare_subject(later.passage.title) == bare_subject(best.passage.title)
        and later.passage.time > best.passage.time
        and Trait.ASIDE not in columns.traits(later.row)
        and matter.issubset(terms(later.passage.text))
    ]
    if updates:
        yield [max(updates, key=lambda later: later.passage.time)]


def _by_worth(query: Query, ranked: Ranked, ranker: Ranker) -> Iterator[int]:
    rows, word_shares = [candidate.row for candidate in ranked.candidates], _word_shares(query, ranked, ranker)
    threads, is_mail = ranker.columns.thread[rows], ranker.columns.has(Trait.MAIL)[rows]
    worth = np.log(ranked.chances + 1e-12) - _LENGTH_COST * ranked.signals["length"]
    # Two statements of different values are worded alike, and are no echo of each other.
    cost = _ECHO_COST * (1 - ranked.signals.get("change", 0))
    echo, unmet = np.zeros_like(worth), np.ones(word_shares.shape[1], np.float32)
    for _ in ranked.candidates:
        place = int((worth - cost * echo + _NEW_WORDS_WORTH * (word_shares @ unmet)).argmax())
        yield place
        worth[place] = -np.inf
        worth[is_mail & (threads == threads[place])] -= _THREAD_COST
        echo = np.maximum(echo, (ranked.likeness[place] - _ECHO_FROM) / (1 - _ECHO_FROM))
        unmet[word_shares[place] > 0] /= 2


def _word_shares(query: Query, ranked: Ranked, ranker: Ranker) -> NDArray[np.float32]:
    """Which of the question's words each candidate has, by rarity. A question in several parts needs them all met."""
    rows = [candidate.row for candidate in ranked.candidates]
    shares = np.zeros((len(rows), len(query.terms)), np.float32)
    for at, term in enumerate(query.terms):
        holders = ranker.index.words.holders(term)
        shares[:, at] = np.isin(rows, holders) * rarity(len(holders), ranker.columns.count)
    return shares / rarity(1, ranker.columns.count) / 2


def _same_message(row: int, columns: Columns) -> list[int]:
    """A mail's opening says what it is about, and the sentences beside a match often hold the rest of the answer."""
    rows = np.flatnonzero((columns.seq == columns.seq[row]) & ~columns.has(Trait.ASIDE)).tolist()
    return rows[:1] + sorted(rows[1:], key=lambda other: abs(other - row))[: _MOST_PIECES - 1]


def _exchange(query: Query, stored: Stored, ranker: Ranker) -> Iterator[Stored]:
    """A proposal means nothing without its reply, nor a reply without what it replies to."""
    columns = ranker.columns
    for asked, reply in ((columns.prompt[stored.row], stored.row), (stored.row, columns.reply[stored.row])):
        if asked and reply:
            first, second = ranker.index.fetch([int(asked), int(reply)])
            # Whoever names a project is starting on something else.
            fresh = any(entity.kind == "project" for entity in ranker.directory.mentions(second.passage.text))
            fresh = fresh or any(set(a.phrase).issubset(terms(second.passage.text)) for a in query.aliases)
            if not fresh and (len(second.passage.text) <= _SHORT_REPLY or Trait.QUESTION in columns.traits(asked)):
                yield second if asked == stored.row else first


def _links(query: Query, shown: list[Stored]) -> list[int]:
    """Where a passage calls the project something else than the question does, what shows that they are the same."""
    said = set(terms(" ".join(stored.passage.searchable for stored in shown)))
    asked = set(terms(query.text))
    used = [alias for alias in query.aliases if said.issuperset(alias.phrase)]
    if not used or any(asked.issuperset(alias.phrase) for alias in used):
        return []
    return list(dict.fromkeys(alias.link for alias in query.aliases))
