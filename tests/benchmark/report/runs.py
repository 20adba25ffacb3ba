"""Invented runs, and the published ones, for the tests of reports and the gate."""

import json

from benchmark.models.usage import Usage
from benchmark.results import Entrant, GraderInfo, Recalled, Row, Run, RunInfo

RULES = GraderInfo(leads="rules", identity="rules-1")
ONE_CALL = Usage(calls=1, input_tokens=900, output_tokens=100, seconds=0.5, dollars=0.002)


def row(system, number, correct, **changes):
    fields = {
        "system": system,
        "model": "tiny",
        "trial": 0,
        "id": f"q{number:05}",
        "question": f"Which dock takes crate {number}?",
        "type": "single_hop",
        "difficulty": "base",
        "key_mode": "string_any",
        "expected": "the north dock",
        "answer": "The north dock." if correct else "The south dock.",
        "correct": correct,
        "usage": ONE_CALL,
    }
    return Row(**fields | changes)


def run_of(rows, *, entrant=None, sources=None, **changes):
    pairs = dict.fromkeys((row.system, row.model) for row in rows)
    entrants = tuple(Entrant(system=system, model=model, **entrant or {}) for system, model in pairs)
    info = {"kind": "answers", "suite": "harbour", "suite_fingerprint": "f1", "grader": RULES, "entrants": entrants}
    return Run(RunInfo(**info | changes), tuple(rows), sources or {})


def run(verdicts, *, each=lambda number: {}, **changes):
    """`verdicts` maps each system to a string such as "110?": right, right, wrong, unscored."""
    outcomes = {"1": True, "0": False, "?": None}
    rows = [row(name, n, outcomes[v], **each(n)) for name, text in verdicts.items() for n, v in enumerate(text)]
    return run_of(rows, **changes)


def recall_run(found, *, each=lambda number: {}, budget=8000):
    rows = [
        row(system, n, None, answer=None, context="Dock notes", usage=Usage(), **each(n)).model_copy(
            update={"recalled": Recalled(answer=v == "1", evidence=v == "1", stale_only=v == "s")}
        )
        for system, text in found.items()
        for n, v in enumerate(text)
    ]
    return run_of(rows, kind="recall", grader=None, entrant={"deterministic": True, "budget": budget})


def published_run(data):
    def read(path):
        return [json.loads(line) for line in (data / "mnemo" / path).read_text().splitlines()]

    questions = {question["id"]: question for question in read("corpus_a/questions/questions.jsonl")}
    documents = {document["doc_id"] for document in read("corpus_a/corpus/manifest.jsonl")}
    rows = []
    for system in ("agentic-rag", "self-model"):
        verdicts = {verdict["id"]: verdict["correct"] for verdict in read(f"published/{system}/verdicts.jsonl")}
        for answer in read(f"published/{system}/answers.jsonl"):
            real = not documents.isdisjoint(answer["source_ids"])
            fields = questions[answer["id"]] | answer | {"cites_real": real, "usage": None}
            rows.append(row(system, 0, verdicts[answer["id"]], **fields))
    return run_of(rows, suite="mnemo", grader=GraderInfo(leads="review"))
