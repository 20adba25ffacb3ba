from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from selfmodel_agent.knowledge.claims.claim import Claim
from selfmodel_agent.knowledge.timeline import Timeline
from tests.office import START


def day(number):
    return (START + timedelta(days=number)).date()


def claim(value, said, holds=None, status="stated"):
    sent = START + timedelta(days=said)
    return Claim(
        said, f"m{said}", "Noor", value, sent, day(said if holds is None else holds), status, "Kiln", "x", value
    )


def values(claims, *days):
    timeline = Timeline.of(claims)
    return [found.value if (found := timeline.at(day(number))) else None for number in days]


def test_a_new_value_supersedes_the_old_and_erases_nothing():
    old, new = claim("red", 1), claim("blue", 5)
    assert values([new, old], 0, 1, 4, 5) == [None, "red", "red", "blue"]
    assert Timeline.of([old, new]).standings(day(9)) == [(old, "superseded"), (new, "current")]


def test_a_value_holds_from_its_own_day_whenever_it_was_said():
    assert values([claim("red", 1), claim("blue", 2, holds=8)], 7, 8) == ["red", "blue"]
    assert values([claim("red", 1), claim("blue", 9, holds=4)], 3, 4) == ["red", "blue"]


def test_a_backdated_correction_overrules_what_was_said_in_between():
    assert values([claim("red", 5), claim("blue", 9, holds=2)], 3, 6, 10) == ["blue", "blue", "blue"]


def test_an_announced_change_still_comes_after_a_backdated_one():
    assert values([claim("green", 1, holds=20), claim("blue", 9, holds=2)], 10, 20) == ["blue", "green"]


def test_a_proposal_changes_nothing_and_nor_does_withdrawing_it():
    claims = [claim("red", 1), claim("blue", 2, status="proposed"), claim("blue", 3, status="withdrawn")]
    assert values(claims, 2, 3) == ["red", "red"]


def test_calling_off_a_plan_leaves_what_was_so_before():
    claims = [claim("red", 1), claim("blue", 2, status="planned"), claim("blue", 3, status="withdrawn")]
    assert values(claims, 2, 3) == ["blue", "red"]


def test_a_change_called_off_before_its_day_never_takes_effect():
    assert values([claim("red", 1), claim("blue", 2, holds=9), claim("blue", 3, status="withdrawn")], 10) == ["red"]


def test_a_withdrawn_value_can_be_stated_again():
    assert values([claim("red", 1), claim("red", 2, status="withdrawn"), claim("red", 3)], 2, 3) == [None, "red"]


def test_a_plan_does_not_become_a_fact_by_the_passing_of_time():
    plan = claim("7 March", 1, status="planned")
    assert Timeline.of([plan]).standings(day(60)) == [(plan, "current plan")]


def test_only_the_last_spell_of_a_value_that_returns_is_current():
    timeline = Timeline.of([claim("red", 1), claim("blue", 2), claim("red", 3), claim("red", 4)])
    assert [standing for _, standing in timeline.standings(day(9))] == ["superseded", "superseded", "current"]


def test_two_spellings_of_one_day_are_no_change():
    assert len(Timeline.of([claim("7 March", 0), claim("Friday", 1), claim("Friday", 8)]).changes()) == 2


@given(st.data())
def test_the_order_of_arrival_does_not_matter(data):
    days, statuses = st.integers(0, 9), st.sampled_from(["stated", "planned", "proposed", "withdrawn"])
    claims = data.draw(
        st.lists(st.builds(claim, st.sampled_from(["red", "blue"]), days, days, statuses), unique_by=lambda c: c.seq)
    )
    assert values(claims, *range(10)) == values(data.draw(st.permutations(claims)), *range(10))
