"""Faults in a suite that would make its scores mislead."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Literal

from benchmark.api import Document
from benchmark.suite.find import FlawedSuiteError, load_suite
from benchmark.suite.key import Key
from benchmark.suite.suite import Case, Corpus, Suite

Supports = Callable[[Key, str, datetime], bool | None]
"""Whether a text holds a key's value. It is the grader's own test, `scoring.rules.supports`."""
Check = Literal["id", "source", "key", "giveaway", "size"]
Level = Literal["error", "warning"]

SMALL_CATEGORY = 30
_FEWEST_WINS = 6
"""With fewer questions won and none lost, an exact two-sided paired test cannot reach p < 0.05."""
_COUNTED = re.compile(r"(?i)\b(?:how (?:many|long|often)|total|altogether|number of)\b")
_ASKS_WHEN = re.compile(r"(?i)\b(?:when|(?:what|which) (?:date|day|month|year))\b")
_RELATIVE_TIME = re.compile(
    r"(?i)\b(?:yesterday|tomorrow|\w+ (?:day|week|month|year)s?(?: ago)?"
    r"|(?:last|next|this|on) (?:mon|tue|wed|thu|fri|sat|sun|night|weekend)\w*)\b"
)
_CHOICE = re.compile(
    r"(?i)\b(?:or|(?:which|one) of|among|versus|vs)\b|^(?:out )?of\b|\bof (?:these|the following)\b|:[^:,]+,"
)


@dataclass(frozen=True)
class Finding:
    check: Check
    subject: str
    """A question's id, or a category."""
    message: str
    level: Level = "error"


@dataclass(frozen=True)
class Lint:
    suite: str
    documents: int
    questions: int
    findings: tuple[Finding, ...]

    @property
    def errors(self) -> int:
        return sum(finding.level == "error" for finding in self.findings)


def lint(suite: Suite | str | Path, supports: Supports) -> Lint:
    findings: list[Finding] = []
    try:
        suite = suite if isinstance(suite, Suite) else load_suite(suite)
    except FlawedSuiteError as error:
        suite = error.suite
        findings += [Finding("id", "", flaw) for flaw in error.flaws]
    ids: Counter[str] = Counter()
    types: Counter[str] = Counter()
    documents = 0
    for corpus in suite.corpora:
        ids.update(case.id for case in corpus.cases)
        types.update(case.type for case in corpus.cases)
        documents += len(corpus.documents)
        findings += _lint_corpus(corpus, supports)
    findings += [Finding("id", id, f"duplicate id, used by {n} questions") for id, n in ids.items() if n > 1]
    findings += [_too_small(kind, n) for kind, n in sorted(types.items()) if n < SMALL_CATEGORY]
    return Lint(suite.name, documents, ids.total(), tuple(findings))


def _lint_corpus(corpus: Corpus, supports: Supports) -> Iterator[Finding]:
    @cache
    def vocabulary() -> set[str]:
        return {word for document in corpus.documents.values() for word in _words(_shown(document))}

    listed = Counter(document.id for part in corpus.parts for document in part.documents)
    yield from (Finding("id", id, f"duplicate id, used by {n} documents") for id, n in listed.items() if n > 1)
    places = {part.name: place for place, part in enumerate(corpus.parts)}
    arrivals = {document.id: places[part.name] for part in corpus.parts for document in part.documents}
    asked: dict[tuple[str, datetime], str] = {}
    for case in corpus.cases:
        if corpus.checkpoint(case) not in places:
            continue  # Reported on loading.
        now = corpus.question(case).date
        if (first := asked.setdefault((case.question.casefold(), now), case.id)) != case.id:
            yield Finding("id", case.id, f"asks the same as {first}", "warning")
        faults = list(_source_faults(case, corpus, arrivals, places[corpus.checkpoint(case)]))
        yield from faults
        if not faults:
            yield from _unsupported(case, corpus, supports, vocabulary)
        if _gives_away(case, supports, now):
            yield Finding("giveaway", case.id, f"the question gives away its answer, {_values(case.key)}")


