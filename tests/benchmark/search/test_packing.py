from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from benchmark.search.packing import pack
from benchmark.search.passages import Passage
from tests.office import START


def passage(source, message=0, piece=0, text="words"):
    return Passage(f"d{source}", "title" * (source % 2), "Noor", START + timedelta(source), text, (message, piece))


small = st.integers(0, 3)


@given(st.lists(st.builds(passage, small, small, small, st.text("ab ", max_size=40))), st.integers(0, 400))
def test_a_context_never_passes_its_budget_and_lists_what_it_shows(passages, budget):
    context = pack(passages, budget)
    assert len(context.text) <= budget
    assert set(context.source_ids) == {f"d{n}" for n in range(4) if f"[d{n}]" in context.text}


def test_the_best_passages_are_kept_and_shown_oldest_first():
    context = pack([passage(2, text="best"), passage(0, text="good"), passage(4, text="poor")], 70)
    assert context.source_ids == ("d2", "d0")
    assert context.text == "[d0]\n2031-03-03 Noor: good\n\n[d2]\n2031-03-05 Noor: best"


def test_a_gap_within_a_message_is_marked():
    pieces = [passage(0, piece=n, text=text) for n, text in ((3, "four"), (0, "one"), (1, "two"))]
    assert pack(pieces, 100).text.endswith("one two … four")
