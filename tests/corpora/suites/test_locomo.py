import json

import pytest

from benchmark.api import InputError
from benchmark.suite.find import load_suite

SAMPLE = {
    "sample_id": "pottery",
    "conversation": {
        "speaker_a": "Bo",
        "speaker_b": "Inés",
        "session_1_date_time": "12:05 am on 4 March, 2031",
        "session_1": [
            {"speaker": "Bo", "dia_id": "D1:1", "text": "I own 3 kilns."},
            {"speaker": "Inés", "dia_id": "D1:2", "text": "Look!", "blip_caption": "a green vase"},
        ],
        "session_2_date_time": "1:00 pm on 9 March, 2031",
    },
    "observation": {"session_1": "not for systems"},
    "qa": [
        {"question": "How many kilns?", "answer": 3, "evidence": ["D1:01; D:1:2", "D", "D9:9"], "category": 1},
        {"question": "What did Inés show?", "answer": "a vase she made", "evidence": ["D1:1"], "category": 4},
        {"question": "What did Bo show?", "adversarial_answer": "a vase", "evidence": ["D1:2"], "category": 5},
    ],
}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "talks.json").write_text(json.dumps([SAMPLE, SAMPLE | {"sample_id": "again"}]))
    return tmp_path / "talks.json"


def test_turns_are_documents_and_keys_get_a_rule_only_where_one_is_safe(path):
    first, second = load_suite(path).corpora
    count, shown, trap = first.cases
    assert first.documents["D1:2"].text == "[2031-03-04 00:05] Inés: Look! [shares an image: a green vase]"
    assert (count.key.accept, count.key.gold_source_ids, count.category) == (("3",), ("D1:1", "D1:2"), "multi-hop")
    assert (shown.key.mode, shown.key.reference) == ("llm", "a vase she made")
    assert (trap.type, trap.key.mode, trap.key.accept, trap.key.reference) == ("abstention", "abstain", (), "")
    assert not {case.id for case in first.cases} & {case.id for case in second.cases}


def test_the_audit_drops_wrong_keys_and_corrects_wrong_evidence(path):
    findings = [
        {"question_id": "locomo_0_qa0", "question": "How many kilns?", "error_type": "HALLUCINATION"},
        {"question_id": "locomo_0_qa1", "question": "What did Inés show?", "error_type": "WRONG_CITATION"},
    ]
    audit = path.with_name("audit.json")
    audit.write_text(json.dumps([finding | {"correct_evidence": ["D1:2"]} for finding in findings]))
    suite = load_suite(audit)
    assert suite.name == "talks-audited"
    assert [(c.id[-3:], c.key.gold_source_ids) for c in suite.corpora[0].cases] == [("qa1", ("D1:2",)), ("qa2", ())]
    audit.write_text(json.dumps([findings[0] | {"question": "Another?"}]))
    with pytest.raises(InputError, match="not of this file"):
        load_suite(audit)


@pytest.mark.parametrize(("name", "count"), [("", 999), ("locomo5.json", 999), ("key_errors.json", 948)])
def test_all_published_questions_load(data, name, count):
    assert len({case.id for corpus in load_suite(data / "locomo" / name).corpora for case in corpus.cases}) == count
