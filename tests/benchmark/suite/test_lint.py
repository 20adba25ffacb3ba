from datetime import UTC, datetime

import pytest

from benchmark.api import Document, Message, Person
from benchmark.cli.lint import lint as command
from benchmark.scoring.rules import supports
from benchmark.suite.key import Key, Quote
from benchmark.suite.lint import lint
from benchmark.suite.suite import Case, Corpus, Part, Suite


def note(id, day, text):
    time = datetime(2031, 3, day, tzinfo=UTC)
    return Document(id, time, "note", (Message(Person("Bo Lind"), time, text),))


PARTS = (
    Part("early", (note("a", 12, "The kiln goes to Tartu on 9 May."), note("b", 13, "I fired it yesterday."))),
    Part("late", (note("c", 20, "The glaze on the seven bowls is celadon."),)),
)


def found(question, accept, gold, checkpoint=None, quotes=()):
    key = Key(mode="string_any", accept=(accept,), gold_source_ids=gold, quotes=quotes)
    corpus = Corpus("kiln", PARTS, (Case(id="q", question=question, key=key, checkpoint=checkpoint),))
    return [(f.check, f.level) for f in lint(Suite("kiln", [corpus]), supports).findings if f.check != "size"]


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        (("When does the kiln go?", "2031-05-09", ("a",)), []),
        (("How many doors?", "two", ()), [("key", "warning")]),
        (("What are the bowls, in number?", "7", ()), []),
        (("Who fired it?", "Bo Lind", ("b",)), []),
        (("Does it go to Tartu or Riga?", "Tartu", ("a",)), []),
        (("Where does it go?", "Tartu", ("z",)), [("source", "error")]),
        (("Which glaze?", "celadon", ("c",), "early"), [("source", "error")]),
        (("Where to?", "Tartu", ("a",), None, (Quote(source_id="a", text="stays in Tartu"),)), [("source", "error")]),
        (("Where does it go?", "Riga", ("a",)), [("key", "error")]),
        (("Where does it go?", "Riga", ()), [("key", "error")]),
        (("When does the kiln go?", "10 May 2031", ("a",)), [("key", "error")]),
        (("When was it fired?", "12 March 2031", ("b",)), [("key", "warning")]),
        (("Where does the Tartu kiln go?", "Tartu", ("a",)), [("giveaway", "error")]),
    ],
)
def test_each_fault_is_found_and_a_sound_question_passes(case, expected):
    assert found(*case) == expected


def test_the_starter_suite_passes_with_warnings_about_its_size(capsys):
    assert command("starter") == 0
    assert "warning: as_of: too small" in capsys.readouterr().out


def test_a_duplicate_id_does_not_hide_the_other_faults(tmp_path, capsys):
    (tmp_path / "kiln.md").write_text("The kiln goes to Tartu.")
    (tmp_path / "questions.csv").write_text("id,question,answer,sources\n1,Where?,Tartu,gone\n1,Whither?,Tartu,\n")
    assert command(str(tmp_path)) == 1
    output = capsys.readouterr().out
    assert "line 3: duplicate id '1', first used on line 2" in output
    assert "'gone' does not exist" in output
