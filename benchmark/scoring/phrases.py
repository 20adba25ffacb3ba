"""Where a value of the key occurs in a text."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from benchmark.scoring.dates import DAYS, MONTHS, RANGE, WEEKDAYS, implied_years, is_year
from benchmark.scoring.quantities import UNITS, equivalents, is_number
from benchmark.scoring.tokens import (
    ARTICLES,
    FILLERS,
    MARKS,
    NEGATORS,
    RANGE_WORDS,
    STOPS,
    Tokens,
    is_value,
    stem,
    tokenise,
)

_RANGES = RANGE_WORDS | {RANGE}
_SMALL = FILLERS | {"(", "s", "they", "them"}
_LONG = 4
"""A phrase of this many words is a description, which nobody repeats word for word."""


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Phrase:
    spellings: tuple[Tokens, ...]
    """As written, then in other units or as one word. Empty for a value with no letter or digit."""
    stems: Tokens
    """Its meaningful words, where it may be reworded: a name, a single word or a date may not."""


@lru_cache(maxsize=1 << 16)
def phrase(value: str) -> Phrase:
    tokens = [token for token in tokenise(value) if token not in MARKS]
    words = tuple(
        t for t, after in zip(tokens, [*tokens[1:], ""], strict=False) if not (t in WEEKDAYS and after in DAYS)
    )
    spellings = [words] if words else []
    if len(words) == 2 and is_number(words[0]):
        spellings += equivalents(words[0], words[1])
        spellings += [(one, unit) for number, unit in spellings if number == "1" for one in ("a", "an")]
    if len(words) > 1 and words[0] in ARTICLES:
        spellings.append(words[1:])
    meaningful = tuple(stem(word) for word in words if word not in _SMALL)
    fixed = (
        value.istitle()
        or words[-1:] in [("a",)]
        or RANGE in words
        or any(a in DAYS and b in MONTHS for a, b in pairwise(words))
    )
    fixed = fixed or (len(meaningful) < _LONG and any(is_value(w) or w in NEGATORS for w in words))
    return Phrase(tuple(spellings), () if fixed or len(meaningful) < 2 else meaningful)


def find(value: str, tokens: Tokens, now: datetime) -> list[Span]:
    """Each place where the value stands, token for token."""
    spans = []
    for words in phrase(value).spellings:
        for start in _starts(words, tokens):
            if end := _match(words, tokens, start, now):
                spans.append(Span(start, end))
    return spans


def find_reworded(value: str, tokens: Tokens, now: datetime) -> list[Span]:
    """As `find`, or else with other endings and small words."""
    spans, wanted = find(value, tokens, now), phrase(value).stems
    if spans or not wanted:
        return spans
    stems = tuple(map(stem, tokens))
    if not set(stems).issuperset(wanted):
        return []
    # Word order matters once the value has a grammar of its own: "A before B".
    any_order = len(wanted) < _LONG and len(wanted) == len(phrase(value).spellings[-1])
    firsts = set(wanted if any_order else wanted[:1])
    ends = ((at, _gather(wanted, tokens, stems, at, any_order)) for at, word in enumerate(stems) if word in firsts)
    return [Span(start, end) for start, end in ends if end]


def _gather(wanted: Tokens, tokens: Tokens, stems: Tokens, start: int, any_order: bool) -> int:
    missing, spare = list(wanted), len(wanted) // 2 if len(wanted) >= _LONG else 0
    for at in range(start, min(len(tokens), start + 3 * len(wanted) + 2)):
        if stems[at] in (missing if any_order else missing[:1]):
            missing.remove(stems[at])
            if not missing:
                return at + 1
        elif tokens[at] not in _SMALL:
            spare -= 1
            if spare < 0 or tokens[at] in STOPS or tokens[at] in NEGATORS:
                break
    return 0


def _starts(words: Tokens, tokens: Tokens) -> Iterator[int]:
    first = words[0]
    heads = {first, "".join(words[:2])} if first.isalpha() else {first}
    if first.isalpha() and first not in tokens:
        heads.update(first[:size] for size in range(1, len(first) - 1))
    for head in sorted(heads.intersection(tokens)):
        at = -1
        for _ in range(tokens.count(head)):
            at = tokens.index(head, at + 1)
            yield at


def _match(words: Tokens, tokens: Tokens, start: int, now: datetime) -> int:
    """Where the words end if they begin at `start`, or 0."""
    done, at = 0, start
    while done < len(words):
        step = _step(words[done : done + 3], tokens[at : at + 3], words[done - 1] if done else "", now)
        if step is None or at - start > 3 * len(words) + 3:
            return 0
        done, at = done + step[0], at + step[1]
    return at


def _step(words: Tokens, tokens: Tokens, previous: str, now: datetime) -> tuple[int, int] | None:
    """How many words and how many tokens say the same thing next."""
    if not tokens:
        return None
    word, token = words[0], tokens[0]
    if word in DAYS and len(words) > 1 and words[1] in MONTHS and words[:2] == tokens[:2]:
        return _date_step(words, tokens, now)
    if word == token or (word in _RANGES and token in _RANGES):
        return 1, 1
    if word.isalpha() and len(words) > 1 and token == word + words[1]:
        return 2, 1
    if word.isalpha() and len(tokens) > 1 and word == token + tokens[1]:
        return 1, 2
    if not previous:
        return None
    counted = word == "per" and "per" in tokens[1:] and token not in UNITS and token.isalpha()
    if counted or token in ARTICLES or token in WEEKDAYS or (token in MARKS and _may_pause(previous, token)):
        return 0, 1
    return None


def _may_pause(previous: str, mark: str) -> bool:
    """A full stop ends a phrase, unless it follows an abbreviation."""
    return mark not in STOPS or (len(previous) <= 2 and previous.isalpha())


def _date_step(words: Tokens, tokens: Tokens, now: datetime) -> tuple[int, int] | None:
    wanted, given = (date[2] if len(date) > 2 and is_year(date[2]) else "" for date in (words, tokens))
    years = set(implied_years(words[0], words[1], now))
    if wanted and (MONTHS.index(words[1]) + 1, DAYS[words[0]]) > (now.month, now.day):
        years.add(str(now.year - 1))  # A corpus reaches into the past.
    if wanted == given or (not (wanted and given) and (wanted or given) in years):
        return 2 + bool(wanted), 2 + bool(given)
    return None
