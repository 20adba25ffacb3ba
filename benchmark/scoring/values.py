"""Whether an answer asserts the values that a key wants, or those that it rejects."""

import re
from collections.abc import Sequence
from datetime import datetime

from benchmark.scoring.phrases import Span, find, find_reworded, phrase
from benchmark.scoring.quantities import UNITS, is_number
from benchmark.scoring.reading import Reading
from benchmark.scoring.stance import is_denied, is_end_of_range, is_hedged, kind_of, time_of
from benchmark.scoring.tokens import MARKS, NEGATORS, stem, topic, word_set

_ASKS_NOW = word_set("current currently now latest today final finally newest")
_ASKS_FIRST = word_set("original originally earlier previous previously before initial initially old former formerly")
_ASKS_PAST = _ASKS_FIRST | word_set("was were did had 1th start started changed change from")
_ONLY_PLANNED = re.compile(
    r"(?:only |just |still )?(?:not|never|planned|scheduled|postponed|cancell?ed|supposed|due)\b"
)


def mentions(reading: Reading, value: str, now: datetime) -> list[Span]:
    return find_reworded(value, reading.tokens, now) or _bare_number(reading, value)


def asserted(reading: Reading, value: str, now: datetime) -> list[Span]:
    """The mentions that are neither denied nor made while declining."""
    declines_itself = any(not NEGATORS.isdisjoint(words) for words in phrase(value).spellings[:1])
    return [
        mention
        for mention in mentions(reading, value, now)
        if not is_denied(reading, mention)
        and (not reading.is_declined(mention) or (declines_itself and not reading.opens_with_refusal))
    ]


def committed(reading: Reading, values: Sequence[str], others: Sequence[str], now: datetime) -> list[Span]:
    """The places where one of `values` is given as the answer. `others` may stand beside it without being rivals."""
    found = [(mention, value) for value in values for mention in asserted(reading, value, now)]
    if not found:
        return []
    spans = [mention for mention, _ in found] + [m for value in others for m in mentions(reading, value, now)]
    aliases = {at for span in spans for at in range(*span)}
    asks = set(reading.question.tokens)
    wants_current = not others and bool(asks & _ASKS_NOW or (asks and not asks & _ASKS_PAST)) and not asks & _ASKS_FIRST
    successors = _successors(reading, aliases) if wants_current else set()
    return [
        mention
        for mention, value in found
        if not is_hedged(reading, mention, aliases, name=value[:1].isupper())
        and (others or not is_end_of_range(reading.tokens, mention))
        and not (wants_current and _superseded(reading, mention, successors))
    ]


def rejected(reading: Reading, values: Sequence[str], answers: Sequence[Span], now: datetime) -> str | None:
    """The first of `values` that is asserted, other than as the history of one of `answers`."""
    found = [(mention, value) for value in values for mention in find(value, reading.tokens, now)]
    if not found:
        return None
    excused = _excused_times(reading, answers)
    inside = {at: answer for answer in answers for at in range(*answer)}
    for mention, value in found:
        within = inside.get(mention.start)
        if within is not None and mention.end <= within.end and mention != within:
            continue
        own_negation = not NEGATORS.isdisjoint(reading.words(mention))
        following = " ".join(reading.tokens[mention.end : mention.end + 2])
        if is_denied(reading, mention, loosely=True) or (not answers and _ONLY_PLANNED.match(following)):
            continue
        declined = mention.start >= reading.declining.get(reading.clause_at(mention.start), len(reading.tokens))
        if (own_negation or not declined) and time_of(reading, mention) not in excused:
            return value
    return None


def _excused_times(reading: Reading, answers: Sequence[Span]) -> set[str]:
    if not answers:
        return set()
    times = {time_of(reading, answer) for answer in answers}
    asks = set(reading.question.tokens)
    about_past = bool(asks & _ASKS_FIRST) or (bool(asks & {"was", "were", "did", "had"}) and not asks & _ASKS_NOW)
    excused: set[str] = set()
    if times - {"replaced", "earlier"} and not (asks & _ASKS_FIRST and times == {"later"}):
        excused |= {"replaced", "earlier"}
    if "later" in times and not asks & _ASKS_FIRST or ("unmarked" in times and not about_past):
        excused.add("was")
    if about_past and times != {"later"} and (asks & _ASKS_FIRST or times != {"replaced"}):
        excused.add("later")
    return excused


def _successors(reading: Reading, aliases: set[int]) -> set[tuple[str, str]]:
    """The kind and time of each other value in the answer."""
    if not _ANY_HISTORY.intersection(reading.tokens):
        return set()
    kinds = ((at, kind_of(reading.tokens, at)) for at, token in enumerate(reading.tokens) if token[0].isdecimal())
    return {(kind, time_of(reading, Span(at, at + 1))) for at, kind in kinds if kind and at not in aliases}


def _superseded(reading: Reading, mention: Span, successors: set[tuple[str, str]]) -> bool:
    time, kind = time_of(reading, mention), kind_of(reading.tokens, mention.start)
    if time == "earlier":
        following = set(reading.tokens[mention.end : mention.end + 20])
        return (kind, "later") in successors or (kind, "unmarked") in successors or (not kind and "now" in following)
    return time == "replaced" or (time == "was" and (kind, "later") in successors)


def _bare_number(reading: Reading, value: str) -> list[Span]:
    """An amount may go without its unit, when the question names the unit or the number is the whole answer."""
    words, tokens = next(iter(phrase(value).spellings), ()), reading.tokens
    if len(words) != 2 or not is_number(words[0]) or words[0] not in tokens:
        return []
    if stem(words[1]) not in reading.question.topic and topic(tokens) - reading.question.topic != {words[0]}:
        return []
    return [
        Span(at, at + 1)
        for at, (token, following) in enumerate(zip(tokens, [*tokens[1:], "."], strict=True))
        if token == words[0] and following not in UNITS and (following in MARKS or words[1] in UNITS)
    ]


_ANY_HISTORY = word_set(
    "was were had used previous previously former formerly original originally initially earlier old"
)
