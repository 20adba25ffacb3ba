import json
from xml.etree import ElementTree

import pytest

from benchmark.api import InputError
from benchmark.models.usage import Usage
from benchmark.report.gate.checks import Bounds
from benchmark.report.gate.run import gate
from benchmark.report.references import accept
from benchmark.report.store import save_run
from benchmark.results import GraderInfo, Probes
from tests.benchmark.report.runs import recall_run, run

GOOD = "1" * 400


def timed(number):
    return {"type": "as_of" if number < 100 else "single_hop"}


@pytest.fixture
def against(tmp_path):
    """Gate one run against another's folder."""

    def check(new, old, **bounds):
        save_run(new, tmp_path / "new")
        save_run(old, tmp_path / "old")
        return gate(tmp_path / "new", tmp_path / "old", Bounds(**bounds))

    return check


@pytest.fixture
def in_library(tmp_path):
    """Accept one run, and gate another against the folder of references."""

    def check(new, old):
        save_run(old, tmp_path / "old")
        accept(tmp_path / "old", tmp_path / "results")
        save_run(new, tmp_path / "new")
        return gate(tmp_path / "new", tmp_path / "results")

    return check


@pytest.fixture
def summary(tmp_path):
    return lambda: (tmp_path / "new/gate.md").read_text()


def outcomes(ruling, measure="correct"):
    return {row.key: row.outcome for row in ruling.findings[0].rows if row.measure == measure}


def test_a_drop_in_one_category_fails_although_gains_elsewhere_hide_it(against, summary, tmp_path):
    ruling = against(run({"a": "0" * 20 + "1" * 380}, each=timed), run({"a": "1" * 380 + "0" * 20}, each=timed))
    assert ruling.status == 1
    assert outcomes(ruling) == {"overall": "passed", "as_of": "failed", "single_hop": "passed"}
    assert "Point-in-time reasoning (as_of) -20.0" in summary()
    assert "q00019" in summary()
    junit = ElementTree.parse(tmp_path / "new/junit.xml")
    assert junit.getroot().get("failures") == "1"
    assert "q00019" in junit.find(".//failure").text


def test_noise_passes_a_noisy_run_and_fails_a_deterministic_one(against):
    new, old = "0" * 20 + "1" * 380, "1" * 386 + "0" * 14
    assert against(run({"a": new}), run({"a": old})).status == 0
    exact = [run({"a": verdicts}, entrant={"deterministic": True}) for verdicts in (new, old)]
    assert against(*exact).status == 1
    assert against(*exact, tolerance=2).status == 0


def test_a_row_that_cannot_drop_claims_to_catch_nothing(against):
    rows = against(recall_run({"a": "0000"}), recall_run({"a": "0000"})).findings[0].rows
    overall = {row.measure: (row.outcome, row.catches) for row in rows if row.key == "overall"}
    assert overall == {"answer": ("passed", None), "evidence": ("passed", None), "stale_only": ("passed", 0.25)}


def test_a_small_suite_is_inconclusive_and_never_passed(against, summary, tmp_path):
    assert against(run({"a": "11110"}), run({"a": "11111"})).status == 0
    assert summary().startswith("## Gate on harbour: inconclusive")
    assert ElementTree.parse(tmp_path / "new/junit.xml").getroot().get("skipped") == "2"


def test_a_collapse_in_one_corpus_of_five_fails(against):
    def each(number):
        return {"corpus": f"c{number // 80}"}

    assert against(run({"a": "0" * 80 + GOOD[80:]}, each=each), run({"a": GOOD}, each=each)).status == 1


def test_one_flip_of_a_must_pass_question_fails(against, summary):
    def each(number):
        return {"must_pass": number == 0}

    assert against(run({"a": "0" + GOOD[1:]}, each=each), run({"a": GOOD}, each=each)).status == 1
    assert "1 must-pass question flipped: q00000" in summary()
    assert against(run({"a": GOOD}, each=each), run({"a": "0" + GOOD[1:]}, each=each)).status == 0


@pytest.mark.parametrize(
    ("usage", "outcome"),
    [
        (Usage(calls=1, input_tokens=1200), "passed"),
        (Usage(calls=1, input_tokens=1300), "failed"),
        (Usage(calls=2, input_tokens=1300, uncounted_calls=1), "failed"),
        (Usage(calls=2, input_tokens=10, uncounted_calls=1), "inconclusive"),
        (None, "inconclusive"),
    ],
)
def test_cost_is_held_to_its_bound_and_an_unknown_cost_never_passes(against, usage, outcome):
    ruling = against(run({"a": "11"}, each=lambda _: {"usage": usage}), run({"a": "11"}))
    assert ruling.findings[0].costs[0].outcome == outcome
    assert ruling.status == (outcome == "failed")


