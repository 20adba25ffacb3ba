"""Whether an answer asserts the values that a key wants, or those that it rejects."""

import re
from collections.abc import Sequence
from datetime import datetime

from benchmark.scoring.dates import MONTHS
from benchmark.scoring.hedges import is_hedged, is_one_of_many, kind_of
from benchmark.scoring.history import Time, has_successor, time_of
from benchmark.scoring.phrases import Span, find, find_reworded, phrase
from benchmark.scoring.quantities import UNITS, is_number
from benchmark.scoring.reading import Reading
from benchmark.scoring.stance import is_denied
from benchmark.scoring.tokens import MARKS, NEGATORS, Tokens, is_value, stem, topic, word_set

_ASKS_HISTORY = word_set("changed change history from predecessor")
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
    firm = [mention for mention, value in found if not is_hedged(reading, mention, aliases, name=value[:1].isupper())]
    if others:
        return firm  # A key with several values may want the whole history, or both ends of a range.
    firm = [mention for mention in firm if not is_one_of_many(reading.tokens, mention, aliases)]
    rivals = _rivals(reading, aliases) if len(reading.tokens) > len(aliases) + 1 else set()
    return [mention for mention in firm if not _belongs_to_other_time(reading, mention, rivals)]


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
    """The times in which a rejected value is only the history, or the sequel, of a right one."""
    times, question = {time_of(reading, answer) for answer in answers}, reading.question
    excused: set[str] = set()
    if times - {"replaced", "earlier"} and not (question.about_first and times == {"later"}):
        excused |= {"replaced", "earlier"}
    if times - {"coming"}:
        excused.add("coming")
    if ("later" in times and not question.about_first) or ("unmarked" in times and not question.about_past):
        excused.add("was")
    if question.about_past and times - {"later"} and (question.about_first or times != {"replaced"}):
        excused.add("later")
    return excused


def _rivals(reading: Reading, aliases: set[int]) -> set[tuple[str, str]]:
    """The kind and time of each other value in the answer."""
    tokens = reading.tokens
    own = {_sort(tokens, at) for at in aliases} - {""}
    if not own:
        return set()
    kinds = ((at, _sort(tokens, at)) for at, token in enumerate(tokens) if is_value(token) and at not in aliases)
    known = set(reading.question.tokens)
    return {(kind, time_of(reading, Span(at, at + 1))) for at, kind in kinds if kind in own and tokens[at] not in known}


def _sort(tokens: Tokens, at: int) -> str:
    """In "now 50 (previously 40 ms)", the two are rivals although one has no unit."""
    kind = kind_of(tokens, at)
    return "number" if kind in UNITS else kind


def _belongs_to_other_time(reading: Reading, mention: Span, rivals: set[tuple[str, str]]) -> bool:
    """Whether it is given as the old value where the new one is asked for, or the other way round."""
    time, kind, question = time_of(reading, mention), _sort(reading.tokens, mention.start), reading.question
    if question.about_first:
        return time == "later" and bool(rivals & {(kind, "replaced"), (kind, "earlier")})
    if question.about_past and any(token in MONTHS for token in question.tokens):
        return _misses_the_day(
            reading, mention, time, {when for same, when in rivals if same == kind} if kind else None
        )
    if question.about_past or not _ASKS_HISTORY.isdisjoint(question.tokens):
        return False
    if time in ("earlier", "was") and not kind:
        return has_successor(reading, mention, time)
    later = (kind, "later") in rivals
    return (
        time == "replaced"
        or (time == "was" and later)
        or (time == "earlier" and (later or (kind, "unmarked") in rivals))
    )


def _misses_the_day(reading: Reading, mention: Span, time: Time, rivals: set[str] | None) -> bool:
    """For a question about a past day: "it was X, and only later Y" and "it was X (previously Y)" do not give Y."""
    clause = reading.clause_at(mention.start)
    before = reading.tokens[max(0, clause.start - 20) : clause.start]
    if time == "later" and "later" in reading.tokens[clause.start : mention.start]:
        return bool(rivals & {"was", "unmarked"}) if rivals is not None else "only" in reading.words(clause)
    if time in ("earlier", "replaced"):
        return "was" in rivals if rivals is not None else before[-1:] == ("(",) and "was" in before
    return False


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
