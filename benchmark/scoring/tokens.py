"""Text as tokens in which case, accents, markup and the spelling of dates, numbers and units make no difference."""

import re
import unicodedata
from functools import lru_cache

from Stemmer import Stemmer

from benchmark.scoring.dates import DAYS, MONTHS, RANGE, WEEKDAYS, is_year, respell_dates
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


ARROW = "→"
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

_PLAIN = str.maketrans(
    {**dict.fromkeys("‐‑‒–−⁄", "-"), **dict.fromkeys("‘’ʼ´", "'"), "—": " -- ", "⁄": "/", "×": "x", "。": ". "}
    | dict.fromkeys([*range(0x300, 0x370), 0xAD, *range(0x200B, 0x200E), 0xFEFF])
)
_REWRITES = (
    (("'",), r"\b(?:can't|won't)|n't\b|'(?:s|re|ve|ll|d|m)\b"),
    (("cannot",), r"\bcannot\b"),
    (("no one", "no-one"), r"\bno[ -]one\b"),
    (("than",), r"\b(?:less|fewer|more|greater) than\b"),
    (("end",), r"\bend[ -]of[ -](?:the )?day\b"),
    (("per cent",), r"\bper cent\b"),
    (("->", "=>"), r"-{1,3}>|=>"),
    (("half a",), r"\bhalf an?\b"),
    (("n/a",), r"\bn/a\b"),
)
_SAME = {
    **{"can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not", "'s": " s", "'d": " would"},
    **{"'re": " are", "'ve": " have", "'ll": " will", "'m": " am", "no one": "nobody", "no-one": "nobody"},
    **{"less than": "under", "fewer than": "under", "more than": "over", "greater than": "over"},
    **{"per cent": "%", "n/a": "not available", "half a": "0.5", "half an": "0.5"},
}
_WORDS = {
    **{month[:3]: month for month in MONTHS if month[:3] not in ("jan", "mar")},
    **{day[:size]: day for day in WEEKDAYS for size in (3, 4, 5) if day[:size] not in ("sun", "satu")},
    **{"sept": "september", "below": "under", "<": "under", "above": "over", ">": "over", "&": "and", "cob": "eod"},
    **{
        "noon": "12:00",
        "midday": "12:00",
        "percent": "%",
        "!": ".",
        "\n": ".",
        "--": ";",
        "|": ";",
        "[": "(",
        "]": ")",
    },
}
# Source ids, link targets and footnote marks hold dates and numbers that the writer does not assert.
_CITATION = re.compile(
    r"(?<![\w'])[a-z]:\w[^\s,;)\]]*[\w]|@\d{4}-\d\d-\d\d|(?<=\])\([^\s()]{1,500}\)|(?<=.)\[\^?\d{1,3}\]"
)
_LABEL = re.compile(r":(?<=[a-z]:)(?=\d)")
_NUMBERING = re.compile(r"(?<![^\s*(])\(?(\d\d?)[.)](?=\**\s+\S)")
_VERSION = re.compile(r"\bv(?:ersion |\. ?)?(\d+)((?:\.\d+)*)\b")
_TOKEN = re.compile(
    r"[\u3040-\u30ff\u3400-\u9fff]|\d+(?:[.:]\d+)+|\d+(?:st|nd|rd|th)\b|\d+(?![^\W_]{0,40}\d)|c\+\+|[cf]#"
    r"|[^\W_\u3040-\u30ff\u3400-\u9fff]+"
    rf"|[.?!](?![\w])|--|[<>](?==? ?\d)|[,;:()\[\]|\n%$€£¥¢°&/~{RANGE}{ARROW}-]"
)
_SPELLED = frozenset(NUMBER_WORDS) | frozenset(ORDINAL_WORDS) | word_set("dozen hundred thousand million")
_LETTERS = re.compile(r"[a-z]+")
_DIGIT = re.compile(r"\d")
_RANGE_WORDS = word_set("to through thru until till")
_stemmer = Stemmer("english", 0)


def fold(text: str) -> str:
    """Lower case, with no accents, and plain dashes and quotes."""
    return (text if text.isascii() else unicodedata.normalize("NFKD", text).translate(_PLAIN)).casefold()


def tokenise(text: str) -> Tokens:
    text = re.sub(r"[^\S\n]{2,}|[^\S\n ]", " ", fold(text))
    for cues, pattern in _REWRITES:
        if any(cue in text for cue in cues):
            text = re.sub(pattern, lambda m: _SAME.get(m[0], ARROW if m[0][-1] == ">" else "eod"), text)
    if _DIGIT.search(text):
        text = _LABEL.sub(": ", _CITATION.sub(" ", text))
        text = _without_numbering(text) if "2." in text or "2)" in text else text
    text = text.replace("*", "").replace("`", "").replace("~", " ").replace("_", " ")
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


def _without_numbering(text: str) -> str:
    """Numbers that count up from 1 only mark the items of a list. Any other ends a sentence, and is a value."""
    lists: list[list[re.Match[str]]] = []
    for mark in _NUMBERING.finditer(text):
        if mark[1] == "1":
            lists.append([mark])
        elif lists and int(mark[1]) == len(lists[-1]) + 1:
            lists[-1].append(mark)
    starts = {mark.start() for marks in lists if len(marks) > 1 for mark in marks}
    return _NUMBERING.sub(lambda mark: "\n" if mark.start() in starts else mark[0], text)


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
        joins = ((following in DAYS or following in WEEKDAYS) and (last in MONTHS or is_year(last))) or (
            is_number(last) and is_number(following)
        )
        out.append(RANGE if joins else ";")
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
        if (token == RANGE or token in _RANGE_WORDS or token == "or") and out and is_number(out[-1]):
            number, unit = [*tokens[at + 1 : at + 3], "", ""][:2]
            out += [unit] if is_number(number) and unit in UNITS and not is_year(out[-1]) else []
        out.append(token)
    return out


_DEPENDENT = frozenset(UNITS) | word_set("/ a an each every twice - ~ and")
_TAILS = frozenset(UNITS) | frozenset(MONTHS)
