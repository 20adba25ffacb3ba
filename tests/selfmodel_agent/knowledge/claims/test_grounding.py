from datetime import date

import pytest

from selfmodel_agent.evidence.store import Evidence
from selfmodel_agent.knowledge.claims.grounding import Proposal, ground, locate
from selfmodel_agent.knowledge.claims.remarks import remarks
from tests.office import mail

TEXT = (
    "The Kiln budget goes from €1,500 to **€2,500**,\nstarting next Monday. I'll run the rota.\n\n"
    "> The Kiln budget is €900."
)


@pytest.fixture(scope="module")
def entry(tmp_path_factory):
    evidence = Evidence(tmp_path_factory.mktemp("evidence") / "evidence.db")
    evidence.add([mail("m", TEXT)])
    return next(evidence.since())


def offer(entry, **changes):
    fields = {"quote": "the kiln budget goes from €1,500 to €2,500", "subject": "Kiln", "attribute": "budget"}
    fields |= {"message": 1, "value": "€2,500", "status": "stated", "since": ""}
    return ground(Proposal(**fields | changes), entry, entry.words)


def test_a_claim_takes_the_message_s_own_spelling(entry):
    assert offer(entry).quote == "The Kiln budget goes from €1,500 to **€2,500"


@pytest.mark.parametrize(
    "change",
    [
        {"quote": "The Kiln budget was cut to €2,500"},
        {"quote": "The Kiln budget is €900", "value": "€900"},
        {"quote": "", "value": ""},
        {"value": "€3,000"},
        {"value": "500"},
        {"value": "2"},
        {"value": "$2,500"},
        {"value": "€1,500"},
        {"subject": "Glaze shed"},
        {"attribute": ""},
    ],
)
def test_what_the_message_does_not_bear_out_is_dropped(entry, change):
    assert offer(entry, **change) is None


def test_the_author_can_be_the_value_of_their_own_promise(entry):
    assert offer(entry, quote="I'll run the rota", value="Noor").value == "Noor Haddad"
    assert offer(entry, quote="I'll run the rota", value="Ivo") is None


def test_code_works_out_the_day_from_words_that_are_in_the_message(entry):
    assert offer(entry, since="starting next Monday").holds == date(2031, 3, 10)
    assert offer(entry, since="from 1 June").holds == entry.time.date()


def test_a_value_is_found_in_a_script_without_spaces():
    assert locate("金曜日", "窯は金曜日に空いています") == "金曜日"


def test_code_alone_picks_the_sentence_with_the_news(entry):
    (remark,) = remarks(entry)
    assert remark.quote == "The Kiln budget goes from €1,500 to **€2,500**, starting next Monday."
    assert remark.holds == date(2031, 3, 10)
