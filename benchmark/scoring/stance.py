"""Whether an answer denies a value that it mentions."""

import re

from benchmark.scoring.dates import MONTHS, WEEKDAYS
from benchmark.scoring.phrases import Span
from benchmark.scoring.quantities import UNITS
from benchmark.scoring.reading import Reading
from benchmark.scoring.tokens import FILLERS, NEGATORS, Tokens, is_value, stem, word_set

_ENDS_DENIAL = word_set("and until till before after since when which who only just except than unless")
_CARRIES_DENIAL = (
    FILLERS
    | {*WEEKDAYS, *MONTHS, *UNITS}
    | word_set("longer going set scheduled planned due happen happening think believe actually really currently true")
    | word_set("case correct say said use using s or")
)
_CONTRASTS = (("rather", "than"), ("instead", "of"), ("opposed", "to"), ("place", "of"))
_DENIED_AFTER = re.compile(
    r"(?:(?!which|that|who|and|because|since|as |after|when)\w+ ){0,4}?"
    r"(?:is|was|are|were|has been|had been|s|got) (?:now |later |since )?"
    r"(?:wrong|incorrect|false|a mistake|an error|a typo|outdated|out of date|obsolete|stale|superseded|replaced"
    r"|scrapped|abandoned|rejected|turned down|ruled out|withdrawn|cancell?ed|no longer|dropped(?! to| from| by)"
    r"|not (?:the )?(?:correct|right|current|accurate|true|valid|it|answer|one|1))\b"
    r"|no longer\b|\? no\b"
)
_NEGATED_AFTER = re.compile(r"(?:is|was|are|were|does|did|do|has|had|will|s) (?:not|never) (?:the |be |been )?(\w+)")


def is_denied(reading: Reading, mention: Span, *, loosely: bool = False) -> bool:
    """With `loosely`, any negation or condition in the clause counts, however far from the value."""
    start = mention.start
    if start > 1 and reading.tokens[start - 1] == "," and reading.tokens[start - 2] in WEEKDAYS:
        start -= 2
    before = reading.tokens[reading.clause_at(start).start : start]
    anything_but = start > 1 and reading.tokens[start - 1] == "but" and reading.tokens[start - 2].startswith("any")
    if anything_but or _denied_before(reading, before, loosely):
        return True
    if reading.question.negative and not loosely:
        return False
    after = " ".join(reading.tokens[mention.end : mention.end + 9])
    if denial := _DENIED_AFTER.match(after):
        # "Which offer was rejected?" is rightly answered with "X was rejected".
        asked_for = stem(denial[0].split()[-1]) in reading.question.topic and " not " not in denial[0]
        return loosely or not (asked_for or reading.question.about_past)
    negated = _NEGATED_AFTER.match(after)
    return negated is not None and (loosely or stem(negated[1]) in reading.question.topic)


def _denied_before(reading: Reading, before: Tokens, loosely: bool) -> bool:
    for at in reversed(range(len(before))):
        word = before[at]
        if before[at - 1 : at + 1] in _CONTRASTS:
            return True
        if word in NEGATORS:
            # "No it is Friday" has lost its comma.
            return (
                word != "no"
                or before[at + 1 : at + 2] in ((), ("longer",))
                or (loosely and before[at + 1] not in FILLERS)
            )
        if loosely and word in ("whether", "if"):
            return True
        repeats_question = not reading.question.negative and stem(word) in reading.question.topic
        if word in _ENDS_DENIAL or not (loosely or repeats_question or is_value(word) or word in _CARRIES_DENIAL):
            return False
    return False
