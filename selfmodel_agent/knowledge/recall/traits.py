"""What kinds of thing a passage holds. A question that asks for a price wants a passage with one in it."""

import re
from enum import IntFlag, auto


class Trait(IntFlag):
    DATE = auto()
    MONEY = auto()
    PERCENT = auto()
    NUMBER = auto()
    QUESTION = auto()
    FIRST_PERSON = auto()
    QUOTED = auto()
    MAIL = auto()


_PATTERNS = {
    Trait.MONEY: re.compile(
        r"[$€£¥₹] ?\d|\d ?[km]? ?(?:USD|EUR|GBP|dollars|euros|pounds)\b|\b(?:USD|EUR|GBP) ?\d", re.I
    ),
    Trait.PERCENT: re.compile(r"\d ?(?:%|per ?cent)"),
    Trait.NUMBER: re.compile(r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen)\b", re.I),
    Trait.QUESTION: re.compile(r"\?"),
    Trait.FIRST_PERSON: re.compile(r"\b(?:i|my|we|our)\b", re.I),
}


def traits(undated: str, *, dated: bool) -> Trait:
    """Takes the text without its dates, whose digits are no amounts."""
    found = Trait.DATE if dated else Trait(0)
    for trait, pattern in _PATTERNS.items():
        if pattern.search(undated):
            found |= trait
    return found