def test_recall_fails_on_lost_answers_and_on_more_stale_contexts(against):
    ruling = against(recall_run({"a": "s" * 30 + GOOD[30:]}, each=timed), recall_run({"a": GOOD}, each=timed))
    expected = {"overall": "failed", "as_of": "failed", "single_hop": "passed"}
    assert outcomes(ruling, "answer") == outcomes(ruling, "stale_only") == expected
    assert against(recall_run({"a": GOOD}), recall_run({"a": "s" * 30 + GOOD[30:]})).status == 0


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        (run({"a": "11?"}), "1 unscored answer"),
        (run({"a": "111"}, suite_fingerprint="f2"), "the suite differs"),
        (run({"a": "111"}, grader=GraderInfo(leads="rules", identity="rules-2")), "the grader differs"),
    ],
)
def test_runs_that_cannot_be_compared_exit_2(against, in_library, summary, tmp_path, new, cause):
    for check in (against, in_library):
        assert check(new, run({"a": "111"})).status == 2
        assert cause in summary()
        assert ElementTree.parse(tmp_path / "new/junit.xml").getroot().get("errors") == "1"


def test_a_measure_that_the_run_no_longer_yields_does_not_pass(against, summary):
    against(run({"a": GOOD}), run({"a": GOOD}, each=lambda _: {"cites_real": True}))
    assert summary().startswith("## Gate on harbour: inconclusive")
    assert "'Cites a real document' no longer applies" in summary()


def test_a_judge_that_failed_its_check_fails_the_gate(against):
    probes = Probes(asked={"wrong": 9}, mistaken={"wrong": 9}, false_accept_rate=1, false_reject_rate=0, failed=True)
    assert against(run({"a": "111"}, probes=probes), run({"a": "111"})).status == 1


def test_each_entrant_meets_its_own_reference(in_library, summary):
    ruling = in_library(run({"a": GOOD, "b": "0" * 400, "c": GOOD}), run({"b": GOOD, "a": GOOD}))
    assert [(f.failed, bool(f.reference)) for f in ruling.findings] == [(False, True), (True, True), (False, False)]


@pytest.mark.parametrize(
    "new",
    [
        run({"a": "000"}, each=lambda _: {"model": "other"}),
        run({"a": "000"}, grader=GraderInfo(leads="judge", judge="large", identity="j")),
        run({"a": "00"}, limit=2, suite_fingerprint="f2"),
        recall_run({"a": "000"}),
    ],
    ids=["model", "judge", "limit", "recall"],
)
def test_without_a_matching_reference_it_exits_2_and_says_how_to_accept_the_run(in_library, summary, tmp_path, new):
    assert in_library(new, run({"a": "111"})).status == 2
    assert ElementTree.parse(tmp_path / "new/junit.xml").getroot().get("errors") == "1"
    assert "no reference" in summary()
    assert "memgauge accept" in summary()


def test_a_new_entrant_beside_one_with_a_reference_does_not_fail_the_gate(in_library, summary):
    assert in_library(run({"a": GOOD, "b": GOOD}), run({"a": GOOD})).status == 0
    assert "b: no reference" in summary()


def test_a_judge_that_decides_nothing_does_not_hide_the_reference(in_library):
    beside = GraderInfo(leads="rules", judge="small", identity="rules-1")
    assert in_library(run({"a": "0" * 400}, grader=beside), run({"a": GOOD})).status == 1


def test_a_mistyped_or_unfinished_reference_is_an_error_and_leaves_no_old_ruling(against, tmp_path):
    against(run({"a": "1"}), run({"a": "1"}))
    (tmp_path / "old/run.json").unlink()
    for name in ("old", "missing"):
        with pytest.raises(InputError, match=name):
            gate(tmp_path / "new", tmp_path / name)
    assert not (tmp_path / "new/junit.xml").exists()


def test_user_text_stays_text_in_xml_and_markdown(against, summary, tmp_path):
    def each(number):
        return {"question": "]]><b>bold</b>\x00 | @team [x](y)", "must_pass": True}

    against(run({"a": "0"}, each=each), run({"a": "1"}, each=each))
    assert "]]><b>bold</b>" in ElementTree.parse(tmp_path / "new/junit.xml").find(".//failure").text
    assert not any(markup in summary() for markup in ("<b>", "@team", "[x](y)"))
    assert json.loads((tmp_path / "new/gate.json").read_text())["findings"][0]["lost"][0]["id"] == "q00000"
