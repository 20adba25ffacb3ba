"""Where an answer places a value in time: "moved from X to Y" gives Y, and only recalls X."""

import re
from typing import Literal

from benchmark.scoring.phrases import Span
from benchmark.scoring.plain import ARROW
from benchmark.scoring.reading import Reading
from benchmark.scoring.tokens import word_set

Time = Literal["replaced", "earlier", "was", "later", "coming", "unmarked"]

_CHANGE = (
    r"(?:mov|chang|switch|shift|slipp|push|pull|reschedul|postpon|delay|bump|rais|lower|reduc|increas|decreas|dropp"
    r"|updat|revis|correct|renam|extend|shorten|reassign|transferr|hand|pass|relocat|migrat|adjust|amend|trimm)"
    r"(?:ed|ing|es?)|went|gone|cut|rose|fell|grew|brought|t(?:ook|aken|aking|akes) over|up|down"
)
_REPLACED = re.compile(
    rf"\b(?:(?:{_CHANGE}) (?:\w+ ){{0,5}}from|replac(?:es|ed|ing)|supersed(?:es|ed|ing)|succeed(?:s|ed|ing)) "
    r"(?:(?!to |by |with |and |on |in )\S+ ){0,3}$"
)
_UNCHANGED = re.compile(rf"\b(?:not|never|no) (?:been )?(?:{_CHANGE}) ")
_REPLACED_AFTER = re.compile(
    rf"(?:\w+ )?(?:{ARROW}|(?:has )?handed (?:\w+ ){{0,3}}(?:over|off|to)\b|was (?:replaced|succeeded|renamed)\b"
    r"|(?:has )?(?:left|stepped down|resigned)(?= [.,;)]| in | on |$))"
)
_SUCCESSOR = re.compile(
    rf"\b(?:(?:{_CHANGE}) (?:\w+ ){{0,2}}to|now it (?:is|s)|(?:is|s) now (?:the|at|in|with)|replaced by)\b"
    r"|[,;] now |^until |now(?: \.|$)"
)
_EARLIER = re.compile(
    r"\b(?:previous|previously|former|formerly|original|originally|initial|initially|earlier|prior|old|older|used to"
    r"|at 1th|before that|started (?:at|as)|began (?:at|as)|proposed|suggested"
    r"|mis(?:reported|stated|quoted|typed|takenly)|wrongly|incorrectly|erroneously)\b"
    r"(?! (?:e?mail|message|note|thread|post)s?\b)"
)
_EARLIER_AFTER = re.compile(
    r"(?:\( )?(?:(?:was|were|is) (?:the |an? |only |just )*(?:previous|former|original|initial|earlier|old|proposed"
    r"|suggested|proposal)|previously(?= [.,;)]|$)|originally(?= [.,;)]|$)|initially(?= [.,;)]|$)|at 1th|used to"
    r"|(?:\w+ ){0,2}before(?: that| then| [.,;)]|$))"
)
_LATER = re.compile(
    r"\b(?:now|latest|most recent|later|then|since|subsequently|afterwards?|"
    r"currently|today|eventually|became|(?:replac|supersed)ed by"
    rf"|(?:{_CHANGE}|change|move) (?:\S+ ){{0,9}}to)\b"
)
_LATER_AFTER = re.compile(r"(?:\w+ )?(?:(?:has |later |only |then )?(?:took|taken) over|(?:\w+ ){0,2}now|came later)\b")
_COMING = re.compile(
    r"\b(?:will|is (?:due|set|going) to) (?:change|move|switch|rise|fall|drop|pass|go (?:up|down)) to "
)
_RETRACTED = re.compile(r"^(?:\w+ )?, (?:but|which) (?:\w+ ){0,4}(?:corrected|retracted|withdrew|withdrawn)\b")
_LONG_AGO = re.compile(r"\b(?:old|older|earlier) (?:e?mail|message|note|thread|post)|^before (?:\w+ ){0,2}: ")
_WAS = word_set("was were had")


def time_of(reading: Reading, mention: Span) -> Time:
    """`replaced` is "moved from X", `earlier` is "originally X", and `later` is "now X" or "moved to X"."""
    tokens, clause = reading.tokens, reading.clause_at(mention.start)
    start = clause.start
    if start >= 2 and tokens[start - 1] in ",:" and start - reading.clause_at(start - 2).start <= 4:
        start = reading.clause_at(start - 2).start  # An opening such as "Previously, ".
    words = tokens[max(start, mention.start - 20) : mention.start]
    before, after = " ".join([*words, ""]), " ".join(tokens[mention.end : mention.end + 7])
    if (_REPLACED.search(before) and not _UNCHANGED.search(before)) or _REPLACED_AFTER.match(after):
        return "replaced"
    if _EARLIER_AFTER.match(after):
        return "earlier"
    earlier, later = (max((m.end() for m in pattern.finditer(before)), default=0) for pattern in (_EARLIER, _LATER))
    if _COMING.search(before):
        return "coming"
    if _RETRACTED.search(" ".join(tokens[mention.end : mention.end + 12])) and not later:
        return "earlier"
    if later > earlier or tokens[clause.start - 1 : clause.start] == (ARROW,):
        return "later"
    if earlier:
        return "earlier"
    if not _WAS.isdisjoint(words) or _LONG_AGO.search(before):
        return "was"
    return "later" if _LATER_AFTER.match(after) else "unmarked"


def has_successor(reading: Reading, mention: Span, time: Time) -> bool:
    """Whether the answer goes on to another value, for values such as names whose kind cannot be seen."""
    following = reading.tokens[mention.end : mention.end + 20]
    start = reading.clause_at(mention.start).start
    aside = start > 0 and reading.tokens[start - 1] == "("
    return bool(_SUCCESSOR.search(" ".join(following))) or (time == "earlier" and (aside or "but" in following[:4]))
