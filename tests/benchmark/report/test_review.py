import json

from benchmark.report.review import write_disagreements
from benchmark.report.scorecard import scorecards
from benchmark.results import Verdict
from tests.benchmark.report.runs import run


def write(judged, folder):
    def each(number):
        return {"rules": Verdict(correct=True), "judge": Verdict(correct=judged[number], reason="too vague")}

    write_disagreements({"a": scorecards(run({"a": "111"}, each=each))[0]}, folder)
    return folder / "disagreements/a.jsonl"


def test_only_real_disagreements_are_listed_with_the_standing_verdict(tmp_path):
    (listed,) = map(json.loads, write([True, False, None], tmp_path).read_text().splitlines())
    assert (listed["id"], listed["correct"], listed["judge"]["reason"]) == ("q00001", True, "too vague")
    assert not write([True, True, True], tmp_path).exists()


def test_a_reviewers_edits_survive_the_next_report(tmp_path):
    path = write([True, False, True], tmp_path)
    path.write_text(edited := path.read_text().replace('"correct": true', '"correct": false', 1))
    for _ in range(2):
        write([False, False, True], tmp_path)
    assert path.read_text() == edited
    assert sorted(file.name for file in path.parent.iterdir()) == ["a.2.jsonl", "a.jsonl"]


def test_deleting_a_line_is_an_edit_too(tmp_path):
    path = write([False, False, True], tmp_path)
    path.write_text(edited := path.read_text().splitlines()[0])
    write([False, False, True], tmp_path)
    assert path.read_text() == edited
