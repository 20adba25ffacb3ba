from dataclasses import replace

import pytest

from benchmark.api import InputError
from benchmark.models.usage import Usage
from benchmark.report.scorecard import scorecards
from benchmark.report.summary import summarise
from benchmark.results import Verdict
from tests.benchmark.report.runs import recall_run, row, run, run_of


def summary(*runs, baseline=None):
    return summarise([card for n, one in enumerate(runs) for card in scorecards(one, f"runs/{n}")], baseline)


def pairs(report):
    return {column.name: column.baseline for column in report.columns}


def test_unscored_is_neither_right_nor_wrong_and_is_left_out_of_the_pairs():
    overall = summary(run({"a": "1110?", "b": "11111"})).overall
    assert (overall.scores["a"].value, overall.scores["a"].unscored) == (0.75, 1)
    assert overall.differences["b"].n == 4


def test_a_missing_row_is_unscored():
    whole = run({"a": "11111", "b": "11111"})
    assert summary(replace(whole, rows=whole.rows[:-1])).columns[1].unscored == 1


def test_a_repeated_row_is_refused():
    with pytest.raises(InputError, match="two results of a for q00000"):
        summary(run_of([row("a", 0, True), row("a", 0, False)]))


@pytest.mark.parametrize("verdicts", ["????", "0???", "111111111?"])
def test_a_dead_judge_never_yields_a_score(verdicts):
    def each(number):
        return {"judge": Verdict(correct=None)} if verdicts[number] == "?" else {"decided_by": "rules"}

    overall = summary(run({"a": verdicts, "b": verdicts}, each=each)).overall
    assert overall.scores["a"].value is None
    assert not overall.differences


def test_trials_are_averaged_and_do_not_multiply_the_evidence():
    once = run({"a": "000011", "b": "111111"})
    thrice = run_of([r.model_copy(update={"trial": trial}) for r in once.rows for trial in range(3)])
    assert summary(thrice).overall.differences == summary(once).overall.differences


def test_evidence_figures_leave_out_questions_without_gold_sources():
    report = summary(run({"a": "111"}, each=lambda n: {"evidence_recall": [1, 0.5, None][n]}))
    (line,) = (line for line in report.lines if line.key == "evidence_recall")
    assert (line.n, line.scores["a"].value) == (2, 0.75)


def test_the_floor_is_the_share_of_questions_to_decline():
    assert summary(run({"a": "1111"}, each=lambda n: {"key_mode": "llm" if n else "abstain"})).floor == 0.25


def test_recall_is_broken_down_by_the_publishers_category():
    report = summary(recall_run({"a": "1s10"}, each=lambda n: {"category": "temporal" if n < 2 else "open"}))
    found = {line.measure: line.scores["a"].value for line in report.lines if line.key == "category:temporal"}
    assert found == {"answer": 0.5, "evidence": 0.5, "stale_only": 0.5}


def test_unknown_cost_is_never_zero():
    usage = Usage(calls=2, input_tokens=50, uncounted_calls=1, unpriced_calls=2)
    costs = summary(run({"a": "11"}, each=lambda _: {"usage": usage})).columns[0].costs
    assert costs["ingest"].chat_tokens.value is None
    assert costs["answer"].dollars.value is None
    assert (costs["answer"].chat_tokens.value, costs["answer"].chat_tokens.at_least) == (50, True)


def test_the_baseline_is_the_first_entrant_unless_named():
    three = run({"a": "1", "b": "1", "c": "1"})
    assert pairs(summary(three)) == {"a": None, "b": "a", "c": "a"}
    assert pairs(summary(three, baseline="b")) == {"a": "b", "b": None, "c": "b"}
    with pytest.raises(InputError, match="one of: a, b, c"):
        summary(three, baseline="d")


def test_with_several_models_each_system_meets_itself_on_the_first_model():
    grid = run_of([row(system, 0, True, model=model) for model in ("o/A", "o/B") for system in "xy"])
    assert pairs(summary(grid)) == {"x o/A": None, "y o/A": "x o/A", "x o/B": "x o/A", "y o/B": "y o/A"}
    assert pairs(summary(grid, baseline="o/B")) == {"x o/A": "x o/B", "y o/A": "y o/B", "x o/B": None, "y o/B": None}
    assert set(pairs(summary(grid, baseline="x o/A")).values()) == {None, "x o/A"}


def test_against_a_folder_each_system_meets_itself_at_that_commit():
    old, new = (run({"a": "1", "b": "1"}, commit=commit) for commit in ("1111111", "1111111-dirty"))
    expected = {
        "a @1111111-dirty": "a @1111111",
        "b @1111111-dirty": "b @1111111",
        "a @1111111": None,
        "b @1111111": None,
    }
    assert pairs(summary(new, old, baseline="runs/1")) == expected


def test_runs_of_different_suites_are_not_compared():
    with pytest.raises(InputError, match="the suite differs"):
        summary(run({"a": "1"}), run({"a": "1"}, suite_fingerprint="f2"))
