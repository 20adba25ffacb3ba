"""Sentences that say that two names mean the same, such as "Kite is now called Heron"."""

import re

_SURE = re.compile(
    r"\b(?:re-?nam\w+|re-?brand\w*|re-?christen\w*|re-?titl\w+|formerly|known as|a\.?k\.?a|n[ée]e|go(?:es|ing)? by|"
    r"(?:new|old|former|previous|working|another|code) ?(?:name|title)|(?:name|title) (?:has )?chang\w+|nickname\w*|"
    r"(?:now|be|been|being|was|previously|once|also) (?:called|named)|used to (?:be|call)|answers to)\b"
)
_POSSIBLE = re.compile(
    r"\b(?:nam(?:e[ds]?|ing)|call(?:s|ed|ing)?|bec[oa]mes?|is now|now on|previously|originally|refer\w*|know\w*|"
    r"same (?:project|thing|work|person)|label\w*|dubbed|means?)\b|\((?:was|ex|now)\b|->|→|="
)
_UNSETTLED = re.compile(
    r"\?|\b(?:should we|shall we|could|might|maybe|what if|propos\w+|suggest\w*|won['’]t|never|"
    r"(?:not|n['’]t)(?: \w+){0,2} (?:re-?nam\w+|called|the same|known))\b",
    re.IGNORECASE,
)


def is_explicit(sentence: str) -> bool:
    """Whether it has words that are used for little but naming."""
    return bool(_SURE.search(sentence.lower()))


def may_name(sentence: str) -> bool:
    return is_explicit(sentence) or bool(_POSSIBLE.search(sentence.lower()))


def is_settled(sentence: str) -> bool:
    """Whether it is no question, proposal or denial."""
    return not _UNSETTLED.search(sentence)
