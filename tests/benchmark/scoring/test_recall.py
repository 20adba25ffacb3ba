import textwrap
from datetime import UTC, datetime

import pytest

from benchmark.api import Answer, Context, Document, Message, Person
from benchmark.results import Recalled
from benchmark.scoring.blame import blame, held
from benchmark.scoring.evidence import Citations, score_citations
from benchmark.scoring.recall import score_recall
from benchmark.suite.key import Key, Quote
from benchmark.suite.suite import Case, Corpus, Part


def note(id, day, text, author="Ines Varga"):
    time = datetime(2031, 1, day, 9, tzinfo=UTC)
    return Document(id, time, "email", (Message(Person(author), time, text),), title="Garden news")


QUOTE = "the seed budget rises to $15,000 from next week"
OLD = note("old", 3, "After a long debate we agreed that the seed budget is $12,500 for this year.")
NEW = note("new", 10, f"Good morning all. The board met, and {QUOTE}. Please plan your orders with that in mind.")
ROOF = note("roof", 12, "Repairing the roof of the potting shed will cost us $15,000 in the worst case.", "Milo Brandt")
AGAIN = note("again", 14, "Reminder for your orders: we have a seed budget of 15k dollars to spend.", "Milo Brandt")
FORWARD = note("forward", 20, f"See below.\n> {NEW.messages[0].text}")
CORPUS = Corpus("garden", (Part("a", (OLD,)), Part("b", (NEW, ROOF, AGAIN, FORWARD))), ())
PLAIN = Key(mode="string_any", accept=("$15,000",), stale=("$12,500",), gold_source_ids=("new",))
QUOTED = PLAIN.model_copy(update={"quotes": (Quote(source_id="new", text=QUOTE),)})
BOTH = pytest.mark.parametrize("key", [PLAIN, QUOTED], ids=["plain", "quoted"])


def case(key, question="What is the seed budget?", **fields):
    return Case(id="q", question=question, key=key, **fields)


def showing(*documents):
    return Context("\n\n".join(document.text for document in documents), tuple(d.id for d in documents))


def recalled(key, context):
    return score_recall(case(key), context, CORPUS)


@BOTH
@pytest.mark.parametrize(
    "context",
    [
        showing(OLD, NEW),
        Context(NEW.text),
        showing(FORWARD),
        Context("### new\n" + "\n> ".join(textwrap.wrap(NEW.messages[0].text.upper(), 18)), ("new",)),
        Context("[new #1] The board met, and the seed budget\n[new #2] rises to $15,000 from next week.", ("new",)),
    ],
    ids=["whole", "no ids", "forwarded", "rewrapped", "cut"],
)
def test_the_source_counts_however_it_is_laid_out(key, context):
    assert recalled(key, context) == Recalled(answer=True, evidence=True, stale_only=False)


@BOTH
def test_ids_alone_prove_nothing(key):
    assert recalled(key, Context(ROOF.text, ("new", "roof"))) == Recalled(
        answer=False, evidence=False, stale_only=False
    )
    assert recalled(key, Context("", ("new",))) == Recalled(answer=False, evidence=False, stale_only=False)


@BOTH
def test_another_passage_of_the_gold_source_is_not_enough(key):
    context = Context("2031-01-10 Ines Varga: Please plan your orders with that in mind.", ("new",))
    assert recalled(key, context).answer is False


@BOTH
def test_a_stale_value_without_the_current_one_is_reported(key):
    assert recalled(key, showing(OLD, ROOF)) == Recalled(answer=False, evidence=False, stale_only=True)


def test_any_passage_on_the_subject_counts_unless_the_key_quotes_one():
    assert recalled(PLAIN, showing(AGAIN)) == Recalled(answer=True, evidence=False, stale_only=False)
    assert recalled(QUOTED, showing(AGAIN)).answer is False


@BOTH
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Seed budget\n- 3 Jan 2031: $12.5k\n- 10 Jan 2031: raised to $15k", True),
        ("Seed spending was lifted to 15,000 USD (January 10).", True),
        ("# Seed budget\n- 10 Jan 2031: $12.5k\n- 3 Jan 2031: $15k", False),
        ("Seed spending was lifted to 15,000 USD.", False),
    ],
)
def test_a_paraphrase_counts_only_with_its_date(key, text, expected):
    for sources in ((), ("new",), ("pages/budget.md",)):
        result = recalled(key, Context(text, sources))
        assert (result.answer, result.evidence) == (expected, None)


def test_the_author_of_a_passage_can_be_the_answer():
    key = Key(mode="string_any", accept=("Milo",), gold_source_ids=("roof",))
    asked = case(key, "Who gave the cost of repairing the roof?")
    assert score_recall(asked, showing(ROOF), CORPUS).answer
    assert not score_recall(asked, showing(AGAIN), CORPUS).answer


def test_nothing_is_measured_for_abstention_or_a_value_that_no_source_spells_out():
    assert recalled(Key(mode="abstain"), showing(NEW)) == Recalled(answer=None, evidence=None, stale_only=None)
    inferred = Key(mode="llm", reference="It grew by a fifth", gold_source_ids=("old", "new"))
    assert recalled(inferred, showing(OLD, NEW)) == Recalled(answer=None, evidence=True, stale_only=None)
    assert recalled(inferred, showing(NEW)).evidence is False


@pytest.mark.parametrize(
    ("answer", "in_memory", "stage"),
    [
        (Answer("$9", context=showing(NEW)), True, "misread"),
        (Answer("$9", context=showing(OLD)), True, "not_retrieved"),
        (Answer("$9", context=showing(OLD)), None, "not_retrieved"),
        (Answer("$9", context=showing(OLD)), False, "lost_in_memory"),
        (Answer("$9"), None, "unknown"),
    ],
)
def test_blame_names_the_first_stage_that_lacked_the_answer(answer, in_memory, stage):
    assert blame(case(QUOTED), answer, CORPUS, in_memory) == stage


def test_a_source_that_was_not_yet_ingested_or_does_not_exist_is_not_the_systems_fault():
    answer = Answer("$9", context=showing(OLD))
    assert blame(case(QUOTED, checkpoint="a"), answer, CORPUS, False) == "not_in_evidence"
    assert blame(case(Key(mode="string_any", accept=("$77",))), answer, CORPUS, None) == "not_in_evidence"


def test_a_memory_holds_the_answer_in_any_words_but_not_when_distorted():
    assert held(case(QUOTED), {"new": [NEW.text]}, CORPUS) is True
    assert held(case(QUOTED), {"new": ["Budget: 15k dollars"]}, CORPUS) is True
    assert held(case(QUOTED), {"new": ["Budget: 51k dollars"]}, CORPUS) is False
    assert held(case(QUOTED), {"old": [OLD.text]}, CORPUS) is False
    assert held(case(QUOTED), {"pages/budget.md": ["Budget: 15k dollars"]}, CORPUS) is None


def test_citations_are_compared_with_the_corpus_and_the_gold_sources():
    assert score_citations(case(PLAIN), ["new", "new", "old"], CORPUS) == Citations(True, 1.0, 0.5)
    assert score_citations(case(PLAIN), ["pages/budget.md"], CORPUS) == Citations(False, 0.0, 0.0)
    assert score_citations(case(PLAIN), [], CORPUS) == Citations(False, 0.0, None)
    assert score_citations(case(Key(mode="abstain")), ["old"], CORPUS) == Citations(True, None, None)
