from hypothesis import given
from hypothesis import strategies as st

from benchmark.search.passages import split_document, split_text
from benchmark.search.sentences import sentences
from tests.office import mail

prose = st.text("ab .?\n", max_size=300)


@given(prose, st.integers(1, 60))
def test_splitting_keeps_every_character_in_order_within_the_size(text, size):
    pieces = list(split_text(text, size))
    assert all(0 < len(piece) <= size and piece in text for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())


def test_a_cut_falls_between_sentences_rather_than_inside_one():
    assert list(split_text("The pears are in. The plums come later.", 30)) == [
        "The pears are in.",
        "The plums come later.",
    ]


def test_a_mail_with_only_a_subject_can_still_be_found():
    (passage,) = split_document(mail("m", "", subject="Frost warning"))
    assert "Frost warning" in passage.searchable


@given(prose)
def test_sentences_lose_nothing(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_initials_and_decimals_do_not_end_a_sentence():
    assert sentences("Ask Ivo B. about 2.5 tonnes. Then\nrest.\n- one\n- two") == [
        "Ask Ivo B. about 2.5 tonnes.",
        "Then\nrest.",
        "- one",
        "- two",
    ]
