"""The stretch of days that words such as "the weekend before 3 May 2031" stand for."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

from benchmark.scoring.dates import MONTHS, RANGE, WEEKDAYS
from benchmark.scoring.tokens import Tokens

_MONTH = f"(?:{'|'.join(MONTHS)})"
_YEAR = r"(?:19|20)\d\d"
_DAY = rf"\d\d?th {_MONTH}(?: {_YEAR})?"
_THIRDS = {"early": 0, "start": 0, "beginning": 0, "mid": 1, "middle": 1, "late": 2, "end": 2}
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_LENGTHS = {"day": 1, "night": 1, "week": 7, "weekend": 7, "month": 30, "year": 365} | dict.fromkeys(WEEKDAYS, 7)
_PERIOD = re.compile(
    rf"\b(?:(?:(?P<count>\d{{1,2}}|few|couple of) )?(?P<unit>{'|'.join(_LENGTHS)})s? "
    rf"(?P<way>before|prior to|after|following|of) (?:(?:{'|'.join(WEEKDAYS)}) )?)?"
    rf"(?P<day>{_DAY})(?: (?:{RANGE}|to) (?P<until>{_DAY}))?"
    rf"|\b(?:(?P<third>{'|'.join(_THIRDS)}) (?:of )?|(?P<week>[1-5]th|last|second) week(?:end)? (?:of|in) )?"
    rf"(?:(?P<month>{_MONTH})(?<!may)(?: (?:of )?(?P<year>{_YEAR}))?|may (?P<may>{_YEAR})"
    rf"|(?:(?P<season>{'|'.join(_SEASONS)}) (?:of )?)?(?P<whole>{_YEAR}))\b"
)


@dataclass(frozen=True, slots=True)
class Period:
    first: date
    last: date

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def pins_down(self, other: Period) -> bool:
        """Whether this lies mostly within `other`. A span has soft edges, and a single day has none."""
        slack = timedelta(1 if 1 < other.days < 28 else 0)
        shared = (min(self.last, other.last + slack) - max(self.first, other.first - slack)).days + 1
        return 2 * shared > self.days and self.days <= 2 * other.days


def periods(tokens: Tokens, year: int) -> list[tuple[Period, int]]:
    """Each period, with the number of tokens that it takes. `year` is for dates that have none."""
    found = []
    for match in _PERIOD.finditer(" ".join(token for token in tokens if token != ",")):
        try:
            found.append(
                (_from_day(match, year) if match["day"] else _from_month(match, year), match[0].count(" ") + 1)
            )
        except ValueError:
            continue  # No such day.
    return found


def _day(words: str, year: int) -> date:
    day, month, *given = words.split()
    return date(int(given[0]) if given else year, MONTHS.index(month) + 1, int(day[:-2]))


def _from_day(match: re.Match[str], year: int) -> Period:
    day, unit = _day(match["day"], year), match["unit"]
    if match["until"] or not unit or (match["way"] == "of" and unit not in ("week", "weekend")):
        return Period(day, max(day, _day(match["until"] or match["day"], year)))
    if match["way"] == "of":
        # A week is named by its Monday, or by any day in it.
        return _between(day, -day.weekday(), 6 - day.weekday()) if unit == "week" else _between(day, -1, 1)
    way, length = 1 if match["way"] in ("after", "following") else -1, _LENGTHS[unit]
    if match["count"] and not match["count"].isdecimal():
        return _between(day, way * length, way * length * 5)
    count = int(match["count"] or 1)
    if unit in WEEKDAYS or unit == "weekend":
        weekday = WEEKDAYS.index(unit if unit in WEEKDAYS else "saturday" if way > 0 else "sunday")
        distance = ((way * (weekday - day.weekday())) % 7 or 7) + 7 * (count - 1)
        return _between(day, way * distance, way * (distance + (unit == "weekend")))
    if count == 1:
        return _between(day, way, way * length)
    return _between(day, way * (count * length - length // 2), way * (count * length + length // 2))


def _between(day: date, one: int, other: int) -> Period:
    return Period(day + timedelta(min(one, other)), day + timedelta(max(one, other)))


def _from_month(match: re.Match[str], year: int) -> Period:
    year = int(match["year"] or match["may"] or match["whole"] or year)
    if match["season"]:
        return _between(date(year, _SEASONS[match["season"]], 1), 0, 91)
    if match["whole"]:
        whole = Period(date(year, 1, 1), date(year, 12, 31))
    else:
        month = MONTHS.index(match["month"] or "may") + 1
        whole = Period(date(year, month, 1), date(year, month, monthrange(year, month)[1]))
    if match["third"]:
        third = _THIRDS[match["third"]]
        return _between(whole.first, whole.days * third // 3, whole.days * (third + 1) // 3 - 1)
    if match["week"] == "last":
        return _between(whole.last, -6, 0)
    if match["week"]:
        start = 7 * (1 if match["week"] == "second" else int(match["week"][0]) - 1)
        return _between(whole.first, start, start + 6)
    return whole
