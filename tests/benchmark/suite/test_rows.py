import csv
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel

from benchmark.api import InputError
from benchmark.suite import records
from benchmark.suite.rows import read_numbered_rows, read_rows


class Reply(BaseModel):
    id: str
    answer: str
    source_ids: tuple[str, ...] = ()
    correct: bool | None = None


CLEAN = [Reply(id="7", answer="1.10", source_ids=("a", "b"), correct=True), Reply(id="8", answer="no")]


def write(folder, name, text):
    (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder / name


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("r.csv", "id,answer,source_ids,correct\n7,1.10,a|b,true\n8,no,,\n"),
        ("r.csv", '\ufeffID;Answer;Source IDs;Correct\r\n7;1.10;"a, b";TRUE\r\n;;;\r\n\r\n8;no\r\n'),
        ("r.csv", "sep=,\nReplies, May\n\nanswer, id ,sourceIds,correct,,\n1.10, 7,\"['a', 'b']\",Yes,,\nno,8\n"),
        ("r.TSV", "id\tanswer\tsource_ids\tcorrect\n7\t1.10\ta;b\t1\nid\tanswer\tsource_ids\tcorrect\n8\tno\t\t\n"),
        (
            "r.jsonl",
            '\ufeff{"Id": 7, "answer": 1.10, "source_ids": ["a", "b"], "correct": true}\r\n\r\n'
            '{"id": 8, "answer": "no", "source_ids": null, "more": 1}',
        ),
        (
            "r.json",
            '[\n {"id": 7,\n "answer": "1.10", "source_ids": "a,b", "correct": 1},\n {"id": 8, "answer": "no"}\n]',
        ),
        ("r.yaml", "replies:\n- {id: 7, answer: 1.10, source_ids: [a, b], correct: yes}\n- id: 8\n  answer: no\n"),
        ("r.csv", "```csv\nid,answer,source_ids,correct\n7.0,1.10,a|b,1.0\n8.0,no\xa0,,\n```\n"),
        ("r.yaml", "- {id: 7, answer: 1.10, source_ids: a|b, correct: yes}\n- {<<: {id: 0}, id: 8, answer: no}\n"),
        ("r.yml", "id: 7\nanswer: 1.10\nsource_ids: [a, b]\ncorrect: true\n---\nid: 8\nanswer: no\ncorrect:\n---\n"),
    ],
)
def test_ordinary_variants_give_the_same_rows(tmp_path, name, text):
    assert list(read_rows(write(tmp_path, name, text), Reply)) == CLEAN


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("r.jsonl", '{"id": 1, "answer": "a"}\n\n{"id": 2, "ans', "line 3: the row that starts here is not valid JSON"),
        ("r.jsonl", '{"id": 1}', "line 1: 'answer' is missing"),
        ("r.jsonl", '"text"', "line 1: expected a row of named fields"),
        ("r.jsonl", '{"id": 1, "answer": ' + "[" * 100_000, "nested too deeply"),
        ("r.csv", 'id,answer\n1,"two\nlines"\n2,red, green\n', "line 4: 3 cells under 2 columns"),
        ("r.csv", 'id,answer\n1,"open\n2,b\n', "line 2: a quote is misplaced"),
        ("r.csv", "id,answer,correct\n1,a,perhaps\n", "line 2: 'correct' should be a valid boolean, not 'perhaps'"),
        ("r.csv", "id,answer\n,a\n", "line 2: 'id' is missing"),
        ("r.csv", "id,answer,answer\n1,a,b\n", "two columns are named 'answer'"),
        ("r.csv", "1,a\n2,b\n", "no header row"),
        ("r.csv", b"id,answer\n1,caf\xe9\n", "line 2: this is not UTF-8"),
        ("r.yaml", "- id: 1\n  answer: a: b\n", "line 2: this is not valid YAML"),
        ("r.yaml", "- id: 1\n  answer: a\n  id: 2\n  answer: b\n", "line 3: this is not valid YAML: the entry 'id' is"),
        ("r.yaml", "[" * 100_000, "nesting depth"),
        ("r.xlsx", b"PK", "Save it as CSV"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_file_is_named_with_its_line_and_cause(tmp_path, name, text, message):
    with pytest.raises(InputError, match=f"{name}.*{re.escape(message)}"):
        list(read_rows(write(tmp_path, name, text), Reply))


def test_a_blank_answer_stays_blank(tmp_path):
    assert list(read_rows(write(tmp_path, "r.csv", "id,answer\n1,\n"), Reply)) == [Reply(id="1", answer="")]


def test_a_line_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "MAX_LINE", 50)
    short = '{"id": 1, "answer": "a"}\n'
    assert [line for line, _ in read_numbered_rows(write(tmp_path, "r.jsonl", short * 5), Reply)] == [1, 2, 3, 4, 5]
    with pytest.raises(InputError, match="line 6: this line is larger than the limit"):
        list(read_rows(write(tmp_path, "r.jsonl", short * 5 + "x" * 60), Reply))


@settings(max_examples=50)
@given(st.lists(st.text("ab ,;|\t\"'\n#[]{é\u2028").map(str.strip), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_any_text_comes_back_from_csv_and_json_lines(tmp_path_factory, answers, delimiter):
    folder = tmp_path_factory.mktemp("rows")
    rows = [{"id": str(number), "answer": answer} for number, answer in enumerate(answers)]
    with (folder / "r.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter).writerows([("id", "answer"), *(row.values() for row in rows)])
    write(folder, "r.jsonl", "\n".join(json.dumps(row, ensure_ascii=False) for row in rows))
    for name in ("r.csv", "r.jsonl"):
        assert [row.answer for row in read_rows(folder / name, Reply)] == answers
