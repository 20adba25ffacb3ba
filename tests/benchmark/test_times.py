from datetime import UTC, datetime

import pytest

from benchmark.times import parse_time


@pytest.mark.parametrize(
    "text", ["2031-03-04", "2031/3/4", "4 March 2031", "Mar 4, 2031", "04.03.2031", "2031/03/04 (Tue) 00:00"]
)
def test_spellings_of_one_day_agree(text):
    assert parse_time(text) == datetime(2031, 3, 4, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("03/04/2031", "day first or month first"), ("4 March", "lacks a day, month or year"), ("soon", "not a date")],
)
def test_a_doubtful_date_is_never_guessed(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_time(text)
