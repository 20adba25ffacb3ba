"""Spotting the terms of a workplace by their shape. Those that keep coming up get a concept page."""

import re

from benchmark.search.words import terms, words

_SHAPES = re.compile(
    r"`([a-zA-Z][\w.-]{3,30})`"
    r"|(?<![\w/.#@-])([A-Z]{3,6})s?(?![\w/-])"
    r"|(?<![\w/.#@-])([a-z]{3,}-[a-z]{3,})(?![\w/@-]|\.\w)"
    r"|(?<=[a-z,:] )([A-Z][a-z]+(?: [A-Z][a-z]+){1,2})\b"
)
_EVERYDAY = frozenset(
    """all and asap btw eod eow eta eur fyi gbp gmt imo not now pdf tbd the url usd utc
    anti based cross day end follow free full half high level like long low mid multi near non off one only out over
    part per post pre real related second self short side sign specific sub term third three time two week well wide
    year monday tuesday wednesday thursday friday saturday sunday january february march april may june july august
    september october november december mr mrs ms dr
    """.split()  # noqa: SIM905
)


def jargon(sentence: str) -> list[str]:
    """Code words, acronyms, coined compounds and proper names of several words."""
    found = [] if sentence.isupper() else ["".join(groups) for groups in _SHAPES.findall(sentence)]
    return [term for term in found if terms(term) and _EVERYDAY.isdisjoint(words(term))]
