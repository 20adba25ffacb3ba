import json
from collections import Counter

import pytest

from benchmark.api import InputError
from benchmark.cli.judge_check import judge_check
from benchmark.scoring.labelled import read_labelled
from tests.endpoint import FakeEndpoint, answer_batch, prompt_of

ANSWERS = {"right": "the oboe", "wrong": "the tuba", "vague": "an instrument"}


@pytest.fixture
def cases(tmp_path, monkeypatch):
    monkeypatch.setenv("MEMGAUGE_CACHE", str(tmp_path / "cache"))
    rows = [
        {
            "id": f"{n}-{kind}",
            "kind": kind,
            "question": f"What does player {n} play?",
            "reference": "oboe",
            "answer": answer,
        }
        for kind, answer in ANSWERS.items()
        for n in range(5)
    ]
    path = tmp_path / "cases.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def fair(body):
    return {"reason": "compared", "correct": "the oboe" in prompt_of(body)}


def summary(folder):
    return json.loads((folder / "summary.json").read_text())


@pytest.mark.parametrize(
    ("respond", "status", "passed"),
    [(fair, 0, True), (lambda body: {"reason": "", "correct": True}, 1, False), (lambda body: "Hm.", 2, None)],
    ids=["fair", "lenient", "unreadable"],
)
def test_the_exit_status_tells_a_good_judge_from_a_bad_and_a_broken_one(cases, monkeypatch, respond, status, passed):
    out = cases.parent / "out"
    with FakeEndpoint(respond) as endpoint:
        for name, value in endpoint.env.items():
            monkeypatch.setenv(name, value)
        assert judge_check(cases, judge="openai/any", out=out) == status
    assert summary(out)["passed"] is passed
    assert "vague" in (out / "table.md").read_text()
    rows = [json.loads(line) for line in (out / "results.jsonl").read_text().splitlines()]
    assert [(row["id"], row["correct"]) for row in rows[:1]] == [("0-right", None if status == 2 else True)]
    assert not any("-right" in prompt_of(request) for request in endpoint.requests)


def test_a_batch_judge_goes_on_when_its_results_arrive(cases):
    out = cases.parent / "out"
    assert judge_check(cases, judge="batch/any", out=out) == 2
    assert summary(out)["kinds"]["right"]["accept_rate"] is None
    (requests,) = (out / "batch").glob("requests-*.jsonl")
    answer_batch(requests, out / "batch/results.jsonl", fair)
    assert judge_check(cases, judge="batch/any", out=out) == 0


def test_a_limit_samples_each_kind_evenly(cases):
    assert Counter(case.kind for case in read_labelled(cases, 6)) == dict.fromkeys(ANSWERS, 2)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"id": "x", "kind": "so-so", "question": "?", "reference": "a", "answer": "b"}, "line 16.*so-so"),
        ({"id": "0-right", "kind": "right", "question": "?", "reference": "a", "answer": "b"}, "line 16.*twice"),
        ({"id": "x", "kind": "right", "question": "?", "answer": "b"}, "line 16.*reference"),
    ],
)
def test_a_bad_case_is_named_by_its_line(cases, row, message):
    cases.write_text(cases.read_text() + json.dumps(row))
    with pytest.raises(InputError, match=message):
        read_labelled(cases)


def test_a_runs_results_are_not_replaced(cases):
    (cases.parent / "run.json").write_text("{}")
    with pytest.raises(InputError, match="holds a run"):
        judge_check(cases, out=cases.parent)
