import pytest

from benchmark.api import InputError
from selfmodel_agent.execution.chief import Chief
from selfmodel_agent.judgment.preference import Preference
from tests.chiefs import TODAY, enter, item
from tests.memories import edit


@pytest.fixture
def chief(tmp_path):
    with Chief(tmp_path) as opened:
        enter(opened.ledger, *(item(number) for number in range(1, 9)))
        yield opened


def learn(chief, decision, *numbers):
    for number in numbers:
        chief.correct(number, decision, TODAY)
    return list(map(str, chief.preferences.learn(chief.ledger)))


def test_three_like_corrections_make_a_line_that_names_them_and_informs_ranking(chief):
    assert learn(chief, "ignored", 1, 2) == []
    assert learn(chief, "low", 3) == ["Lower from noor@orchard.example"]
    assert chief.preferences.lines() == ["- Lower from noor@orchard.example (corrections 1, 2, 3)"]
    assert {one.tier for one in chief.today(TODAY)} == {"low"}
    assert len(chief.ledger.items()) == 8


def test_changing_one_s_mind_about_one_obligation_is_no_pattern(chief):
    for decision in ("low", "ignored", "restored", "unpinned") * 3:
        assert learn(chief, decision, 1) == []


def test_corrections_that_were_undone_or_disagree_teach_nothing(chief):
    learn(chief, "ignored", 1, 2)
    learn(chief, "restored", 1, 2)
    assert learn(chief, "high", 3, 4) == learn(chief, "low", 5, 6, 7) == []


def test_a_deleted_line_returns_only_on_three_new_corrections(chief):
    learn(chief, "ignored", 1, 2, 3)
    edit(chief.preferences.path, "Lower")
    learn(chief, "restored", 1, 2, 3)
    assert learn(chief, "ignored", 1, 2, 3, 4, 5) == []
    assert learn(chief, "ignored", 6) == ["Lower from noor@orchard.example"]


def test_an_edited_line_counts_and_stays(chief):
    learn(chief, "ignored", 1, 2, 3)
    edit(chief.preferences.path, "Lower", "Raise")
    assert learn(chief, "ignored", 4, 5, 6) == []
    assert all("Raise from" in one.reason for one in chief.today(TODAY))


def test_a_channel_or_a_word_can_be_what_they_share(tmp_path):
    with Chief(tmp_path) as chief:
        polls = [item(n, address=f"{n}@x.example", title=f"Answer survey {n}") for n in (1, 2, 3)]
        enter(chief.ledger, *polls, *(item(n, address=f"{n}@x.example", channel="yard") for n in (4, 5, 6)))
        assert learn(chief, "high", 4, 5, 6) == ["Raise in #yard"]
        assert learn(chief, "ignored", 1, 2, 3) == ["Lower about survey"]


def test_one_person_s_mail_and_chat_count_together(tmp_path):
    with Chief(tmp_path) as chief:
        addresses = ("uma@orchard.example", "U9", "U9")
        enter(chief.ledger, *(item(n, party="Uma Reyes", address=a) for n, a in enumerate(addresses, 1)))
        assert learn(chief, "ignored", 1, 2, 3) == ["Lower from Uma Reyes"]


def test_a_chat_name_cannot_pass_for_a_domain(tmp_path):
    with Chief(tmp_path) as chief:
        enter(chief.ledger, *(item(n, party="orchard.example", address="U9") for n in (1, 2, 3)), item(4))
        assert learn(chief, "ignored", 1, 2, 3) == ["Lower from u9"]
        assert [one.tier for one in chief.today(TODAY)] == ["medium"]


def test_the_file_holds_twenty_lines_and_evidence_waits_for_room(chief):
    chief.preferences.path.write_text("".join(f"Lower in #c{n}\n" for n in range(20)))
    assert learn(chief, "ignored", 1, 2, 3) == []
    edit(chief.preferences.path, "#c7")
    assert len(learn(chief, "ignored")) == 1
    edit(chief.preferences.path, "#c8", "#c8\nLower in #c7")
    with pytest.raises(InputError, match="has 21 preferences"):
        chief.today()


@pytest.mark.parametrize(
    "typed",
    [
        "Lower about expenses",
        "\ufeff* LOWER  About: “expenses”.\r\n\r\n",
        "# Mine\n\n1. lower about expenses",
        "- Lower\xa0 about expenses (corrections\xa0 8,\xa0 9 and 10).",
    ],
)
def test_a_line_is_read_as_people_type_it(chief, typed):
    chief.preferences.path.write_text(typed)
    assert chief.preferences.all() == [Preference(False, "about", "expenses")]


def test_a_line_that_is_no_preference_is_named(chief):
    chief.preferences.path.write_text("Lower in #yard\nFewer polls please\n")
    with pytest.raises(InputError, match=r"preferences\.md, line 2"):
        chief.today()