def _source_faults(case: Case, corpus: Corpus, arrivals: dict[str, int], asked_after: int) -> Iterator[Finding]:
    for id in dict.fromkeys([*case.key.gold_source_ids, *(quote.source_id for quote in case.key.quotes)]):
        if id not in arrivals:
            yield Finding("source", case.id, f"the gold source {id!r} does not exist")
        elif arrivals[id] > asked_after:
            yield Finding("source", case.id, f"the gold source {id!r} arrives after the checkpoint {case.checkpoint}")
    for quote in case.key.quotes:
        source = corpus.documents.get(quote.source_id)
        if source and " ".join(quote.text.split()) not in " ".join(source.text.split()):
            yield Finding("source", case.id, f"{quote.source_id} does not hold the quote {quote.text[:60]!r}")


def _unsupported(
    case: Case, corpus: Corpus, supports: Supports, vocabulary: Callable[[], set[str]]
) -> Iterator[Finding]:
    key = case.key
    if key.mode == "llm" and not (key.reference or key.notes or key.accept or key.require_all):
        yield Finding("key", case.id, "the key gives the judge no reference")
    if key.mode not in ("string_any", "ordering"):
        return
    if not key.gold_source_ids:
        words = _words(" ".join([*key.accept, *key.require_all]))
        # What a question lists may be right for the very reason that no document names it.
        if not words or not vocabulary().isdisjoint(words) or _is_choice(case.question):
            return
        # Only now is it worth reading every document, for another spelling of a date or number.
        if not any(supports(key, document.text, document.time) for document in corpus.documents.values()):
            level: Level = "warning" if _COUNTED.search(case.question) else "error"
            yield Finding("key", case.id, f"no document supports the key, {_values(key)}", level)
        return
    sources = [corpus.documents[id] for id in key.gold_source_ids]
    now = max(source.time for source in sources)
    # Quotes are known by now to be in their sources, and are far shorter.
    quoted = "\n\n".join(quote.text for quote in key.quotes if quote.source_id in key.gold_source_ids)
    if supports(key, quoted, now) is not False:
        return
    text = "\n\n".join(map(_shown, sources))
    if supports(key, text, now) is not False:
        return
    problem = f"its gold sources do not support the key, {_values(key)}"
    relative = _RELATIVE_TIME.search(text) if _ASKS_WHEN.search(case.question) else None
    if _COUNTED.search(case.question) and len(sources) > 1:
        if not key.quotes:
            yield Finding("key", case.id, f"{problem}, unless it is counted from them", "warning")
    elif relative:
        yield Finding("key", case.id, f"{problem}, unless it follows from {relative[0]!r}", "warning")
    else:
        yield Finding("key", case.id, problem)


def _gives_away(case: Case, supports: Supports, now: datetime) -> bool:
    is_open = case.key.mode == "string_any" and not _is_choice(case.question)
    return is_open and supports(case.key, case.question, now) is True


def _is_choice(question: str) -> bool:
    """Such a question has to name the right answer, among others."""
    return _CHOICE.search(question) is not None


def _too_small(kind: str, n: int) -> Finding:
    limit = "any difference" if n < _FEWEST_WINS else f"a difference under {100 * _FEWEST_WINS / n:.0f} points"
    return Finding("size", kind, f"too small to show {limit}, with {n} question{'s' * (n != 1)}", "warning")


def _shown(document: Document) -> str:
    """All that a system is given of a document."""
    people = [*document.recipients, *(message.author for message in document.messages)]
    named = dict.fromkeys(f"{person.name} {person.address} {person.handle}" for person in people)
    return "\n".join([document.id, document.text, *named])


def _values(key: Key) -> str:
    required = [*key.require_all, *(item[0] for item in key.sequence if item)]
    return " and ".join(filter(None, [" or ".join(map(repr, key.accept[:3])), *map(repr, required)]))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
