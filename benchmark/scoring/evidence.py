"""How an answer's citations compare with the corpus and the gold sources. They never change a verdict."""

from collections.abc import Iterable
from dataclasses import dataclass

from benchmark.suite.suite import Case, Corpus


@dataclass(frozen=True, slots=True)
class Citations:
    cites_real: bool
    """At least one cited document exists."""
    evidence_recall: float | None
    """The share of the gold sources that are cited. None when the key lists none."""
    evidence_precision: float | None
    """The share of the citations that are gold sources. None also when nothing is cited."""


def score_citations(case: Case, source_ids: Iterable[str], corpus: Corpus) -> Citations:
    cited, gold = {source.strip() for source in source_ids} - {""}, set(case.key.gold_source_ids)
    hits = len(cited & gold)
    return Citations(
        cites_real=any(source in corpus.documents for source in cited),
        evidence_recall=hits / len(gold) if gold else None,
        evidence_precision=hits / len(cited) if gold and cited else None,
    )
