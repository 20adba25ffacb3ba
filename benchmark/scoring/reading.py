"""An answer cut into clauses, with what each clause does: state, ask, or decline."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from benchmark.scoring import declines
from benchmark.scoring.dates import MONTHS
from benchmark.scoring.phrases import Span
from benchmark.scoring.tokens import (
    ASKING,
    AUXILIARIES,
    MARKS,
    NEGATORS,
    STOPS,
    Tokens,
    tokenise,
    topic,
    word_set,
)

_TURNS = word_set("but however though although yet")
_BREAKS = MARKS | word_set("but however though although because while whereas so")
_OPENERS = ASKING | AUXILIARIES - {"may"}
_IN_PASSING = word_set(
    "mention mentions mentioned discuss discusses discussed refer refers reference references closest nearest related"
)
_GUESSES = word_set("probably likely presumably guess infer suggests implies believe think seems")
_NOW = word_set("current currently now latest today final finally newest")
_FIRST = word_set("original originally earlier previous previously before initial initially old former formerly")
_PRESENT = word_set("is are s do does has have will")
_PAST = word_set("was were did had 1th")
_LONGEST_CLAUSE = 60
"""Longer clauses are cut, so that the work for each mention is bounded in an answer with no punctuation."""


@dataclass(frozen=True)
class Asked:
    """What the rules use of a question."""

    tokens: Tokens
    topic: frozenset[str]
    sentences: tuple[str, ...]
    negative: bool
    """It asks what is not so, and a right answer may well deny something."""
    about_first: bool
    """It asks for a value that has since been replaced."""
    about_past: bool
    """It does not ask how things stand now."""


@lru_cache(maxsize=1 << 12)
def asked(question: str) -> Asked:
    tokens = tokenise(question)
    sentences = (sentence.strip() for sentence in re.split(r" [.?](?= |$)", " ".join(tokens)))
    dated = any(month in tokens for month in MONTHS)
    past = not _PAST.isdisjoint(tokens) and _NOW.isdisjoint(tokens)
    return Asked(
        tokens,
        topic(tokens),
        tuple(sentence for sentence in sentences if sentence.count(" ") >= 3),
        negative=not NEGATORS.isdisjoint(tokens) and "yes" not in tokens,
        about_first=not _FIRST.isdisjoint(tokens),
        about_past=not _FIRST.isdisjoint(tokens) or past or (dated and _PRESENT.isdisjoint(tokens)),
    )


class Reading:
    def __init__(self, answer: str, question: str) -> None:
        self.text, self.question = answer, asked(question)
        self.tokens = _without_questions(tokenise(answer), self.question)

    @property
    def says_nothing(self) -> bool:
        words = [token for token in self.tokens if token not in _BREAKS]
        return not words or (len(words) > 3 and words == [t for t in self.question.tokens if t not in _BREAKS])

    @cached_property
    def clauses(self) -> list[Span]:
        cuts = [-1, *(at for at, token in enumerate(self.tokens) if token in _BREAKS), len(self.tokens)]
        return [
            Span(start, min(end, start + _LONGEST_CLAUSE))
            for cut, end in pairwise(cuts)
            for start in range(cut + 1, end, _LONGEST_CLAUSE)
        ]

    def clause_at(self, position: int) -> Span:
        found = bisect_right(self.clauses, (position, len(self.tokens))) - 1
        return self.clauses[found] if found >= 0 else Span(position, position)

    def words(self, span: Span) -> Tokens:
        return self.tokens[span.start : span.end]

    @cached_property
    def declining(self) -> dict[Span, int]:
        """The clauses that decline, each with the place where it starts to."""
        found: dict[Span, int] = {}
        for clause in [] if declines.CUES.isdisjoint(self.tokens) else self.clauses:
            words = self.words(clause)
            if not declines.CUES.isdisjoint(words) and (match := declines.DECLINE.search(text := " ".join(words))):
                before = words[: text.count(" ", 0, match.start())]
                found[clause] = clause.start + max((at for at, word in enumerate(before) if word == "and"), default=0)
        return found

    @cached_property
    def refusal(self) -> Span | None:
        """The first clause that declines the question itself, and not some side matter."""
        for clause, start in self.declining.items():
            subject = topic(self.tokens[start : clause.end]) - declines.VOCABULARY
            if 2 * len(subject & self.question.topic) > len(subject) or not subject:
                return clause
        return None

    @cached_property
    def opens_with_refusal(self) -> bool:
        if self.refusal is None:
            return False
        before = topic(self.tokens[: self.declining[self.refusal]])
        return not before - declines.VOCABULARY - self.question.topic - {"unfortun", "afraid", "accord"}

    def is_declined(self, mention: Span) -> bool:
        """Whether the words are only mentioned while declining."""
        if not self.declining:
            return False
        clause = self.clause_at(mention.start)
        if mention.start >= self.declining.get(clause, len(self.tokens)):
            return True
        if self.refusal is None or self.commits(clause):
            return False
        if self.opens_with_refusal and mention.start > self.refusal.start:
            return clause.start > self.refusal.end + 12 or not self._answers_after_all(clause)
        return not _IN_PASSING.isdisjoint(self.sentence_before(mention.start))

    def commits(self, clause: Span) -> bool:
        """Whether the clause offers a guess as its answer."""
        words = self.words(clause)
        return clause not in self.declining and not _GUESSES.isdisjoint(words) and NEGATORS.isdisjoint(words)

    def sentence_before(self, position: int) -> Tokens:
        words = self.tokens[max(0, position - _LONGEST_CLAUSE) : position]
        return words[max((at + 1 for at, word in enumerate(words) if word in STOPS), default=0) :]

    def _answers_after_all(self, clause: Span) -> bool:
        words = self.words(clause)
        if _TURNS.isdisjoint(self.sentence_before(clause.start)) or not _IN_PASSING.isdisjoint(words):
            return False
        on_topic = len(topic(words) & self.question.topic) >= min(2, len(self.question.topic))
        return NEGATORS.isdisjoint(words) and (on_topic or len(words) <= 3 or words[0] == "it" or "answer" in words)


def _without_questions(tokens: Tokens, question: Asked) -> Tokens:
    """Neither an echo of the question nor a question of the answer's own asserts anything."""
    if question.sentences and len(tokens) > 3:
        text = f" {' '.join(tokens)} "
        for sentence in question.sentences:
            text = text.replace(f" {sentence} ", " ")
        tokens = tuple(text.split())
    if "?" not in tokens:
        return tokens
    kept: list[str] = []
    start = 0
    for token in tokens:
        if token == "?" and len(kept) > start and kept[start] in _OPENERS:
            del kept[start:]
        kept.append(token)
        if token in STOPS or token == ":":
            start = len(kept)
    return tuple(kept)
