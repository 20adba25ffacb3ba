import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from benchmark.scoring.rules import check, supports
from benchmark.suite.find import load_suite
from benchmark.suite.key import Key

NOW = datetime(2031, 2, 20, tzinfo=UTC)
QUESTIONS = yaml.load((Path(__file__).parent / "answers.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)
KEYS = [(entry["question"], Key(**entry["key"])) for entry in QUESTIONS]
WORDS = sorted({word for entry in QUESTIONS for answer in entry["right"] + entry["wrong"] for word in answer.split()})


@pytest.mark.parametrize("entry", QUESTIONS, ids=lambda entry: entry["question"][:40])
def test_answers_are_graded_by_meaning(entry):
    key = Key(**entry["key"])
    mistakes = [
        (answer, verdict.reason)
        for label in ("right", "wrong")
        for answer in entry[label]
        if (verdict := check(entry["question"], key, answer, NOW)).correct != (label == "right")
    ]
    assert mistakes == []


def test_rules_agree_with_the_labels_of_the_published_runs(data):
    def rows(name):
        return map(json.loads, (data / "mnemo/published" / name).read_text().splitlines())

    (corpus,) = load_suite(str(data / "mnemo/corpus_a")).corpora
    cases = {case.id: case for case in corpus.cases}
    answers = {
        (run, r["id"]): r["answer"] for run in ("agentic-rag", "self-model") for r in rows(f"{run}/answers.jsonl")
    }
    agreed = 0
    for row in rows("labels.jsonl"):
        case = cases[row["id"]]
        verdict = check(case.question, case.key, answers[row["run"], case.id], corpus.question(case).date)
        agreed += row["label"] == ("right" if verdict.correct else "wrong")
    assert agreed >= 360


@pytest.mark.parametrize("key", [Key(mode="llm", reference="moss"), Key(mode="string_any"), Key(mode="boolean")])
def test_a_key_with_no_rule_gets_no_verdict(key):
    assert check("What grows there?", key, "moss", NOW) is None


def test_stale_values_never_decide():
    key = Key(mode="string_any", accept=("moss",), stale=("ivy",))
    assert check("What grows there?", key, "Moss and ivy.", NOW).correct


def test_a_missing_year_comes_from_the_corpus():
    key = Key(mode="string_any", accept=("1994-06-03",))
    assert check("When?", key, "June 3", datetime(1994, 5, 1, tzinfo=UTC)).correct
    assert not check("When?", key, "June 3", NOW).correct


def test_a_text_supports_a_key_only_with_all_its_values():
    key = Key(mode="string_any", accept=("2031-03-14", "pi day"), require_all=("40%",))
    assert supports(key, "On 14 March we reach forty percent.", NOW)
    assert supports(key, "On 14 March we start.", NOW) is False
    assert supports(Key(mode="abstain"), "Anything.", NOW) is None


@given(st.dates(datetime(2030, 9, 1).date(), datetime(2031, 12, 31).date()), st.data())
def test_every_spelling_of_a_day_matches_that_day_and_not_the_next(day, data):
    spelling = data.draw(st.sampled_from(["%B %d, %Y", "%d %b %Y", "%A %d %B", "%m/%d/%Y", "%d.%m.%Y", "%b %d"]))
    key = Key(mode="string_any", accept=(day.isoformat(),))
    assert check("When?", key, f"On {day:{spelling}}.", NOW).correct
    assert not check("When?", key, f"On {day.fromordinal(day.toordinal() + 1):{spelling}}.", NOW).correct


@given(st.sampled_from(KEYS), st.text() | st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join))
def test_any_text_gets_a_verdict_with_a_reason(entry, answer):
    verdict = check(*entry, answer, NOW)
    assert verdict.correct in (True, False)
    assert verdict.reason
