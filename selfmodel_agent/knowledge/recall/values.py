"""The values that a passage states, each written `kind=value`.

Statements about one thing vary in their words and agree in their kind of value: a rent is always money, and a
keyholder always a person.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from benchmark.search.words import STOP_WORDS, terms
from selfmodel_agent.knowledge.dates import DateSpan, without_dates
from selfmodel_agent.knowledge.identity.directory import Directory

_FIGURE = re.compile(
    r"(?<![\w./:-])(?:(?P<series>[A-Za-z]{2,6}-|[#!]|v)|(?P<currency>[$€£¥₹]|USD |EUR |GBP ))?"
    r"(?P<number>\d+(?:,\d{3})*(?:\.\d+)*)(?P<scale>[kKM]\b)?(?![:/]?\d)(?: ?(?P<unit>[%¢€£]|[^\W\d_]+))?"
)
_HEADER = re.compile(r"(?:From|To|Cc|Date|Sent): ")
_MONEY = frozenset({"¢", "€", "£", "cents", "dollars", "euros", "usd", "eur", "gbp"})
_SCALES = {"k": 1e3, "m": 1e6}


def figures(text: str, dates: Sequence[DateSpan], effective: DateSpan | None, said: date) -> Iterator[str]:
    """Dates, amounts and reference numbers. The day from which a statement holds is not one of its values."""
    for span in dates:
        if span != effective and span.first == span.last != said:
            yield f"{'coming' if span.first > said else 'past'}={span.first}"
    for match in _FIGURE.finditer(without_dates(text, dates)):
        number, unit = match["number"].replace(",", ""), (match["unit"] or "").lower()
        if match["scale"] and number.count(".") < 2:
            number = f"{float(number) * _SCALES[match['scale'].lower()]:.0f}"
        if match["series"]:
            yield f"{match['series'].lower()}={number}"
        elif match["currency"] or unit in _MONEY:
            yield f"money={number}"
        else:
            yield f"#{'' if unit in STOP_WORDS else ''.join(terms(unit)) or unit}={number}"


def named_values(text: str, directory: Directory) -> Iterator[str]:
    """People and other proper names. These are read at each question, as more names are known by then."""
    for mention in directory.scan(text):
        if mention.meanings[0].kind == "person":
            yield f"person={mention.meanings[0].name.partition(' ')[0]}"
    for name in directory.proper_names(text):
        yield f"name={name}"


def has_amount(values: Iterable[str]) -> bool:
    return any(kind_of(value) not in ("coming", "past") for value in values)


def kind_of(value: str) -> str:
    return value.partition("=")[0]


def body(text: str) -> str:
    """Without a greeting, a sign-off or a forwarded mail's headers, whose names and dates are no values."""
    lines = [line for line in text.splitlines() if not _HEADER.match(line)]
    return "\n".join(line for line in lines if len(line.split()) > 3 or line.endswith(".") or len(lines) == 1)
