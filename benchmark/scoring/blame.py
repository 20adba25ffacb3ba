"""The stage at which a wrong answer went wrong."""

from collections.abc import Mapping, Sequence

from benchmark.api import Answer, Context
from benchmark.results import Stage
from benchmark.scoring.recall import score_recall
from benchmark.scoring.rules import supports
from benchmark.suite.suite import Case, Corpus


def held(case: Case, pieces: Mapping[str, Sequence[str]], corpus: Corpus) -> bool | None:
    """Whether the memory holds the answer, given its contents by source id. None when that cannot be told."""
    sources = tuple(dict.fromkeys([*case.key.gold_source_ids, *(quote.source_id for quote in case.key.quotes)]))
    if not sources or case.key.mode == "abstain":
        return None
    if not any(source in corpus.documents for source in pieces):
        return None if pieces else False
    text = "\n\n".join(dict.fromkeys(piece for source in sources for piece in pieces.get(source, ())))
    if not text.strip():
        return False
    found = _has_answer(case, Context(text, sources), corpus)
    if found or not all(pieces.get(source) for source in sources):
        return bool(found)
    # These pieces are known to come from the gold sources, so a value among them needs no date.
    return supports(case.key, text, corpus.question(case).date) or found


def blame(case: Case, answer: Answer, corpus: Corpus, held: bool | None) -> Stage:
    """For an answer that is wrong. `held` is what `held` said, or None for a memory that cannot be inspected."""
    if case.key.mode in ("abstain", "avoid"):
        return "misread"
    shown = None if answer.context is None else _has_answer(case, answer.context, corpus)
    if shown:
        return "misread"
    if not _in_evidence(case, corpus):
        return "not_in_evidence"
    if held is False:
        return "lost_in_memory"
    return "unknown" if shown is None else "not_retrieved"


def _has_answer(case: Case, context: Context, corpus: Corpus) -> bool | None:
    recalled = score_recall(case, context, corpus)
    return recalled.evidence if recalled.answer is None else recalled.answer


def _in_evidence(case: Case, corpus: Corpus) -> bool:
    """Whether what the system had ingested by then could answer the question."""
    key = case.key
    if not key.gold_source_ids:
        has_value = supports(key, "", corpus.question(case).date) is not None
        return not has_value or score_recall(case, Context(""), corpus).answer is not None
    names = [part.name for part in corpus.parts]
    later = corpus.parts[names.index(corpus.checkpoint(case)) + 1 :]
    gold = [corpus.documents.get(source) for source in key.gold_source_ids]
    if later:
        first = later[0].documents[0].time
        pending = {d.id for d in gold if d and d.time >= first}
        if pending and any(document.id in pending for part in later for document in part.documents):
            return False
    return all(gold)
