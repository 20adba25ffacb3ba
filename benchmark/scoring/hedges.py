"""Whether an answer commits to a value, or offers it as one of several."""

import re
from collections.abc import Container
from itertools import takewhile

from benchmark.scoring.dates import DAYS, MONTHS, RANGE, WEEKDAYS, is_year
from benchmark.scoring.phrases import Span
from benchmark.scoring.plain import ARROW
from benchmark.scoring.quantities import UNITS
from benchmark.scoring.reading import Reading
from benchmark.scoring.tokens import FILLERS, MARKS, STOPS, Tokens, is_value, word_set

_DOUBT = word_set("either maybe possibly perhaps could might probably")
_BETWEEN = _DOUBT | frozenset(WEEKDAYS) | word_set(", on in at by the a an it be is was else even")
_NO_RIVAL = word_set("so later earlier more less thereabouts before after not about roughly rather just simply")
_LISTED = frozenset({*UNITS, *MONTHS, *WEEKDAYS, "and"})
_CANDIDATES = re.compile(r"\b(?:could|might|may) be (?:1|any) of\b|\bpossibilities (?:are|include|:)")
_CUES = word_set("or maybe possibly perhaps")


def kind_of(tokens: Tokens, at: int) -> str:
    """What sort of value starts here: a date, a time, an amount in some unit, or none."""
    token, following = [*tokens[at : at + 2], "", ""][:2]
    if not is_value(token) or (at and tokens[at - 1] in MONTHS):
        return ""
    if token in DAYS:
        return "date"
    return (
        "clock"
        if ":" in token
        else following
        if following in UNITS
        else "calendar year"
        if is_year(token)
        else "number"
    )


def is_hedged(reading: Reading, mention: Span, aliases: Container[int], *, name: bool) -> bool:
    """As in "X or Y" and "X, Y or Z". `aliases` are the places of right values, which are no rivals."""
    tokens = reading.tokens
    nearby = tokens[max(0, mention.start - 20) : mention.end + 20]
    if "," in nearby and _CANDIDATES.search(" ".join(reading.sentence_before(mention.start))):
        return True
    if _CUES.isdisjoint(nearby):
        return False
    kind = kind_of(tokens, mention.start)
    before = reading.sentence_before(mention.start)
    after = tuple(takewhile(lambda token: token not in STOPS, tokens[mention.end : mention.end + 20]))
    # In a longer sentence, an "or" beside ordinary words is seldom a hedge: "no tests or reviews are planned".
    if not (kind or name or len(before) + len(after) <= 6 or _DOUBT & {*before, *after}):
        return False
    rivals = [mention.end + at for at in _alternatives(after, listing=True)]
    rivals += [mention.start - 1 - at for at in _alternatives(before[::-1], listing=False)]
    return any(
        rival not in aliases and tokens[rival] not in _NO_RIVAL and (not kind or _differs(tokens, mention.start, rival))
        for rival in rivals
    )


def is_one_of_many(tokens: Tokens, mention: Span, aliases: Container[int]) -> bool:
    """For a key with one value: an end of a range of amounts, or an item in a bare list of such values."""
    kind = kind_of(tokens, mention.start)
    if not kind or RANGE in tokens[mention.start : mention.end]:
        return False
    end = mention.end + (mention.end < len(tokens) and tokens[mention.end] in UNITS)
    if kind not in ("date", "clock") and RANGE in (
        *tokens[max(0, mention.start - 1) : mention.start],
        *tokens[end : end + 1],
    ):
        return True
    if (
        len(tokens) > 60
        or ARROW in tokens
        or any(t not in MARKS and t not in _LISTED and not is_value(t) for t in tokens)
    ):
        return False
    return any(at not in aliases and _differs(tokens, mention.start, at) for at in range(len(tokens)))


def _alternatives(words: Tokens, *, listing: bool) -> list[int]:
    """Going outwards from a value: where the alternative on the far side of an "or" begins."""
    passed = 0
    for at, word in enumerate(words):
        if word == "or" or (listing and word in _CUES and words[at - 1 : at] == (",",)):
            first = next((n for n in range(at + 1, len(words)) if words[n] not in _BETWEEN), None)
            return [] if first is None or words[first] in MARKS else [first]
        if listing and (word == "," or words[at : at + 2] == ("(", "or")):
            passed = 0
        elif word in MARKS or word in ("and", "but") or (listing and word in FILLERS - _BETWEEN):
            break
        elif word not in _BETWEEN:
            passed += 1
            if passed > (3 if "," in words[:at] else 1):
                break
    return []


def _differs(tokens: Tokens, own: int, near: int) -> bool:
    """Whether another value of the same kind stands at or beside `near`."""
    kinds = {kind_of(tokens, own)}
    if kinds & UNITS.keys() and "or" in tokens[min(own, near) : max(own, near)]:
        kinds.add("number")  # "5 days or 6" leaves out the unit.
    return any(
        (kind_of(tokens, at) in kinds and tokens[at] != tokens[own]) or _other_month(tokens, own, at)
        for at in range(max(0, near - 2), min(len(tokens), near + 2))
    )


def _other_month(tokens: Tokens, own: int, at: int) -> bool:
    return tokens[own] in DAYS and tokens[at] == tokens[own] and tokens[at + 1 : at + 2] != tokens[own + 1 : own + 2]
