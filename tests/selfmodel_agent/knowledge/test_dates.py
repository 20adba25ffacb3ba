from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from selfmodel_agent.knowledge.dates import find_dates, resolve_date
from selfmodel_agent.knowledge.validity import holds_from

WEDNESDAY = datetime(2031, 3, 12, 15, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("on 2031-04-02.", "2031-04-02"),
        ("Wednesday, April 2nd, 2031", "2031-04-02"),
        ("the 2nd of april", "2031-04-02"),
        ("2 Apr 10:30", "2031-04-02"),
        ("by 4/12", "2031-04-12"),
        ("25/4/2031", "2031-04-25"),
        ("Dec 20", "2030-12-20"),
        ("tomorrow", "2031-03-13"),
        ("the day before yesterday", "2031-03-10"),
        ("due Friday", "2031-03-14"),
        ("it shipped on Friday", "2031-03-07"),
        ("last Wednesday", "2031-03-05"),
        ("next Monday", "2031-03-17"),
        ("Friday next week", "2031-03-21"),
        ("Friday of the coming week", "2031-03-21"),
        ("two weeks ago", "2031-02-26"),
        ("in 3 days", "2031-03-15"),
        ("by the end of the month", "2031-03-31"),
        ("end of next week", "2031-03-21"),
        ("by the 3rd.", "2031-04-03"),
        ("since the 3rd.", "2031-03-03"),
        ("in May", "2031-05-01"),
    ],
)
def test_a_date_is_read_from_the_day_it_was_written(text, expected):
    assert resolve_date(text, WEDNESDAY) == date.fromisoformat(expected)


@pytest.mark.parametrize(
    "text", ["we may go", "June 45", "the 3rd floor", "she sat in the sun", "about 1/2 of it", "costs 2031 euros"]
)
def test_what_only_looks_like_a_date_is_left_alone(text):
    assert find_dates(text, WEDNESDAY) == []


def test_a_period_covers_all_its_days():
    (span,) = find_dates("we pruned last month", WEDNESDAY)
    assert (span.first, span.last) == (date(2031, 2, 1), date(2031, 2, 28))


@given(st.dates(date(1990, 1, 1), date(2090, 1, 1)), st.sampled_from(["%Y-%m-%d", "%B %d, %Y", "%a %d %b %Y"]))
def test_a_full_date_is_read_back_exactly(day, spelling):
    assert resolve_date(f"due {day:{spelling}}, I hope", WEDNESDAY) == day


@given(st.lists(st.sampled_from("the 31st Feb 29 in 999 years ago next end of Friday week 0 / - 2031".split())))  # noqa: SIM905
def test_spans_never_overlap_or_run_backwards(parts):
    spans = find_dates(" ".join(parts), WEDNESDAY)
    assert all(span.first <= span.last for span in spans)
    assert all(one.end <= other.start for one, other in zip(spans, spans[1:], strict=False))  # noqa: RUF007


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The rent is 900, effective 1 April.", "2031-04-01"),
        ("Ivo has had the keys since last Monday.", "2031-03-10"),
        ("The fair is on 9 May.", "2031-03-12"),
        ("The fair moved from 3 May to 9 May.", "2031-03-12"),
        ("As of 1 March the fair is on 9 May.", "2031-03-01"),
    ],
)
def test_a_statement_holds_from_its_effective_date_and_not_from_a_date_that_is_its_value(text, expected):
    assert holds_from(text, WEDNESDAY) == date.fromisoformat(expected)
