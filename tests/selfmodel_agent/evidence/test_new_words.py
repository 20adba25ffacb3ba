import pytest
from hypothesis import given
from hypothesis import strategies as st

from selfmodel_agent.evidence.new_words import split_mail
from tests.office import NOOR

NEWS = "The kiln is free on Friday."


@pytest.mark.parametrize(
    "rest",
    [
        "\n\nOn Mon, 3 Mar 2031, Ivo Brandt <ivo@orchard.example> wrote:\n> Is it free?\n>> Who knows",
        "\n\nOn Mon, 3 Mar 2031 at 09:00, Ivo Brandt <ivo@orchard.example>\nwrote:\n\n> Is it free?",
        "\n\nOn Monday Ivo wrote:\nIs it free?",
        "\r\n\r\n-----Original Message-----\r\nFrom: Ivo\r\nIs it free?",
        "\n\n________\nFrom: Ivo Brandt\nSent: Monday\nTo: Noor\n\nIs it free?",
    ],
)
def test_quoted_history_is_set_apart_and_kept(rest):
    parts = split_mail(NEWS + rest)
    assert parts.words == NEWS
    assert "Is it free?" in parts.quoted


@pytest.mark.parametrize(
    "rest",
    [
        "\n\n-- \nNoor Haddad\nOrchard Pottery",
        "\n\nBest regards,\nNoor Haddad\nHead of Glazing | Orchard\n+44 20 7946 0000",
        "\n\nNoor Haddad\nHead of Glazing, Orchard Pottery",
        "\nSent from my phone",
        "\n\n---\nYou are receiving this because you follow the kiln.\nUnsubscribe here.",
    ],
)
def test_signatures_and_footers_are_not_new_words(rest):
    assert split_mail(NEWS + rest, NOOR.name).words == NEWS


@pytest.mark.parametrize(
    "text",
    [
        f"{NEWS}\n\nThanks,\nNoor\n\nPS the door code is 4410",
        "On the rota:\n\nNoor Haddad\nIvo Brandt",
        "Do not reply to the landlord yet.\nUnsubscribe links are broken.\nView it on the big screen.",
        "The plan\n--\nBudget: 500\nFiring on 2031-05-04",
        "Here it is.\nThanks!\nhttps://orchard.example/rota",
        f"Hello\n\nThanks!\n{NEWS}",
        f"Firing report\n>90% survived\n{NEWS}",
        f"See below.\n\nBegin forwarded message:\nFrom: Ivo\nDate: Monday\n\n{NEWS}",
        f"From: the yard\nDate: 7 March\n{NEWS}",
    ],
)
def test_what_only_looks_like_furniture_is_kept(text):
    assert split_mail(text, NOOR.name).words == text


def test_answers_between_quotes_are_new_words():
    assert split_mail("> When?\nFriday.\n> Where?\nThe yard.").words == "Friday.\nThe yard."


@given(
    st.lists(st.sampled_from(["", "--", "> a", "Best,", "Noor", NEWS, "On Monday Ivo wrote:", "From: a"]) | st.text())
)
def test_new_words_are_always_the_message_s_own_lines(lines):
    text = "\n".join(lines)
    assert all(line in text for line in split_mail(text).words.splitlines())
