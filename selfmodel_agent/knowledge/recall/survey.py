"""The signals that are cheap enough to work out for every passage in the memory. Each runs from 0 to 1."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from benchmark.search.words import Scores, rarity, terms
from selfmodel_agent.knowledge.recall.columns import Columns
from selfmodel_agent.knowledge.recall.index import PassageIndex
from selfmodel_agent.knowledge.recall.query import Query
from selfmodel_agent.knowledge.recall.traits import Trait
from selfmodel_agent.knowledge.recall.weights import Signals


async def match_signals(query: Query, index: PassageIndex, columns: Columns) -> Signals:
    """How well each passage matches, by itself."""
    (topic,) = await index.embedder.embed([query.topic if query.terms else query.text])
    phrases = np.zeros(columns.size, np.float32)
    for pair in pairwise(terms(query.topic)):
        if set(pair) <= set(query.terms):
            rows = index.words.holding(pair)
            phrases[rows] += rarity(len(rows), columns.count)
    return {
        "phrases": _scaled(phrases),
        "words": _scaled(columns.fit(index.words.scores(terms(query.text)))),
        "topic_words": _scaled(columns.fit(index.words.scores(query.terms))),
        "meaning": _standing_out(index.vectors.scores(topic, columns.size)),
        "novelty": np.log1p(columns.new_terms, dtype=np.float32) / 3,
        "aside": _flag(columns.has(Trait.ASIDE)),
    }


def conversation_signals(query: Query, index: PassageIndex, columns: Columns, match: Scores) -> Signals:
    """How well the passages around each one match: a reply seldom repeats the words of what it replies to."""
    before, after = columns.before, columns.after
    cover = np.zeros(columns.size, np.float32)
    for term in query.terms:
        rows = index.words.holders(term)
        near = np.zeros(columns.size, np.float32)
        for others, share in (
            (before[before[rows]], 0.5),
            (before[rows], 0.6),
            (after[after[rows]], 0.6),
            (after[rows], 0.8),
            (rows, 1.0),
        ):
            near[others] = share * rarity(len(rows), columns.count)
        cover += near
    cover[0] = 0
    return {
        "words_nearby": _scaled(cover),
        "asked_before": (match * columns.has(Trait.QUESTION))[before],
        "two_before": match[before[before]],
        "first_piece": _flag(columns.seq[before] != columns.seq),
        "conversation": columns.best_in_conversation(match),
        "opening": (1 / np.sqrt(1 + columns.turn)).astype(np.float32),
        "question": _flag(columns.has(Trait.QUESTION)),
    }


def identity_signals(query: Query, index: PassageIndex, columns: Columns, named: NDArray[np.bool_]) -> Signals:
    """Whether each passage is by the person asked about, or about the project. `named` has those that name any."""
    author = columns.by(query.people)
    mentioned, about = np.zeros((2, columns.size), np.bool_)
    for name in (name for person in query.people for name in (person.name.partition(" ")[0], *person.aliases)):
        mentioned[index.words.holding(terms(name))] = True
    for alias in query.aliases:
        about[index.words.holding(alias.phrase)] = True
    about = np.isin(columns.seq, columns.seq[about], kind="table") & (about | ~named)
    about |= about[columns.prompt] & ~named
    return {
        "author": _flag(author),
        "author_on_self": _flag(author & columns.has(Trait.FIRST_PERSON)),
        "mentioned": _flag(mentioned),
        # A project that most messages are about is taken for granted, and its name tells little.
        "project": _flag(about) * min(1.0, rarity(int(about.sum()), int((named | about).sum())) / 2),
        "other_project": _flag(named & ~about & bool(query.aliases)),
    }


def _scaled(scores: Scores) -> Scores:
    return scores / max(float(scores.max()), 1e-6)


def _standing_out(scores: Scores) -> Scores:
    """Similarities, measured from that of an ordinary passage."""
    scores = _scaled(np.maximum(scores - np.median(scores[:: 1 + len(scores) // 2000]), 0))
    scores[0] = 0
    return scores


def _flag(mask: NDArray[np.bool_]) -> Scores:
    return mask.astype(np.float32)
