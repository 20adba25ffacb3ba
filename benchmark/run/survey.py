"""One pass over a suite: its fingerprint, and the questions that a run will ask."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from itertools import chain, islice, zip_longest

from pydantic_core import to_json

from benchmark.api import InputError
from benchmark.models.cache import digest
from benchmark.suite.suite import Case, Corpus, Suite


@dataclass(frozen=True)
class Survey:
    suite: Suite
    content: str
    """A hash of every document, question and key, whatever the limit."""
    cases: Mapping[str, tuple[Case, datetime]]
    """The chosen questions by id, each with its "now"."""
    limit: int | None
    """None unless it left questions out."""
    extents: Sequence[tuple[int, Sequence[str]]]
    """Each corpus's characters, and the ids of all its questions."""

    @property
    def fingerprint(self) -> str:
        return digest(self.content, self.limit) if self.limit else self.content

    def chosen(self, corpus: Corpus) -> list[Case]:
        return [case for case in corpus.cases if case.id in self.cases]


def survey(suite: Suite, limit: int | None = None) -> Survey:
    content = sha256()
    cases: dict[str, tuple[Case, datetime]] = {}
    extents = []
    for corpus in suite.corpora:
        characters = sum(len(message.text) for d in corpus.documents.values() for message in d.messages)
        extents.append((characters, [case.id for case in corpus.cases]))
        content.update(to_json([corpus.owner, corpus.agenda, [(p.name, len(p.documents)) for p in corpus.parts]]))
        for d in corpus.documents.values():
            content.update(to_json([d.id, d.time, d.source, d.title, d.thread, d.messages, d.recipients]))
            content.update(to_json(sorted(d.headers.items())))
        for case in corpus.cases:
            if case.id in cases:
                raise InputError(f"The suite {suite.name} has two questions with the id {case.id!r}.")
            content.update(case.model_dump_json(exclude_defaults=True).encode())
            cases[case.id] = case, corpus.question(case).date
    if not cases:
        raise InputError(f"The suite {suite.name} has no questions.")
    if limit is None or limit >= len(cases):
        return Survey(suite, content.hexdigest(), cases, None, extents)
    kept = _spread([case for case, _ in cases.values()], limit)
    return Survey(suite, content.hexdigest(), {id: pair for id, pair in cases.items() if id in kept}, limit, extents)


def _spread(cases: Sequence[Case], limit: int) -> set[str]:
    """The first of each type in turn, because suites are often sorted by type. A higher limit only adds to them."""
    by_type = defaultdict(list)
    for case in cases:
        by_type[case.type].append(case.id)
    return set(islice(filter(None, chain.from_iterable(zip_longest(*by_type.values()))), limit))
