"""From a reference answer in words to a key: a rule where one is safe, and otherwise the judge."""

import re
from collections.abc import Sequence

from benchmark.suite.key import Key
from benchmark.times import parse_time

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_VALUE = re.compile(
    r"[$€£]?\d+(?:[,.]\d+)* ?%?|\d{4}-\d\d-\d\d|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    rf"|(?:{_DAY} {_MONTH}|{_MONTH} {_DAY}|{_MONTH})(?:,? \d{{4}})?",
    re.IGNORECASE,
)
_WHOLE_DATE = re.compile(
    rf"(?:\d{{4}}([/-])\d\d?\1\d\d?|[0-3]?\d([/.-])[0-3]?\d\2(?:19|20)\d\d"
    rf"|(?:{_DAY}[ -]{_MONTH}|{_MONTH} {_DAY}),?[ -]\d{{4}})(?:[ T]00:00:00)?",
    re.IGNORECASE,
)
_ASKS_FOR_NAME = re.compile(r"\b(?:who|whom|whose|where|name|named|called|city|country|state)\b", re.IGNORECASE)
_LEAD_IN = re.compile(r"^(?:(?:on|in|at|to|the|an?) )+(?=\w\w)", re.IGNORECASE)
_UNANSWERABLE = re.compile(
    r"unanswerable|unknown|abstain|no answer|i don['’]?t know|cannot be answered"
    r"|not (?:mentioned|stated|known|answerable|in the (?:corpus|data|messages))",
    re.IGNORECASE,
)
_SHORT = 4
"""Words. Anything longer can be said in too many ways."""


def published_key(question: str, answer: str) -> Key:
    """For a data set that was written for a judge: a rule only for yes or no, a number, a date or a name."""
    value = _bare(answer)
    words = value.split()
    is_name = 0 < len(words) <= _SHORT and all(word.istitle() and word.isalpha() for word in words)
    if polar := _polar_key(answer):
        return polar
    if _VALUE.fullmatch(value) or (is_name and _ASKS_FOR_NAME.search(question)):
        return Key(mode="string_any", accept=(value,), reference=answer)
    return Key(mode="llm", reference=answer)


def typed_key(answers: Sequence[str]) -> Key:
    """For what a user typed as the answer, or as its alternatives: a short one is meant literally."""
    answers = [_in_one_spelling(answer) for answer in answers]
    reference = " or ".join(answers)
    values = tuple(_bare(answer) for answer in answers)
    if polar := _polar_key(reference):
        return polar
    if is_decline(values[0]):
        return Key(mode="abstain")
    if len(values) == 1 and (items := _list_items(values[0])):
        return Key(mode="string_any", require_all=items, reference=reference)
    if all(_is_short(value) for value in values):
        return Key(mode="string_any", accept=values, reference=reference)
    return Key(mode="llm", reference=reference)


def is_decline(answer: str) -> bool:
    return _UNANSWERABLE.fullmatch(_bare(answer)) is not None


def _in_one_spelling(answer: str) -> str:
    """A spreadsheet respells the dates in a file when it saves it. An ambiguous one raises `ValueError`."""
    return f"{parse_time(answer):%Y-%m-%d}" if _WHOLE_DATE.fullmatch(answer) else answer


def _polar_key(answer: str) -> Key | None:
    word = _bare(answer).lower()
    if word in ("yes", "true", "no", "false"):
        return Key(mode="boolean", expected="yes" if word in ("yes", "true") else "no")
    return None


def _list_items(value: str) -> tuple[str, ...]:
    """The items of "Ines, Bo and Tam", which a right answer may give in any order."""
    items = tuple(_bare(item) for item in re.split(r"[,;] (?:and )?| and ", value))
    is_list = len(items) > 1 and all(_is_short(item) and len(item.split()) <= 2 for item in items)
    return items if is_list and not re.search(rf"\b{_MONTH}\b", value, re.IGNORECASE) else ()


def _is_short(value: str) -> bool:
    """A negation, a choice or an aside has a meaning that matching its words would miss."""
    has_logic = re.search(r"[(;]|\b(?:yes|no|not|none|nobody|nothing|never|or)\b|n['’]t\b", value, re.IGNORECASE)
    return 0 < len(value.split()) <= _SHORT and not has_logic


def _bare(answer: str) -> str:
    return _LEAD_IN.sub("", " ".join(answer.split()).rstrip(".!").strip('"“”'))
