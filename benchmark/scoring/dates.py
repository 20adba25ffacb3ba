"""One spelling for dates and times of day: `14th july 2031` and `14:30`."""

import re
from collections.abc import Callable
from datetime import datetime

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAYS = {f"{day}th": day for day in range(1, 32)}
"""Every ordinal ends in `th`, which keeps a day of the month apart from a count."""
RANGE = "‥"
"""Stands between the two ends of a range."""

_NAMES = "|".join([*MONTHS, "sept", *(month[:3] for month in MONTHS)])
_MONTH = rf"(?P<month>{_NAMES})\b"
_ONE_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
_JOIN = r" ?(?:-|/|&|,? (?:to|through|thru|until|till|and|or)(?: the)? |,(?= ?\d\d?(?:,| and| or))) ?"
_NO_QUANTITY = r"(?![\w%]|[.,:]\d| ?(?:%|[ap]\.?m\b|percent|(?:day|week|month|year|hour|minute)s?\b))"
_DAYS = rf"(?P<days>{_ONE_DAY}(?:(?:{_JOIN}){_ONE_DAY}){{0,5}})"
_YEAR = r"(?:(?:,? ?|-| of )(?P<year>(?:19|20)\d\d)(?![\w%]|-\d\d-))?"
_START = r"(?=\d)(?<![\w.:/$])"

_ISO = re.compile(rf"{_START}(?P<year>\d{{4}})([-/.])(?P<month>\d\d?)\2(?P<days>\d\d?)(?:t(?=\d)|(?!\d))")
_ISO_MONTH = re.compile(rf"{_START}((?:19|20)\d\d)-(0[1-9]|1[0-2])(?![\w-])")
_QUARTER = re.compile(r"([1-4])(?:st|nd|rd|th)[ -]quarter\b")
_NUMERIC = re.compile(rf"{_START}(\d\d?)(?:/(\d\d?)(?:/(\d{{4}}|\d\d))?|([.-])(\d\d?)\4((?:19|20)\d\d))(?![\w/%]|\.\d)")
_NAMED = re.compile(rf"(?<![a-z])(?:{_NAMES})\b")
_SHORT_MONTH = re.compile(rf"\b({_NAMES})[.,]? ?(?=(?:19|20)\d\d\b)")
_WRITTEN = re.compile(
    rf"\b{_MONTH}\.? ?(?:the )?{_DAYS}{_NO_QUANTITY}{_YEAR}".replace("?P<", "?P<us_")
    + rf"|{_START}{_DAYS}(?: of |[ -])?(?!may (?:be|have|not)\b){_MONTH}(?!\.? \d\d?(?:st|nd|rd|th)?\b(?![:%])){_YEAR}"
)
_ON_THE_HOUR = re.compile(r"(\d) o'clock\b")
_CLOCK = re.compile(
    rf"{_START}(?:(\d\d?)(?::(\d\d))? ?(?:-|to) ?)?(\d\d?)(?:[:.](\d\d))? ?([ap])(?:\.m\.|\.?m\b)"
    rf"|{_START}(\d\d?):(\d\d)(?::\d\d)?z?"
)


def respell_dates(text: str) -> str:
    """The text is in lower case, with plain dashes."""
    if _NAMED.search(text):
        text = _SHORT_MONTH.sub(lambda m: f"{MONTHS[_month(m[1]) - 1]} ", _WRITTEN.sub(_written, text))
    steps: tuple[tuple[re.Pattern[str], Callable[[re.Match[str]], str]], ...] = (
        (_ISO, lambda m: _date(int(m["days"]), int(m["month"]), m["year"]) or m[0]),
        (_ISO_MONTH, lambda m: f"{MONTHS[int(m[2]) - 1]} {m[1]}"),
        (_QUARTER, lambda m: f"q{m[1]}"),
        (_NUMERIC, _numeric),
        (_ON_THE_HOUR, lambda m: f"{m[1]}:00"),
        (_CLOCK, _clock),
    )
    for pattern, respell in steps:
        text = pattern.sub(respell, text)
    return text


def is_year(token: str) -> bool:
    return len(token) == 4 and token.isdecimal() and token[:2] in ("19", "20")


def implied_years(day: str, month: str, now: datetime) -> tuple[str, str]:
    """The years that a date without one can mean: that of `now`, and that of the nearest such date."""
    months_ahead = MONTHS.index(month) + 1 - now.month + (DAYS[day] - now.day) / 31
    return str(now.year), str(now.year - round(months_ahead / 12))


def _date(day: int, month: int, year: str | None) -> str:
    return f" {day}th {MONTHS[month - 1]} {year or ''} " if 1 <= day <= 31 and 1 <= month <= 12 else ""


def _month(name: str) -> int:
    return [month[:3] for month in MONTHS].index(name[:3]) + 1


def _written(match: re.Match[str]) -> str:
    name, days, year = (match[part] or match[f"us_{part}"] for part in ("month", "days", "year"))
    return re.sub(r"(\d+)(?:st|nd|rd|th)?", lambda day: _date(int(day[1]), _month(name), year), days)


def _numeric(match: re.Match[str]) -> str:
    """Month first, unless that is impossible or the date is written with dots."""
    month, day, year = int(match[1]), int(match[2] or match[5]), match[3] or match[6]
    if month > 12 or match[4] == ".":
        month, day = day, month
    return _date(day, month, f"20{year}" if year and len(year) == 2 else year) or match[0]


def _clock(match: re.Match[str]) -> str:
    if match[6]:
        return f" {int(match[6])}:{match[7]} "
    hour = int(match[3]) % 12 + (12 if match[5] == "p" else 0)
    end = f" {hour}:{match[4] or '00'} "
    if not match[1]:
        return end
    start = int(match[1]) % 12
    return f" {start + 12 if start + 12 <= hour else start}:{match[2] or '00'} {RANGE}{end}"
