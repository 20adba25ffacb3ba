"""What code can tell about an answer and a reference in free text: dates, numbers, names and shared words."""

import re
from dataclasses import dataclass

from benchmark.results import Verdict
from benchmark.scoring.dates import DAYS, is_year
from benchmark.scoring.hedges import is_hedged
from benchmark.scoring.periods import periods
from benchmark.scoring.phrases import Span
from benchmark.scoring.plain import fold
from benchmark.scoring.quantities import equivalents, is_number
from benchmark.scoring.reading import Reading
from benchmark.scoring.stance import is_denied
from benchmark.scoring.tokens import ARTICLES, NEGATORS, Tokens, stem, tokenise, topic, word_set
from benchmark.scoring.yes_no import yes_or_no

_VAGUE = word_set(
    "some something someone somewhere sometime somehow various variety several few couple multiple many certain "
    "different things stuff kind sort type related themed generally"
)
_ROUGHLY = word_set("around sometime roughly approximately toward towards near")
_NAME = re.compile(r"(?<![.!?] )(?<!^)\b[A-Z][^\W\d_]+")
_FULL_NAME = re.compile(r"\b[A-Z][^\W\d_]+(?: [A-Z][^\W\d_]+){1,3}")
_EXPLANATION = re.compile(r";|,? (?:since|because) ")


@dataclass(frozen=True, slots=True)
class Overlap:
    covered: float
    """The share of the reference's own words, those not in the question, that the answer asserts."""
    lacks_name: bool
    """The reference has names, and the answer has none of them."""
    lacks_number: bool
    vague: bool
    """The answer has a word such as "something" or "various" that the reference has not."""


def settle(reading: Reading, reference: str, year: int) -> Verdict | None:
    """The verdict, where the reference is a yes or no, a time or a number, or the answer is no answer."""
    if reading.says_nothing or reading.opens_with_refusal:
        return Verdict(correct=False, reason="declines, or only repeats the question")
    wanted = tokenise(reference)
    polar = wanted[:1] if wanted[:1] != ("likely",) else wanted[1:2]
    if polar in (("yes",), ("no",)) and yes_or_no(Reading(reference, "")) and (said := yes_or_no(reading)):
        return Verdict(correct=said == polar[0], reason=f"says {said}")
    return (
        _settle_time(reading, wanted, year) or _settle_number(reading, wanted) or _settle_name(reading.text, reference)
    )


def overlap(reading: Reading, reference: str) -> Overlap:
    """Of a reference that goes on to explain itself, the fact alone is enough."""
    fact = _EXPLANATION.split(reference)[0]
    return max((_overlap(reading, part) for part in dict.fromkeys([reference, fact])), key=lambda o: o.covered)


def _overlap(reading: Reading, reference: str) -> Overlap:
    wanted = tokenise(reference)
    own = topic(wanted) - reading.question.topic or topic(wanted)
    given = _asserted(reading, own, negative=not NEGATORS.isdisjoint(wanted))
    names = topic(tokenise(" ".join(_NAME.findall(reference.strip())))) & own
    numbers = {word for word in own if is_number(word)}
    return Overlap(
        covered=len(given) / len(own) if own else 0.0,
        lacks_name=bool(names) and not names & given,
        lacks_number=bool(numbers - given),
        vague=bool(_VAGUE.intersection(reading.tokens) - {*wanted, *reading.question.tokens}),
    )


def _asserted(reading: Reading, stems: frozenset[str], *, negative: bool) -> set[str]:
    places = {at for at, token in enumerate(reading.tokens) if stem(token) in stems}
    given, denied = set(), None
    for at in sorted(places):
        word = Span(at, at + 1)
        # A denial runs on through the rest of the reference's words: "did not go camping by the lake".
        if not negative and (denied == reading.clause_at(at) or is_denied(reading, word)):
            denied = reading.clause_at(at)
        elif not reading.is_declined(word) and not is_hedged(reading, word, places, name=False):
            given.add(stem(reading.tokens[at]))
    return given


def _settle_time(reading: Reading, wanted: Tokens, year: int) -> Verdict | None:
    expected = periods(wanted, year)
    if len(expected) != 1 or len(topic(wanted) - reading.question.topic) > expected[0][1] + 1:
        return None
    period = expected[0][0]
    asked = {found for found, _ in periods(reading.question.tokens, period.first.year)} - {period}
    given = [found for found, _ in periods(reading.tokens, period.first.year) if found not in asked]
    if not given:
        # A duration may be another way to give a starting date, which only the messages could confirm.
        return None if any(map(is_number, reading.tokens)) else Verdict(correct=False, reason="gives no date")
    values = [at for at, token in enumerate(reading.tokens) if token in DAYS or is_year(token)]
    if values and is_denied(reading, Span(values[0], values[0] + 1)):
        given = given[1:]
    rough = bool(_ROUGHLY.intersection(reading.tokens) - set(wanted))
    if not given or (len(given) > 1 and "or" in reading.tokens and not all(g.pins_down(period) for g in given)):
        return Verdict(correct=False, reason="commits to no date")
    if given[0].pins_down(period) and not (rough and given[0].days > period.days):
        return Verdict(correct=True, reason="gives the same time")
    return Verdict(correct=False, reason="gives another time, or a vaguer one")


def _settle_number(reading: Reading, wanted: Tokens) -> Verdict | None:
    """A reference that is little more than a number needs that number."""
    own = topic(wanted) - reading.question.topic
    places = [at for at, token in enumerate(wanted) if is_number(token) and token in own]
    if not places or len(own) > 3 * len(places) or any(is_year(wanted[at]) for at in places):
        return None
    for at in places:
        same = {wanted[at], *(number for number, _ in equivalents(wanted[at], "".join(wanted[at + 1 : at + 2])))}
        spans = [Span(n, n + 1) for n, token in enumerate(reading.tokens) if token in same]
        if not spans and ("how" in reading.question.tokens or any(map(is_number, reading.tokens))):
            return Verdict(correct=False, reason=f"does not give the number {wanted[at]}")
    return None


def _settle_name(answer: str, reference: str) -> Verdict | None:
    """One shared word does not make two full names the same."""
    name = reference.strip(" .")
    if not _FULL_NAME.fullmatch(name):
        return None
    wanted = set(fold(name).split())
    alike = [words for found in _FULL_NAME.findall(answer) if (words := set(fold(found).split()) - ARTICLES) & wanted]
    if alike and not any(words <= wanted or wanted <= words for words in alike):
        return Verdict(correct=False, reason="gives another name")
    return None
