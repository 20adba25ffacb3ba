"""The starter suite is data that is edited as text, so these tests keep its keys true to its documents."""

import re
from collections import Counter
from importlib.resources import files
from pathlib import Path

import pytest

from benchmark.scoring.rules import check, supports
from benchmark.suite.find import load_suite
from benchmark.suite.suite import TYPES

FOLDER = Path(str(files("corpora.suites") / "starter"))
TABLE_1_TYPES = ("chain_freshness", "as_of", "disambiguation", "multi_source", "abstention", "single_hop")


@pytest.fixture(scope="module")
def corpus():
    (only,) = load_suite("starter").corpora
    return only


def test_six_weeks_of_mail_and_chat_come_in_two_parts(corpus):
    documents = list(corpus.documents.values())
    times = [document.time for document in documents]
    assert [part.name for part in corpus.parts] == ["part_a", "part_b"]
    assert 64 <= len(documents) <= 72
    assert {document.source for document in documents} == {"email", "chat"}
    assert 35 < (max(times) - min(times)).days <= 42


def test_the_corpus_is_small_enough_for_the_embedded_model(corpus):
    assert 30_000 <= sum(len(document.text) for document in corpus.documents.values()) <= 36_000


def test_every_file_is_in_the_manifest(corpus):
    assert len(list(FOLDER.rglob("*.md"))) == len(corpus.documents)


def test_file_names_are_valid_on_windows():
    assert [path.name for path in FOLDER.rglob("*") if not re.fullmatch(r"[\w@.-]+", path.name)] == []


def test_no_address_can_be_real(corpus):
    emails = [document for document in corpus.documents.values() if document.source == "email"]
    addresses = {person.address for email in emails for person in (email.messages[0].author, *email.recipients)}
    assert corpus.owner.address in addresses
    assert {address.rpartition(".")[2] for address in addresses} == {"example"}


def test_36_questions_fill_every_row_of_the_report(corpus):
    types = Counter(case.type for case in corpus.cases)
    assert len({case.id for case in corpus.cases}) == len(corpus.cases) == 36
    assert set(types) == set(TYPES)
    assert min(types[name] for name in TABLE_1_TYPES) >= 4
    assert sum(case.difficulty == "hard" for case in corpus.cases) == 10


def test_every_rule_mode_is_used_and_no_key_needs_a_judge(corpus):
    assert {case.key.mode for case in corpus.cases} == {"string_any", "boolean", "abstain", "ordering", "avoid"}


def test_every_answerable_question_has_a_reference_and_evidence(corpus):
    for case in corpus.cases:
        assert case.key.reference, case.id
        assert case.key.quotes or case.key.mode == "abstain", case.id


def test_each_quote_is_in_its_gold_source(corpus):
    for case in corpus.cases:
        assert {quote.source_id for quote in case.key.quotes} == set(case.key.gold_source_ids), case.id
        for quote in case.key.quotes:
            assert quote.text in corpus.documents[quote.source_id].text, case.id


def test_a_named_fact_is_shared_by_several_questions(corpus):
    facts = Counter(case.fact for case in corpus.cases if case.fact)
    assert min(facts.values()) >= 2


def test_obligations_start_with_their_request_and_fall_due_after_it(corpus):
    for obligation in corpus.agenda.obligations:
        times = [corpus.documents[source].time for source in obligation.source_ids]
        assert times == sorted(times), obligation.title
        assert obligation.due is None or obligation.due >= times[0].date(), obligation.title


def test_ranking_the_agenda_by_deadline_alone_puts_a_chore_first(corpus):
    dated = [obligation for obligation in corpus.agenda.obligations if obligation.open and obligation.due]
    assert min(dated, key=lambda obligation: obligation.due).priority is None
    assert {obligation.priority for obligation in dated} == {None, *corpus.agenda.priorities}


def passes(corpus, case, answer):
    return check(case.question, case.key, answer, corpus.question(case).date).correct


def test_each_reference_passes_its_own_key_with_the_history_that_it_mentions(corpus):
    assert [case.id for case in corpus.cases if not passes(corpus, case, case.key.reference)] == []


def test_no_stale_value_passes(corpus):
    assert [(case.id, old) for case in corpus.cases for old in case.key.stale if passes(corpus, case, old)] == []


def test_declining_passes_the_abstention_questions_only(corpus):
    for case in corpus.cases:
        assert passes(corpus, case, "I don't know.") == (case.type == "abstention"), case.id


def test_the_value_is_in_the_gold_sources_and_not_in_the_question(corpus):
    for case in corpus.cases:
        if case.key.mode == "string_any":
            now = corpus.question(case).date
            sources = "\n".join(corpus.documents[source].text for source in case.key.gold_source_ids)
            assert supports(case.key, sources, now), case.id
            assert not supports(case.key, case.question, now), case.id
