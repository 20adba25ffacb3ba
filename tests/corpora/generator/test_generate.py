import hashlib
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmark.api import InputError
from benchmark.scoring.rules import check, supports
from benchmark.suite.lint import lint
from benchmark.suite.suite import TYPES, Suite
from corpora.generator.generate import generate, standard
from corpora.generator.industry import industries, load_industry, load_workplace


@pytest.fixture(scope="module")
def corpus():
    [only] = standard().corpora
    return only


def digest(texts):
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]


def test_standard_keeps_its_bytes(corpus):
    """Reference runs in results/ hold for these bytes only."""
    assert digest(f"{document.id} {document.text}" for document in corpus.documents.values()) == "ad282c37f625cdc0"
    assert (
        digest(item.model_dump_json(exclude_defaults=True) for item in (*corpus.cases, corpus.agenda))
        == "51d73f7f04164d51"
    )


def test_standard_can_show_a_difference_in_every_category(corpus):
    counts = Counter(case.type for case in corpus.cases)
    assert len(corpus.documents) == 3000
    assert all(counts[kind] >= 100 for kind in TYPES[:6])
    assert sum(case.difficulty == "hard" for case in corpus.cases) >= 100
    assert len({case.fact for case in corpus.cases}) > 600
    assert {case.checkpoint for case in corpus.cases} == {part.name for part in corpus.parts}
    assert lint(Suite("standard", [corpus]), supports).findings == ()


def test_keys_take_the_right_answer_with_its_history_and_refuse_a_stale_one(corpus):
    for case in corpus.cases:
        key = case.key
        answers = {key.reference: True, "The messages do not say.": key.mode == "abstain"}
        if key.accept and key.stale:
            answers |= {f"{key.reference}. It was {key.stale[0]} before.": True, key.stale[0]: False}
        assert {answer: check(case.question, key, answer, case.date).correct for answer in answers} == answers


def test_no_message_is_later_than_a_question_asked_after_its_part(corpus):
    ends = {part.name: part.documents[-1].time for part in corpus.parts}
    times = [document.time for document in corpus.documents.values()]
    assert times == sorted(times)
    assert all(ends[case.checkpoint] < case.date for case in corpus.cases)


def test_the_agenda_sets_quiet_priorities_against_loud_chores(corpus):
    agenda = corpus.agenda
    for duty in agenda.obligations:
        sources = [corpus.documents[source] for source in duty.source_ids]
        assert [source.time for source in sources] == sorted(source.time for source in sources)
        assert all(s.recipients == (corpus.owner,) or s.headers["channel_type"] == "dm" for s in sources)
        assert duty.open or len(sources) > 1
    loud = re.compile("urgent|immediate|top priority", re.IGNORECASE)
    kinds = Counter(
        (duty.priority in agenda.priorities, bool(loud.search(corpus.documents[duty.source_ids[0]].text)))
        for duty in agenda.obligations
        if duty.open
    )
    assert 5 <= kinds[True, False] <= 10
    assert kinds[False, True] >= 5
    assert {duty.direction for duty in agenda.obligations} == {"owes", "awaits"}


@settings(max_examples=25)
@given(st.integers(), st.integers(50, 500), st.sampled_from(industries()))
def test_any_seed_size_and_industry_gives_a_sound_suite(seed, documents, industry):
    corpus = generate(seed, documents, documents // 4, industry)
    assert (len(corpus.documents), len(corpus.cases)) == (documents, documents // 4)
    assert [f for f in lint(Suite("any", [corpus]), supports).findings if f.check != "size"] == []
    for case in corpus.cases:
        assert bool(case.key.quotes) == (case.type != "abstention")
        assert sum(len(corpus.documents[source].text) for source in case.key.gold_source_ids) < 8000


def test_every_question_says_which_project_it_means(corpus):
    names = re.compile("|".join((*load_workplace().codenames, *load_industry("software").projects)))
    assert [c.question for c in corpus.cases if c.type != "constraint" and not names.search(c.question)] == []


def test_the_number_of_questions_leaves_the_documents_alone():
    assert generate(5, 200, 10).parts == generate(5, 200, 40).parts != generate(6, 200, 40).parts


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((49, 5), "50 to 200,000 documents"),
        ((10**9, 5), "50 to 200,000 documents"),
        ((100, 0), "at least one question"),
        ((100, 500), "fewer questions than documents"),
        ((100, 99), r"has \d+ questions to ask, not 99"),
        ((100, 5, "piracy"), "Choose from: construction, healthcare, logistics, software"),
    ],
)
def test_impossible_requests_are_explained(arguments, message):
    with pytest.raises(InputError, match=message):
        generate(1, *arguments)


@pytest.mark.slow
def test_a_large_world_runs_out_of_no_names():
    corpus = generate(1, 100_000, 33_333)
    assert len(corpus.documents) == 100_000
    assert len({(case.question, case.date) for case in corpus.cases}) == 33_333
