"""Dates and times as people and exports write them."""

import re
import warnings
from datetime import UTC, datetime

_NUMERIC = re.compile(r"(?<![\d/.:-])(\d{1,2})([/.-])(\d{1,2})\2(?:\d{4}|\d{2})(?!\d)")
_WEEKDAY = re.compile(r"\([^\W\d]+\)")


def parse_time(text: str) -> datetime:
    """A timezone-aware time, in UTC where the text names no zone. Raises `ValueError` rather than guess."""
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        time = _parse_spelled(text.strip())
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _parse_spelled(text: str) -> datetime:
    from dateutil import parser

    numeric = _NUMERIC.search(text)
    day_first = numeric is not None and numeric[2] == "."
    if numeric and not day_first and int(numeric[1]) != int(numeric[3]) and max(int(numeric[1]), int(numeric[3])) <= 12:
        raise ValueError(f"{text!r} can be read day first or month first; write it as YYYY-MM-DD")
    try:
        # dateutil fills in what is missing, so a whole date is one that two different defaults leave alike.
        with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
            first, second = (
                parser.parse(_WEEKDAY.sub("", text), default=default, dayfirst=day_first)
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
            )
    except ValueError, OverflowError, parser.UnknownTimezoneWarning:
        raise ValueError(f"{text[:80]!r} is not a date; write it as YYYY-MM-DD or YYYY-MM-DDTHH:MM+HH:MM") from None
    if first != second:
        raise ValueError(f"{text!r} lacks a day, month or year; write it as YYYY-MM-DD")
    return first
