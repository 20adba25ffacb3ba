"""The record of a run: `results.jsonl` and `run.json`. Statistics, reports and the gate read nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from benchmark.frozen import Frozen
from benchmark.models.usage import Usage

FORMAT = 1

Stage = Literal["not_in_evidence", "lost_in_memory", "not_retrieved", "misread", "unknown"]


class Verdict(Frozen):
    correct: bool | None
    """None is unscored: an outage or an unreadable verdict."""
    reason: str = ""


class Recalled(Frozen):
    """What a context holds. None means that the measure does not apply to this question or system."""

    answer: bool | None
    evidence: bool | None
    stale_only: bool | None


class Row(Frozen):
    """One system's outcome on one question in one trial."""

    system: str
    model: str
    trial: int
    id: str
    question: str = ""
    type: str
    difficulty: str
    category: str = ""
    corpus: str = ""
    fact: str = ""
    must_pass: bool = False
    key_mode: str = ""
    expected: str = ""
    """The key in words."""
    gold_source_ids: tuple[str, ...] = ()

    answer: str | None = None
    context: str | None = None
    source_ids: tuple[str, ...] = ()
    error: str | None = None
    """Why there is no answer or context."""
    usage: Usage | None = None
    """None for answers made elsewhere."""

    correct: bool | None = None
    decided_by: Literal["rules", "judge", "review"] | None = None
    rules: Verdict | None = None
    judge: Verdict | None = None
    cites_real: bool | None = None
    """Whether it cites at least one document that exists."""
    evidence_recall: float | None = None
    evidence_precision: float | None = None
    blame: Stage | None = None
    recalled: Recalled | None = None


class Entrant(Frozen):
    """A system with its models: one column of the table."""

    system: str
    model: str
    identity: str = ""
    """A hash of suite, configuration, prompts and source."""
    ingest_model: str | None = None
    options: Mapping[str, Any] = {}
    budget: int | None = None
    deterministic: bool = False
    """No chat model was involved, so a repeat gives the same rows."""
    unconfined: bool = False
    """An outside program that ran without the sandbox."""
    ingest: Usage | None = None
    """Summed over corpora and trials, as is `judging`."""
    judging: Usage | None = None


class GraderInfo(Frozen):
    leads: Literal["rules", "judge", "review"]
    """With `rules`, the judge still decides keys that have no rule. `review` means verdicts made elsewhere."""
    judge: str | None = None
    identity: str = ""
    """Changes whenever the rules or the leading judge would give other verdicts."""


class Probes(Frozen):
    """How the judge did on answers made from the key, by kind of probe."""

    asked: Mapping[str, int]
    mistaken: Mapping[str, int]
    unscored: int = 0
    false_accept_rate: float | None
    false_reject_rate: float | None
    failed: bool
    """The judge decides verdicts in this run, and got too many probes wrong."""


class RunInfo(Frozen):
    format: int = FORMAT
    kind: Literal["answers", "recall"]
    suite: str
    suite_fingerprint: str
    """A hash of the documents, questions and key that were used."""
    limit: int | None = None
    """Set when `--limit` left questions out."""
    entrants: tuple[Entrant, ...]
    trials: int = 1
    grader: GraderInfo | None = None
    probes: Probes | None = None
    published: Mapping[str, Mapping[str, float]] = {}
    commit: str | None = None
    version: str = ""


@dataclass(frozen=True)
class Run:
    info: RunInfo
    rows: tuple[Row, ...]
    sources: Mapping[str, Mapping[str, str]]
    """The opening of each cited or gold document, by corpus and id, for the report to show."""
