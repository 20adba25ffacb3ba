from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmark.api import Document, InputError, Message, Person
from benchmark.suite.find import load_suite
from benchmark.suite.key import Key
from benchmark.suite.layout import write_corpus, write_documents
from benchmark.suite.suite import Case, Corpus, Part
from corpora.messages.read import read_messages

TIME = datetime(2031, 3, 4, 9, 30, tzinfo=timezone(timedelta(hours=2)))
INES = Person("Roca, Inés", "ines@mill.example", "ines")
CASE = Case(
    id="q", question="Who?", key=Key(mode="string_any", accept=("Inés",)), date=datetime(2031, 5, 1, tzinfo=UTC)
)


def mail(id, text="Hello", title=""):
    return Document(id, TIME, "email", (Message(INES, TIME, text),), title, "t1", (Person("Bo", "bo@mill.example"),))


def corpus_of(*documents):
    return Corpus("mill", (Part("first", documents),), (CASE,), owner=INES)


def test_the_starter_suite_comes_back_the_same_even_without_its_own_files(tmp_path):
    [starter] = load_suite("starter").corpora
    parts = tuple(replace(p, documents=tuple(replace(d, original="") for d in p.documents)) for p in starter.parts)
    write_corpus(replace(starter, parts=parts), tmp_path / "starter")
    assert list(load_suite(tmp_path / "starter").corpora) == [starter]


PIECES = ["a", " ", "\n", "---", ": ", '"', "#", "\\", "é", "[", "]", "[2031-03-04T10:00:00Z] Bo (U2) [ts=1.0]: hi"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda pieces: "".join(pieces).strip())


@settings(max_examples=60)
@given(TEXTS, TEXTS)
def test_no_text_can_pass_for_a_field_or_another_message(tmp_path_factory, text, title):
    folder = tmp_path_factory.mktemp("layout") / "mill"
    said = (Message(INES, TIME, text), Message(Person("Bo"), TIME, title))
    corpus = corpus_of(mail("E:1", text, title), Document("S:1", TIME, "chat", said, title, "C1"))
    write_corpus(corpus, folder)
    assert list(load_suite(folder).corpora) == [corpus]


def test_ids_that_look_like_paths_or_differ_only_in_case_get_files_of_their_own(tmp_path):
    documents = [mail(id) for id in ("../../out", "a/b", "a:b", "A_B", "x" * 400)]
    write_documents(documents, tmp_path / "part")
    assert len({path.name.lower() for path in (tmp_path / "part" / "email").iterdir()}) == 5
    assert {d.id: d for d in read_messages(tmp_path / "part")} == {d.id: d for d in documents}


def test_writing_again_leaves_none_of_the_old_documents(tmp_path):
    write_corpus(corpus_of(mail("old")), tmp_path)
    write_corpus(corpus_of(mail("new")), tmp_path)
    assert [path.name for path in tmp_path.rglob("*.md")] == ["new.md"]


def test_a_suite_that_a_user_wrote_is_never_replaced(tmp_path):
    (tmp_path / "questions").mkdir()
    with pytest.raises(InputError, match="did not write"):
        write_corpus(corpus_of(mail("new")), tmp_path)


def test_a_newer_layout_is_refused(tmp_path):
    write_corpus(corpus_of(mail("a")), tmp_path)
    (tmp_path / "layout.json").write_text('{"format": 99}')
    with pytest.raises(InputError, match="newer memgauge"):
        load_suite(tmp_path)
