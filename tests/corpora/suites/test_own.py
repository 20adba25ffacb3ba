import pytest

from benchmark.api import InputError
from benchmark.suite.find import load_suite

MAIL = "Message-ID: <a@mill.example>\nDate: Tue, 4 Mar 2031 09:30:00 +0000\nFrom: bo@mill.example\n\nIt goes to Tartu."


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "move.eml").write_text(MAIL)
    (tmp_path / "questions.csv").write_text("question,answer\nWhere does it go?,Tartu\n")
    return tmp_path


def cases(folder, text):
    (folder / "questions.csv").write_text(text)
    return load_suite(folder).corpora[0].cases


def test_the_simplest_file_is_enough_and_its_ids_survive_a_new_row(folder):
    assert load_suite(folder) == load_suite(folder / "questions.csv")
    [case] = load_suite(folder).corpora[0].cases
    assert (case.type, case.key.mode, case.key.accept) == ("single_hop", "string_any", ("Tartu",))
    assert cases(folder, "Question;Answer\nWho pays?;unanswerable\nWhere does it go?;Tartu\n")[1] == case


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("The Tartu mill.", {"mode": "string_any", "accept": ("Tartu mill",)}),
        ("Tartu | Dorpat", {"mode": "string_any", "accept": ("Tartu", "Dorpat")}),
        ("May 9, 2031", {"mode": "string_any", "accept": ("2031-05-09",)}),
        ("09.05.2031", {"mode": "string_any", "accept": ("2031-05-09",)}),
        ("1,250 kg", {"mode": "string_any", "accept": ("1,250 kg",)}),
        ("Bo, Tam and Asa", {"mode": "string_any", "require_all": ("Bo", "Tam", "Asa")}),
        ("No.", {"mode": "boolean", "expected": "no"}),
        ("Not mentioned", {"mode": "abstain"}),
        ("Not before June", {"mode": "llm"}),
        ("Because the floor could never bear it", {"mode": "llm"}),
    ],
)
def test_a_typed_answer_gets_the_key_that_was_meant(folder, answer, expected):
    [case] = cases(folder, f'question,answer\nWell?,"{answer}"\n')
    assert case.key.model_dump(exclude_defaults=True, exclude={"reference"}) == expected


def test_stated_fields_come_before_what_the_answer_implies(folder):
    [case] = cases(
        folder,
        "question,answer,accept,reject,Type,date,sources\nWhere?,Tartu,Dorpat,Riga|Oslo,As-Of,4 March 2031,move.eml\n",
    )
    assert (case.key.accept, case.key.reject) == (("Dorpat", "Tartu"), ("Riga", "Oslo"))
    assert (case.type, f"{case.date:%F %R}") == ("as_of", "2031-03-04 23:59")
    assert case.key.gold_source_ids == ("a@mill.example",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("question,answer\nWhere?,\n", "line 2: there is no answer"),
        ("question,answer\n,Tartu\n", "line 2: the question is empty"),
        ("question,answer\nWhere?,Tartu\nWhere?,Riga\n", "line 3: duplicate question, first used on line 2"),
        ("question,answer,date\nWhere?,Tartu,03/04/2031\n", "line 2: 'date'.* day first or month first"),
        ("question,answer,mode\nWhich first?,Tartu,Ordering\n", "line 2: a key of mode ordering needs 'sequence'"),
        ("question,answer\nWhen?,03/04/2031\n", "line 2: the answer .* day first or month first"),
        ("question,answer\n", "holds no questions"),
    ],
)
def test_a_doubtful_row_is_refused_with_its_line(folder, text, message):
    with pytest.raises(InputError, match=message):
        cases(folder, text)


def test_neither_an_earlier_report_nor_a_note_of_answers_becomes_a_document(folder):
    (folder / "out").mkdir()
    for name in ("out/results.jsonl", "out/table.md", "answers.md"):
        (folder / name).write_text("Tartu")
    assert list(load_suite(folder).corpora[0].documents) == ["a@mill.example"]


def test_an_undated_note_does_not_make_now_follow_the_clock(folder):
    (folder / "move.eml").write_text(MAIL.replace("2031", "2003"))
    (folder / "readme.md").write_text("About these files.")
    [corpus] = load_suite(folder).corpora
    assert corpus.question(corpus.cases[0]).date.year == 2003
