"""Finding the dates in English text. Relative ones are read from the day that the text was written."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from dateutil.relativedelta import relativedelta

Days = tuple[date, date]


@dataclass(frozen=True, slots=True)
class DateSpan:
    start: int
    end: int
    """Where the words are in the text."""
    first: date
    last: date
    """The days that they cover: one for "Friday", seven for "next week"."""


_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_COUNTS = {"a": 1, "an": 1, "a couple of": 2, "a few": 3} | {
    word: number
    for number, word in enumerate("one two three four five six seven eight nine ten".split(), 1)  # noqa: SIM905
}
_OFFSETS = {"day before yesterday": -2, "yesterday": -1, "last night": -1, "tomorrow": 1, "day after tomorrow": 2}
_STEPS = {"last": -1, "past": -1, "next": 1, "coming": 1}

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_WEEKDAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tues?|thu(?:rs?)?|fri|(?-i:Mon|Wed|Sat|Sun))"
_NAMED = rf"(?:{_WEEKDAY},? (?:the )?)?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_AMOUNT = rf"(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)}) (?P<unit>day|week|month|year)s?"
_LOOKS_BACK = re.compile(r"\b(?:since|was|were|had|did|went|met|sent|got|took|came|\w{2,}[^e\W]ed)\b", re.IGNORECASE)
_LOOKS_AHEAD = re.compile(r"\b(?:will|ll|by|until|due|to|for|from|starting|effective)\b", re.IGNORECASE)


def find_dates(text: str, said: datetime) -> list[DateSpan]:
    """Every date in the text, in order. One without a year is taken to be the nearest such day."""
    spans: list[DateSpan] = []
    lower = text.lower()
    for cue, pattern, read in _FORMS:
        for match in pattern.finditer(text) if cue.search(lower) else ():
            if any(span.start < match.end() and match.start() < span.end for span in spans):
                continue
            try:
                spans.append(DateSpan(*match.span(), *read(match, said.date())))
            except ValueError, OverflowError:
                continue  # It only looked like a date, as "June 45" does.
    return sorted(spans, key=lambda span: span.start)


def resolve_date(text: str, said: datetime) -> date | None:
    """The first day of the first date in the text."""
    return next((span.first for span in find_dates(text, said)), None)


def without_dates(text: str, spans: Sequence[DateSpan]) -> str:
    for span in reversed(spans):
        text = f"{text[: span.start]} {text[span.end :]}"
    return text


def _calendar_day(match: re.Match[str], today: date) -> Days:
    month, day = match["month"], int(match["day"])
    number = int(month) if month.isdigit() else _month_number(month)
    if number > 12 and match.re is _SLASHED:
        number, day = day, number
    found = date(int(match["year"]), number, day) if match["year"] else _nearest(number, day, today)
    return found, found


def _whole_month(match: re.Match[str], today: date) -> Days:
    number, year = _month_number(match["month"]), match.groupdict().get("year")
    first = date(int(year), number, 1) if year else _nearest(number, 15, today).replace(day=1)
    return _part(match, _period("month", first))


def _whole_year(match: re.Match[str], today: date) -> Days:
    return _period("year", date(int(match["year"]), 1, 1))


def _near_day(match: re.Match[str], today: date) -> Days:
    day = today + timedelta(_OFFSETS.get(match[0].lower(), 0))
    return day, day


def _weekday(match: re.Match[str], today: date) -> Days:
    wanted, which = _WEEKDAYS.index(match["weekday"][:3].lower()), (match["which"] or "").lower()
    offset = wanted - today.weekday()
    if week := match["week"] or match["of_week"]:
        offset += 7 * _STEPS.get(week.lower(), 0)
    elif which in ("last", "past") or (not which and _is_past(match)):
        offset = -(-offset % 7 or (7 if which else 0))
    else:
        offset = offset % 7 or (7 if which == "next" else 0)
    return today + timedelta(offset), today + timedelta(offset)


def _day_of_month(match: re.Match[str], today: date) -> Days:
    day = int(match["day"])
    months = -(day > today.day) if _is_past(match) else int(day < today.day)
    found = (today + relativedelta(months=months)).replace(day=day)
    return found, found


def _counted(match: re.Match[str], today: date) -> Days:
    count = _COUNTS.get(match["count"].lower()) or int(match["count"])
    day = _shift(today, match["unit"].lower(), -count if match[0].lower().endswith(("ago", "back")) else count)
    return day, day


def _named_period(match: re.Match[str], today: date) -> Days:
    unit, step = match["unit"].lower(), _STEPS.get((match.groupdict().get("which") or "").lower(), 0)
    return _part(match, _period(unit, _shift(today, unit, step)))


def _part(match: re.Match[str], days: Days) -> Days:
    edge = (match["edge"] or "").lower()
    if edge == "end":
        # A working week ends on Friday.
        last = days[1] - timedelta(2) if (days[1] - days[0]).days == 6 else days[1]
        return last, last
    return (days[0], days[0]) if edge else days


def _period(unit: str, day: date) -> Days:
    if unit.startswith("week"):
        monday = day - timedelta(day.weekday())
        return monday + timedelta(5 if unit == "weekend" else 0), monday + timedelta(6)
    months = {"month": 1, "quarter": 3, "year": 12}[unit]
    first = date(day.year, day.month - (day.month - 1) % months, 1)
    return first, first + relativedelta(months=months, days=-1)


def _shift(day: date, unit: str, count: int) -> date:
    days, months = {"day": (1, 0), "month": (0, 1), "quarter": (0, 3), "year": (0, 12)}.get(unit, (7, 0))
    return day + relativedelta(days=days * count, months=months * count)


def _nearest(month: int, day: int, today: date) -> date:
    date(2000, month, day)  # Raises unless some year has this day.
    days = [date(today.year + step, month, 1) + timedelta(day - 1) for step in (0, -1, 1)]
    return min(days, key=lambda candidate: abs(candidate - today))


def _month_number(name: str) -> int:
    return _MONTHS.index(name[:3].lower()) + 1


def _is_past(match: re.Match[str]) -> bool:
    """Whether the last sign of tense before a bare "Friday" or "the 3rd" points back."""
    clause = re.split(r"[.!?\n]", match.string[max(0, match.start() - 80) : match.start()])[-1]
    back, ahead = (max((m.end() for m in cue.finditer(clause)), default=0) for cue in (_LOOKS_BACK, _LOOKS_AHEAD))
    return back > ahead


def _form(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w/]){pattern}(?![\w/%]|[:.,]\d)", re.IGNORECASE)


_EDGE = r"(?:(?P<edge>end|start|beginning) of (?:the )?)"
_SLASHED = _form(rf"{_NAMED}(?=\d+/\d+/|(?<=[a-z] )\d+/\d\d)(?P<month>\d\d?)/(?P<day>\d\d?)(?:/{_YEAR})?")

# A form is tried only where its cue is in the text, in lower case. Most texts have few cues, and cues are far quicker.
_NUMERIC, _ORDINAL, _ANY_MONTH, _ANY_WEEKDAY, _NEAR, _UNIT = map(
    re.compile,
    (
        r"[-/]\d",
        r"\d(?:st|nd|rd|th)",
        "|".join(_MONTHS),
        "|".join(_WEEKDAYS),
        "day|night|morrow|this ",
        " (?:day|week|month|quarter|year)",
    ),
)
_DAY_FIRST = re.compile(rf"\d(?:\w\w)?(?: of)? (?:{_ANY_MONTH.pattern})")
_MONTH_FIRST = re.compile(rf"(?:{_ANY_MONTH.pattern})\w*[.,]? (?:the )?\d")
_MONTH_AFTER, _YEAR_AFTER = re.compile(rf" (?:{_ANY_MONTH.pattern})"), re.compile(r" (?:19|20)\d\d")

# Where two forms overlap, the earlier one wins.
_FORMS: tuple[tuple[re.Pattern[str], re.Pattern[str], Callable[[re.Match[str], date], Days]], ...] = (
    (_NUMERIC, _form(rf"{_NAMED}{_YEAR}[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?:T[\d:]+Z?)?"), _calendar_day),
    (_DAY_FIRST, _form(rf"{_NAMED}{_DAY}(?: of)? {_MONTH}(?! \d\d?\b(?!:))(?:,? {_YEAR})?"), _calendar_day),
    (_MONTH_FIRST, _form(rf"{_NAMED}{_MONTH}\.? (?:the )?{_DAY}(?:,? {_YEAR})?"), _calendar_day),
    (_NUMERIC, _SLASHED, _calendar_day),
    (_MONTH_FIRST, _form(rf"{_EDGE}?{_MONTH},? {_YEAR}"), _whole_month),
    (_MONTH_AFTER, _form(rf"(?:{_EDGE}|(?<=\bin )|(?<=\bsince )|(?<=\bduring )|(?<=\bfrom )){_MONTH}"), _whole_month),
    (_YEAR_AFTER, _form(rf"(?:(?<=\bin )|(?<=\bsince )|(?<=\bduring )){_YEAR}"), _whole_year),
    (_NEAR, _form(rf"(?:{'|'.join(_OFFSETS)}|today|tonight|this (?:morning|afternoon|evening))"), _near_day),
    (
        _ORDINAL,
        _form(rf"{_NAMED}(?:(?<=\bthe )|(?<=day ))(?P<day>\d\d?)(?:st|nd|rd|th)(?! (?!at|and|or|on|is)\w)"),
        _day_of_month,
    ),
    (
        _ANY_WEEKDAY,
        _form(
            r"(?:(?P<of_week>last|this|next) week(?:['’]s)? |(?P<which>last|past|next|this|coming) )?"
            rf"(?P<weekday>{_WEEKDAY})(?: (?:of )?(?:the )?(?P<week>last|past|this|next|coming) week)?"
        ),
        _weekday,
    ),
    (_UNIT, _form(rf"{_AMOUNT} (?:ago|back|from now)"), _counted),
    (_UNIT, _form(rf"in {_AMOUNT}"), _counted),
    (_UNIT, _form(rf"{_EDGE}?(?P<which>last|past|next|this) (?P<unit>weekend|week|month|quarter|year)"), _named_period),
    (_UNIT, _form(rf"{_EDGE}(?P<unit>week|month|quarter|year)"), _named_period),
)
