"""What an answer does with a value that it mentions: deny it, hedge it, or place it in the past or later on."""

import re
from itertools import takewhile
from typing import Literal

from benchmark.scoring.dates import DAYS, MONTHS, RANGE, WEEKDAYS
from benchmark.scoring.phrases import Span
from benchmark.scoring.quantities import UNITS
from benchmark.scoring.reading import Reading
from benchmark.scoring.tokens import ARROW, FILLERS, MARKS, NEGATORS, STOPS, Tokens, is_value, stem, word_set

Time = Literal["replaced", "earlier", "was", "later", "unmarked"]

_ENDS_DENIAL = word_set("and until till before after since when which who only just except than unless")
_CARRIES_DENIAL = (
    FILLERS
    | frozenset(WEEKDAYS)
    | word_set("longer going set scheduled planned due happen happening think believe actually really currently true")
    | word_set("case correct say said use using s")
)
_DENIED_AFTER = re.compile(
    r"(?:\w+ ){0,2}?(?:is|was|are|were|has been|had been|s|got) (?:now |later |since )?(?:wrong|incorrect|false|a mistake"
    r"|an error|a typo|outdated|out of date|obsolete|stale|superseded|replaced|dropped|scrapped|abandoned|rejected"
    r"|turned down|ruled out|withdrawn|cancell?ed|no longer|not (?:correct|right|current|accurate|true|valid|it))\b"
    r"|no longer\b"
)
_NEGATED_AFTER = re.compile(r"(?:is|was|are|were|does|did|do|has|had|will) (?:not|never) (?:the |be |been )?(\w+)")
_CHANGE = (
    r"(?:mov|chang|switch|shift|slipp|push|pull|reschedul|postpon|delay|bump|rais|lower|reduc|increas|decreas|dropp"
    r"|updat|revis|correct|renam|extend|shorten|reassign|transferr|hand|pass|relocat|migrat|adjust|amend)(?:ed|ing|es?)"
    r"|went|gone|cut|rose|fell|grew|brought|took over|taken over|taking over|up|down"
)
_CHANGED_FROM = re.compile(rf"\b(?:{_CHANGE}) (?:\w+ ){{0,5}}from (?:\S+ ){{0,3}}$")
_EARLIER = re.compile(
    r"\b(?:previous|previously|former|formerly|original|originally|initial|initially|earlier|prior|old|older|used to"
    r"|at 1th|before that|replac(?:es|ed|ing)(?! by| with)|supersed(?:es|ed|ing)(?! by)|succeed(?:s|ed|ing)(?! by)"
    r"|started (?:at|as)|began (?:at|as)|proposed|suggested)\b"
)
_EARLIER_AFTER = re.compile(
    r"(?:\( )?(?:(?:was|were|is) (?:the |an? |only |just )*(?:previous|former|original|initial|earlier|old|proposed"
    r"|suggested|proposal)|previously|originally|formerly|initially|earlier|at 1th|used to|before (?:that|[.,;)]|$)"
    r"|handed|stepped down|left)"
)
_LATER = re.compile(
    rf"\b(?:now|later|then|since|subsequently|afterwards?|currently|today|eventually|became|(?:replac|supersed)ed by"
    rf"|(?:{_CHANGE}) (?:\S+ ){{0,9}}to)\b"
)
_DOUBT = word_set("either maybe possibly perhaps could might probably")
_NO_RIVAL = word_set("so later earlier more less thereabouts before after not about roughly rather")


def is_denied(reading: Reading, mention: Span, *, loosely: bool = False) -> bool:
    """With `loosely`, any negation or condition in the clause counts, however far from the value."""
    before = reading.tokens[reading.clause_at(mention.start).start : mention.start]
    if _denied_before(reading, before, loosely):
        return True
    if reading.question.negative and not loosely:
        return False
    after = " ".join(reading.tokens[mention.end : mention.end + 7])
    if denial := _DENIED_AFTER.match(after):
        return loosely or stem(denial[0].split()[-1]) not in reading.question.topic
    negated = _NEGATED_AFTER.match(after)
    return negated is not None and (loosely or stem(negated[1]) in reading.question.topic)


def _denied_before(reading: Reading, before: Tokens, loosely: bool) -> bool:
    for at in reversed(range(len(before))):
        word = before[at]
        if before[at - 1 : at + 1] in (("rather", "than"), ("instead", "of"), ("opposed", "to")):
            return not {"rather", "instead"} & set(reading.question.tokens) or loosely
        if word in NEGATORS:
            return loosely or word != "no" or before[at + 1 : at + 2] in ((), ("longer",))
        if loosely and word in ("whether", "if"):
            return True
        repeats_question = not reading.question.negative and stem(word) in reading.question.topic
        listed = word == "or" or is_value(word) or word in MONTHS or word in UNITS
        if word in _ENDS_DENIAL or not (loosely or repeats_question or listed or word in _CARRIES_DENIAL):
            return False
    return False


