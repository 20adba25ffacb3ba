from benchmark.api import Obligation
from benchmark.scoring.agenda import Share, is_kept, match, score_agenda
from benchmark.suite.key import AgendaKey, ObligationKey
from tests.office import mail

DOCUMENTS = {id: mail(id, "Text") for id in "abcd"}
KEY = AgendaKey(
    priorities=("Kiln",),
    obligations=(
        ObligationKey(title="Fire the kiln", source_ids=("a",), priority="Kiln"),
        ObligationKey(title="Attest expenses", source_ids=("b",)),
        ObligationKey(title="Order kiln bricks", source_ids=("c",), priority="Kiln", open=False),
    ),
)


def listed(tier, sources, id="1"):
    return Obligation(id, "Task", tier, tuple(sources))


def scores(*obligations):
    return score_agenda(match(obligations, KEY, DOCUMENTS), KEY)


def test_only_what_is_open_and_serves_a_priority_deserves_the_high_tier():
    assert scores(*(listed("high", source) for source in "abcd")) == {
        "found": Share(2, 2),
        "list_precision": Share(2, 4),
        "high_precision": Share(1, 4),
        "high_recall": Share(1, 1),
    }


def test_a_duplicate_or_an_entry_that_cites_everything_earns_nothing_more():
    assert scores(listed("high", "a"), listed("high", "a"))["high_precision"] == Share(1, 2)
    assert scores(listed("high", "abd"))["found"] == Share(1, 2)


def test_an_empty_list_has_no_precision_rather_than_a_perfect_one():
    assert (scores()["found"], str(scores()["high_precision"])) == (Share(0, 2), "– (0/0)")


def test_a_correction_is_lost_if_the_entry_moves_vanishes_or_returns_under_another_id():
    corrected, reminder = listed("high", "a"), DOCUMENTS["d"]
    assert is_kept(corrected, "low", [listed("low", "ad")], reminder)
    assert is_kept(corrected, "ignored", [], reminder)
    assert not is_kept(corrected, "low", [corrected], reminder)
    assert not is_kept(corrected, "low", [], reminder)
    assert not is_kept(corrected, "ignored", [listed("high", "d", id="2")], reminder)
