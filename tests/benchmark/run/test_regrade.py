import json
import re

import pytest

PUBLISHED = {
    "Overall accuracy": (186, 82.8, 90.9, "+8.1"),
    "Hard questions": (31, 67.7, 87.1, "+19.4"),
    "Tracking facts that changed": (5, 60.0, 100.0, "+40.0"),
    "Point-in-time reasoning": (6, 33.3, 66.7, "+33.3"),
    "Entity disambiguation": (15, 66.7, 86.7, "+20.0"),
    "Multisource synthesis": (73, 87.7, 94.5, "+6.8"),
    "Faithful to the corpus": (13, 100.0, 92.3, "-7.7"),
    "Single-hop lookup": (30, 86.7, 83.3, "-3.3"),
    "Citation coverage": (186, 92.5, 97.8, "+5.4"),
}
"""Table 1 of NVIDIA's Agent Memory Benchmark."""


def grade(lab, *extra, **files):
    for name, text in files.items():
        (lab.folder / f"{name}.csv").write_text(text)
    options = [word for name in files for word in (f"--{name}", f"mine={name}.csv")]
    return lab.memgauge("grade", "--suite", "crates.json", "--judge", "none", "--out", "graded", *options, *extra)


def test_the_published_runs_give_the_published_table(lab, data):
    given = [
        word
        for kind in ("answers", "verdicts")
        for name in ("agentic-rag", "self-model")
        for word in (f"--{kind}", f"{name}={data}/mnemo/published/{name}/{kind}.jsonl")
    ]
    ending = lab.memgauge("grade", "--suite", data / "mnemo/corpus_a", *given, "--out", "out")
    assert ending.status == 0
    for row, figures in PUBLISHED.items():
        assert re.search(".*".join(re.escape(str(word)) for word in (row, *figures)), ending.out.replace("−", "-")), row


@pytest.mark.parametrize("word", ["yes", "TRUE", "1.0", "Right"])
def test_a_verdict_overrides_the_rules_and_a_missing_answer_is_unscored(lab, word):
    lab.suite(corpora=1, questions=4)
    answers = "id,answer\nlocomo_0_qa0,Tartu\nlocomo_0_qa1,Oporto\nlocomo_0_qa2,\n"
    ending = grade(lab, answers=answers, verdicts=f"id,correct\nlocomo_0_qa1,{word}\n")
    assert (ending.status, "answers.csv has no answer" in ending.err) == (2, True)
    outcomes = [(row["correct"], row.get("decided_by")) for row in lab.rows("graded")]
    assert outcomes == [(True, "rules"), (True, "review"), (False, "rules"), (None, None)]


def test_a_run_s_own_results_can_be_graded_again(lab):
    lab.run("--system", "oracle", "--system", "closed-book")
    lab.endpoint.requests.clear()
    assert "name one of" in grade(lab, "--answers", "mine=out/results.jsonl").err
    assert grade(lab, "--answers", "oracle=out/results.jsonl").status == 0
    marks = [row["correct"] for row in lab.rows() if row["system"] == "oracle"]
    assert ([row["correct"] for row in lab.rows("graded")], lab.paid) == (marks, 0)


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("id,answer\nlocomo_0_qa0,a\nq9,b\n", "line 3: crates has no question 'q9'"),
        ("id,answer\nlocomo_0_qa0,a\nlocomo_0_qa0,b\n", "line 3: 'locomo_0_qa0' is on line 2 too"),
        ("id,reply\nlocomo_0_qa0,a\n", "answer"),
        (f"id,answer\nlocomo_0_qa0,{'a' * 100_001}\n", "line 2"),
    ],
    ids=["unknown id", "id twice", "no answer column", "too long"],
)
def test_a_bad_line_is_named_and_the_earlier_results_stay(lab, answers, message):
    grade(lab, answers="id,answer\nlocomo_0_qa0,Tartu\n")
    ending = grade(lab, answers=answers)
    assert (ending.status, len(ending.err) < 400) == (2, True)
    assert message in ending.err
    assert json.loads((lab.folder / "graded/run.json").read_text())["entrants"][0]["system"] == "mine"
    assert lab.rows("graded")[0]["correct"] is True