def time_of(reading: Reading, mention: Span) -> Time:
    """`replaced` is "moved from X", `earlier` is "originally X", and `later` is "now X" or "moved to X"."""
    tokens, clause = reading.tokens, reading.clause_at(mention.start)
    start = clause.start
    if start >= 2 and tokens[start - 1] in ",:" and start - reading.clause_at(start - 2).start <= 3:
        start = reading.clause_at(start - 2).start  # An opening such as "Previously, ".
    before = " ".join([*tokens[start : mention.start], ""])
    after = tokens[mention.end : mention.end + 7]
    changed = _CHANGED_FROM.search(before)
    if ARROW in after[:2] or (changed and " to " not in changed[0].rpartition("from")[2]):
        return "replaced"
    if _EARLIER_AFTER.match(" ".join(after)):
        return "earlier"
    earlier, later = (max((m.end() for m in pattern.finditer(before)), default=0) for pattern in (_EARLIER, _LATER))
    if later > earlier or tokens[clause.start - 1 : clause.start] == (ARROW,):
        return "later"
    if earlier:
        return "earlier"
    return "was" if {"was", "were", "had"} & set(before.split()) else "unmarked"


def kind_of(tokens: Tokens, at: int) -> str:
    """What sort of value starts here: a date, a time, an amount in some unit, or none."""
    token, following = [*tokens[at : at + 2], "", ""][:2]
    if not is_value(token) or (at and tokens[at - 1] in MONTHS):
        return ""
    if token in DAYS:
        return "date"
    return "time" if ":" in token else following if following in UNITS else "number"


def is_hedged(reading: Reading, mention: Span, aliases: set[int], *, name: bool) -> bool:
    """Whether it is one of several alternatives: "X or Y", "X, Y or Z". `aliases` are the places of right values."""
    tokens = reading.tokens
    kind = kind_of(tokens, mention.start)
    before = reading.sentence_before(mention.start)
    after = tuple(takewhile(lambda token: token not in STOPS, tokens[mention.end : mention.end + 20]))
    if not (kind or name or len(before) + len(after) <= 6 or _DOUBT & {*before, *after}):
        return False
    rivals = [mention.end + at for at in _alternatives(after)]
    rivals += [mention.start - 1 - at for at in _alternatives(before[::-1], listing=False)]
    for rival in rivals:
        if rival in aliases or tokens[rival] in _NO_RIVAL:
            continue
        if not kind or _rival_value(tokens, mention.start, rival):
            return True
    return False


def is_end_of_range(tokens: Tokens, mention: Span) -> bool:
    """An amount given as "10-20" is not an answer of 20."""
    if kind_of(tokens, mention.start) in ("", "date", "time") or RANGE in tokens[mention.start : mention.end]:
        return False
    after = tokens[mention.end : mention.end + 2]
    return (
        tokens[mention.start - 1 : mention.start] == (RANGE,)
        or RANGE in after[: 1 + (after[:1] != () and after[0] in UNITS)]
    )


def _alternatives(words: Tokens, *, listing: bool = True) -> list[int]:
    """Going outwards from a value: where the alternative on the far side of an "or" begins."""
    passed = 0
    for at, word in enumerate(words):
        if word == "or" or (listing and word in ("maybe", "possibly", "perhaps") and words[at - 1 : at] == (",",)):
            beyond = (n for n in range(at + 1, len(words)) if words[n] not in _BETWEEN)
            first = next(beyond, None)
            return [] if first is None or words[first] in MARKS else [first]
        if word == "," and listing:
            passed = 0
        elif word in MARKS or word in ("and", "but") or (listing and word in FILLERS - _BETWEEN):
            break
        elif word not in _BETWEEN and (passed := passed + 1) > (3 if "," in words[:at] else 1):
            break
    return []


def _rival_value(tokens: Tokens, own: int, near: int) -> bool:
    for at in range(max(0, near - 2), min(len(tokens), near + 2)):
        if at != own and kind_of(tokens, at) == kind_of(tokens, own) and tokens[at : at + 2] != tokens[own : own + 2]:
            return True
    return False


_BETWEEN = _DOUBT | frozenset(WEEKDAYS) | word_set(", on in at by the a an it be is was else even")
