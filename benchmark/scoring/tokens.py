"""Text as tokens in which case, accents, markup and the spelling of dates, numbers and units make no difference."""

import re
from functools import lru_cache

from Stemmer import Stemmer

from benchmark.scoring.dates import DAYS, MONTHS, RANGE, WEEKDAYS, is_year, respell_dates
from benchmark.scoring.plain import ARROW, plain
from benchmark.scoring.quantities import (
    NUMBER_WORDS,
    ORDINAL_WORDS,
    UNITS,
    is_number,
    respell_amounts,
    respell_number_words,
)

Tokens = tuple[str, ...]


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


STOPS = word_set(". ?")
MARKS = STOPS | word_set(f", ; : ( ) {ARROW}")
ARTICLES = word_set("a an the")
AUXILIARIES = word_set("am is are was were be been being do does did has have had will would can could should may")
NEGATORS = word_set("not no never neither nor none nobody nothing without")
ASKING = word_set("what when where which who whom whose why how")
FILLERS = (
    ARTICLES
    | AUXILIARIES - {"may"}
    | word_set("of for to in on at by with as so it its that this these those his her their our my your from")
)
_EMPTY = (
    FILLERS
    | MARKS
    | ASKING
    | NEGATORS
    | word_set(f"and or but if i we you he she they them him me us there any about than then also into s {RANGE}")
)

_WORDS = {
    **{month[:3]: month for month in MONTHS if month[:3] not in ("jan", "mar")},
    **{day[:size]: day for day in WEEKDAYS for size in (3, 4, 5) if day[:size] not in ("sun", "satu")},
    **{"sept": "september", "below": "under", "<": "under", "above": "over", ">": "over", "&": "and", "cob": "eod"},
    **{"noon": "12:00", "midday": "12:00", "percent": "%"},
    **{"!": ".", "\n": ".", "--": ";", "|": ";", "[": "(", "]": ")"},
}
_VERSION = re.compile(r"\bv(?:ersion |\. ?)?(\d+)((?:\.\d+)*)\b")
_TOKEN = re.compile(
    r"[\u3040-\u30ff\u3400-\u9fff]|\d+(?:[.:]\d+)+|\d+(?:st|nd|rd|th)\b|\d+(?![^\W_]{0,40}\d)|c\+\+|[cf]#"
    r"|[^\W_\u3040-\u30ff\u3400-\u9fff]+"
    rf"|[.?!](?![\w])|--|[<>](?==? ?\d)|[,;:()\[\]|\n%$€£¥¢°&/~{RANGE}{ARROW}-]"
)
_SPELLED = frozenset(NUMBER_WORDS) | frozenset(ORDINAL_WORDS) | word_set("dozen hundred thousand million")
_LETTERS = re.compile(r"[a-z]+")
_DIGIT = re.compile(r"\d")
RANGE_WORDS = word_set("to through thru until till")
_DEPENDENT = frozenset(UNITS) | word_set("/ a an each every twice - ~ and")
_TAILS = frozenset({*UNITS, *MONTHS})
_stemmer = Stemmer("english", 0)


def tokenise(text: str) -> Tokens:
    text = plain(text)
    if not _SPELLED.isdisjoint(_LETTERS.findall(text)):
        text = respell_number_words(text)
    if _DIGIT.search(text):
        text = _VERSION.sub(_version, respell_amounts(respell_dates(text)))
    return _join([_WORDS.get(token, token) for token in _TOKEN.findall(text.replace(" - ", " ~ "))])


@lru_cache(maxsize=1 << 16)
def stem(token: str) -> str:
    return str(_stemmer.stemWord(token))


def topic(tokens: Tokens) -> frozenset[str]:
    """The stems of the words that carry meaning."""
    return frozenset(map(stem, set(tokens) - _EMPTY))


def is_value(token: str) -> bool:
    """Whether a number, a version, a time or a date starts here."""
    return token[:1].isdecimal()


def _version(match: re.Match[str]) -> str:
    return match[1] + match[2] if match[2] else f"v{match[1]}"


def _join(raw: list[str]) -> Tokens:
    """Settle what depends on a token's neighbours: units, rates and ranges."""
    out: list[str] = []
    for token, following in zip(raw, [*raw[1:], ""], strict=False):
        if token in _DEPENDENT:
            _settle(out, token, following)
        elif token[0].isdecimal() and token.endswith(("st", "nd", "rd")):
            out.append(token[:-2] + "th")
        else:
            out.append(token)
    return tuple(_share_units(out) if RANGE in out or "to" in out or "or" in out else out)


def _settle(out: list[str], token: str, following: str) -> None:
    last = out[-1] if out else ""
    if token in UNITS:
        out.append(UNITS[token] if is_number(last) or last == "per" else token)
    elif token in ("/", "a", "an", "each", "every"):
        rate = following in UNITS and len(following) > 1 and any(map(is_number, out[-2:]))
        out += ["per"] if rate or (token == "/" and following in UNITS) else [token] * (token != "/")
    elif token == "~":
        # A dash with spaces round it joins two dates or two numbers, and otherwise sets off an aside.
        dates = (last in MONTHS or is_year(last)) and (following in DAYS or following in WEEKDAYS)
        out.append(RANGE if dates or (is_number(last) and is_number(following)) else ";")
    elif token == "twice":
        out += ["2", "time"]
    elif is_value(following) and _ends_value(out) and (token != "and" or "between" in out[-5:]):
        out.append(RANGE)
    elif token != "-":
        out.append(token)


def _ends_value(out: list[str]) -> bool:
    return bool(out) and (is_value(out[-1]) or (len(out) > 1 and is_value(out[-2]) and out[-1] in _TAILS))


def _share_units(tokens: list[str]) -> list[str]:
    """`3 to 5 days` is `3 days to 5 days`."""
    out: list[str] = []
    for at, token in enumerate(tokens):
        if (token == RANGE or token in RANGE_WORDS or token == "or") and out and is_number(out[-1]):
            number, unit = [*tokens[at + 1 : at + 3], "", ""][:2]
            out += [unit] if is_number(number) and unit in UNITS and not is_year(out[-1]) else []
        out.append(token)
    return out
