"""The data behind the page's list of questions: a light index to filter, and details that are parsed on demand."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from benchmark.report.review import disputed
from benchmark.report.scorecard import Scorecard
from benchmark.report.topics import RECALL_TITLES
from benchmark.results import Row

MOST_QUESTIONS = 20_000
MOST_DETAIL = 30_000_000
"""Characters of contexts and sources. Lines that recur, as passages do, are kept and counted once."""
MOST_ANSWER = 4_000

_Answers = Sequence[tuple[int, Row]]
"""One question's rows, each with its entrant's position."""


@dataclass
class Listing:
    questions: list[dict[str, Any]] = field(default_factory=list)
    contexts: list[list[int]] = field(default_factory=list)
    """Each is a list of positions in `lines`."""
    lines: dict[str, int] = field(default_factory=dict)
    left_out: int = 0
    worse: int = 0
    """How many questions, at the head of the list, got worse."""
    size: int = 0

    def keep_line(self, line: str) -> int:
        if line not in self.lines:
            self.lines[line] = len(self.lines)
            self.size += len(line)
        return self.lines[line]

    def keep_context(self, text: str | None) -> int | None:
        """Its position; -1 when there is no room for it."""
        if text is None:
            return None
        if self.size > MOST_DETAIL:
            return -1
        self.contexts.append([self.keep_line(line) for line in text.split("\n")])
        self.size += 5 * len(self.contexts[-1])
        return len(self.contexts) - 1


def listing(cards: Sequence[Scorecard], rivals: Mapping[int, int]) -> Listing:
    """Questions that got worse lead. Where not all fits, the others that someone got wrong are kept next.

    `rivals` gives the position of each challenger's baseline.
    """
    by_question: dict[str, list[tuple[int, Row]]] = defaultdict(list)
    for index, card in enumerate(cards):
        for row in card.rows:
            by_question[row.id].append((index, row))
    worse = {id_ for id_, answers in by_question.items() if _got_worse(answers, rivals)}
    order = sorted(by_question, key=lambda id_: id_ not in worse)
    chosen = sorted(order, key=lambda id_: all(_outcome(row) == "right" for _, row in by_question[id_]))
    result = Listing(left_out=max(0, len(chosen) - MOST_QUESTIONS), worse=min(len(worse), MOST_QUESTIONS))
    entries = {id_: _question(by_question[id_], cards, result) for id_ in chosen[:MOST_QUESTIONS]}
    result.questions = [entries[id_] for id_ in order if id_ in entries]
    return result


def _got_worse(answers: _Answers, rivals: Mapping[int, int]) -> bool:
    """Whether some entrant is right in a smaller share of its scored trials than its baseline."""
    marks = defaultdict(list)
    for entrant, row in answers:
        if (outcome := _outcome(row)) in ("right", "wrong"):
            marks[entrant].append(outcome == "right")
    share = {entrant: sum(own) / len(own) for entrant, own in marks.items()}
    return any(share.get(entrant, 1) < share.get(rival, 0) for entrant, rival in rivals.items())


def _outcome(row: Row) -> str:
    if row.recalled and not row.error:
        found = row.recalled.evidence if row.recalled.answer is None else row.recalled.answer
        return "none" if found is None else "right" if found else "wrong"
    return "unscored" if row.correct is None else "right" if row.correct else "wrong"


def _question(answers: _Answers, cards: Sequence[Scorecard], result: Listing) -> dict[str, Any]:
    def cite(ids: Sequence[str], texts: Mapping[str, str]) -> list[tuple[str, int | None]]:
        return [(id_, result.keep_line(texts[id_]) if id_ in texts else None) for id_ in ids]

    entrant, first = answers[0]
    return {
        "id": first.id,
        "text": first.question,
        "tags": list(
            dict.fromkeys(filter(None, (first.type, first.category, first.difficulty, first.must_pass and "must pass")))
        ),
        "expected": first.expected,
        "gold": cite(first.gold_source_ids, cards[entrant].sources.get(first.corpus, {})),
        "answers": [
            _present(
                entrant=index,
                trial=row.trial,
                outcome=_outcome(row),
                text=_clipped(row.answer),
                blame=row.blame,
                disputed=disputed(row) or None,
                notes=list(_notes(row)),
                cited=cite(row.source_ids, cards[index].sources.get(row.corpus, {})),
                context=result.keep_context(row.context),
            )
            for index, row in answers
        ],
    }


def _present(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value is not None}


def _clipped(answer: str | None) -> str | None:
    return f"{answer[:MOST_ANSWER]}… (the rest is in results.jsonl)" if answer and answer[MOST_ANSWER:] else answer


def _notes(row: Row) -> Iterator[tuple[str, str]]:
    if row.error:
        yield "Error", row.error
    if row.decided_by == "review":
        yield "Review", f"{_outcome(row)} (decides)"
    for name, verdict in (("rules", row.rules), ("judge", row.judge)):
        if verdict:
            said = {True: "right", False: "wrong", None: "no verdict"}[verdict.correct]
            decides = " (decides)" if row.decided_by == name else ""
            yield name.title(), f"{said}{decides}{verdict.reason and ': '}{verdict.reason}"
    for name, holds in row.recalled or ():
        if holds is not None:
            yield RECALL_TITLES[name], "yes" if holds else "no"
