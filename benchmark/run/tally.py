"""From answers and verdicts to the record of a run. It calls no system and no model."""

import subprocess
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from itertools import product
from typing import Any

from benchmark.api import Context
from benchmark.report.store import compact
from benchmark.results import Entrant, Row, Run, RunInfo
from benchmark.run.failures import NOT_ASKED
from benchmark.run.journal import Asked
from benchmark.run.judging import Judging
from benchmark.run.plan import Kind, Place
from benchmark.run.survey import Survey
from benchmark.scoring.blame import blame
from benchmark.scoring.evidence import score_citations
from benchmark.scoring.recall import score_recall
from benchmark.scoring.wording import expected
from benchmark.suite.suite import Case, Corpus

_SOURCE_OPENING = 1500


@dataclass(frozen=True)
class Tally:
    kind: Kind
    survey: Survey
    entrants: Sequence[Entrant]
    trials: int
    asked: Mapping[Place, Asked]
    failures: Mapping[Place, str]
    judging: Judging | None
    reviewed: Mapping[Place, bool] = field(default_factory=dict)
    """Verdicts made elsewhere, which override the rules and the judge."""

    def run(self) -> Run:
        rows: list[Row] = []
        sources = {}
        for corpus in self.survey.suite.corpora:
            made = list(self._rows(corpus))
            shown = {id for row in made for id in (*row.source_ids, *row.gold_source_ids)} & corpus.documents.keys()
            sources[corpus.id] = {id: corpus.documents[id].text[:_SOURCE_OPENING] for id in sorted(shown)}
            rows += made
        return Run(self._info(rows), tuple(rows), sources)

    def _info(self, rows: Sequence[Row]) -> RunInfo:
        judging = self.judging
        grader = judging.info if judging else None
        if grader and all(row.decided_by == "review" for row in rows):
            grader = grader.model_copy(update={"leads": "review", "identity": "review"})
        costs = ({"judging": judging.usage[entrant.identity]} if judging else {} for entrant in self.entrants)
        return RunInfo(
            kind=self.kind,
            suite=self.survey.suite.name,
            suite_fingerprint=self.survey.fingerprint,
            limit=self.survey.limit,
            entrants=tuple(entrant.model_copy(update=cost) for entrant, cost in zip(self.entrants, costs, strict=True)),
            trials=self.trials,
            grader=grader,
            probes=judging.probes if judging else None,
            published=self.survey.suite.published,
            commit=_commit(),
            version=version("memgauge"),
        )

    def _rows(self, corpus: Corpus) -> Iterator[Row]:
        cases = [(case, _about(case, corpus)) for case in self.survey.chosen(corpus)]
        for entrant, trial, (case, about) in product(self.entrants, range(self.trials), cases):
            outcome = self._outcome((entrant.identity, trial, case.id), case, corpus)
            yield compact(Row(system=entrant.system, model=entrant.model, trial=trial, **about, **outcome))

    def _outcome(self, place: Place, case: Case, corpus: Corpus) -> dict[str, Any]:
        if (asked := self.asked.get(place)) is None:
            return {"error": self.failures.get(place, NOT_ASKED)}
        answer = asked.answer
        fields = {"source_ids": answer.source_ids, "context": answer.context and answer.context.text}
        if self.judging is None:
            return {
                **fields,
                "usage": asked.usage,
                "recalled": score_recall(case, answer.context or Context(""), corpus),
            }
        verdicts: dict[str, Any] = {}
        if grade := self.judging.grades.get(place):
            verdicts = {name: getattr(grade, name) for name in ("correct", "decided_by", "rules", "judge")}
        if place in self.reviewed:
            verdicts |= {"correct": self.reviewed[place], "decided_by": "review"}
        citations = score_citations(case, answer.source_ids, corpus)
        return {
            **fields,
            **verdicts,
            "answer": answer.text,
            "usage": asked.usage,
            "cites_real": citations.cites_real,
            "evidence_recall": citations.evidence_recall,
            "evidence_precision": citations.evidence_precision,
            "blame": blame(case, answer, corpus, asked.held) if verdicts.get("correct") is False else None,
        }


def _about(case: Case, corpus: Corpus) -> dict[str, Any]:
    return {
        **{name: getattr(case, name) for name in ("id", "question", "type", "difficulty", "category", "fact")},
        "corpus": corpus.id,
        "must_pass": case.must_pass,
        "key_mode": case.key.mode,
        "expected": expected(case.key),
        "gold_source_ids": case.key.gold_source_ids,
    }


def _commit() -> str | None:
    """The commit of the working folder, which is where the system under test lives."""
    try:
        command = ["git", "describe", "--always", "--dirty", "--exclude=*"]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    except OSError, subprocess.CalledProcessError:
        return None
