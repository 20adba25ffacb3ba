import json

import pytest

from benchmark.api import InputError
from benchmark.suite.find import load_suite

ITEM = {
    "question_id": "k1",
    "question_type": "knowledge-update",
    "question": "How many kilns do I own?",
    "answer": 3,
    "question_date": "2031/05/20 (Tue) 02:21",
    "haystack_session_ids": ["answer_k1", "filler", "filler"],
    "haystack_dates": ["2031/05/02 (Fri) 10:00", "2031/05/01 (Thu) 10:00", "2031/05/03 (Sat) 10:00"],
    "haystack_sessions": [
        [{"role": "user", "content": "I have 3 kilns.", "has_answer": True}, {"role": "assistant", "content": "Nice."}],
        [{"role": "user", "content": "Hello.", "has_answer": False}],
        [],
    ],
    "answer_session_ids": ["answer_k1"],
}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "histories.json").write_text(json.dumps([ITEM, ITEM | {"question_id": "k1_abs"}]))
    return tmp_path / "histories.json"


def test_each_question_has_its_own_history_in_time_order(path):
    suite = load_suite(path)
    answerable, unanswerable = suite.corpora
    [case] = answerable.cases
    assert list(suite.corpora) == [answerable, unanswerable]
    assert (case.type, case.category, case.key.accept) == ("chain_freshness", "knowledge-update", ("3",))
    assert case.key.gold_source_ids == ("session-2",)
    assert "3 kilns" in answerable.documents["session-2"].text
    assert f"{answerable.question(case).date:%F %R}" == "2031-05-20 02:21"
    assert unanswerable.cases[0].key.mode == "abstain"


def test_nothing_that_a_system_sees_gives_the_key_away(path):
    for corpus in load_suite(path).corpora:
        seen = repr((corpus.id, corpus.parts, corpus.owner))
        assert "answer" not in seen
        assert "_abs" not in seen


def test_the_file_is_read_only_as_far_as_needed_and_a_cut_is_named(path):
    path.write_text(path.read_text()[:-40])
    corpora = iter(load_suite(path).corpora)
    assert next(corpora).cases[0].id == "k1"
    with pytest.raises(InputError, match="item 2: this is not valid JSON"):
        next(corpora)
