"""Choosing, with no model, the sentences of a message that are worth a line on a page."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest

from benchmark.search.sentences import sentences
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.knowledge.claims.claim import Claim, Status
from selfmodel_agent.knowledge.validity import holds_from

SHORTEST, LONGEST = 24, 320
WORTH_KEEPING = 3
CHARS_PER_REMARK = 400
MOST_REMARKS = 5
TOO_SHORT_ALONE = 45

PREFERENCE = re.compile(
    r"\b(?:prefers?\b(?! to not)|i(?:'m| am)? (?:always|usually|never|rarely|generally|tend to)\b|"
    r"(?:best|easiest) (?:way|time) to reach|no meetings|my (?:working|office) hours)",
    re.I,
)
_CHANGE = re.compile(
    r"\b(?:mov(?:ed|es|ing)|slip(?:ped|s|ping)|pushed (?:back|to|out)|"
    r"postponed|delayed|rescheduled|renamed|chang(?:ed|es)|"
    r"(?:is|are|'s) now|no longer|instead of|(?:up|down) (?:from|to)|raised|lowered|reduced|increased|dropped|cut to|"
    r"decid\w+|decision|agreed|approved|signed|confirmed|chose|going with|settled|cancel\w+|called off|withdr[ae]wn?|"
    r"launch\w*|shipped|released|merged|landed|deployed|finished|completed|resolved|fixed|started|opened|closed|"
    r"blocked|failed|deadline|due|target\w*|scheduled|booked|effective|correction|root cause|budget|costs?|"
    r"owns?|owner|leads?|leading|(?:takes?|took|taking) over|in charge|reports? to|join(?:ed|s|ing)|leav(?:es|ing)|"
    r"hired|promoted|accepted|bought|sold|won|stands for)\b"
)
_WHEN = re.compile(
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|yesterday|(?:next|last) (?:week|month|year)|q[1-4]|"
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d{1,2}|\d{4}-\d\d-\d\d|"
    r"\d{1,2}(?:st|nd|rd|th)? (?:of )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)\b"
)
_FIGURE = re.compile(r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|hundred|thousand)\b")
_NAME = re.compile(r"(?<=[a-z,:] )[A-Z][a-z]{2}")
_ASSERTS = re.compile(r"\b(?:is|are|was|were|has|have|will)\b")
_LEANS_ON_CONTEXT = re.compile(r"\W*(?:it|that|this|they|these|those|he|she|which|if|but|and|so|or|otherwise)\b", re.I)
_SIGNS = ((PREFERENCE, 3), (_NAME, 1), (_ASSERTS, 1))
_LOWER_CASE_SIGNS = ((_CHANGE, 2), (_WHEN, 1), (_FIGURE, 1))
"""A long list of words is searched in half the time when case need not be ignored."""

_STATUSES: dict[Status, re.Pattern[str]] = {
    "proposed": re.compile(
        r"\b(?:propos(?:e|ing|al:)|suggest(?:ing)?|what if|how about|maybe|perhaps|might|we could|"
        r"would like to|tentative\w*)\b|\?$",
        re.I,
    ),
    "withdrawn": re.compile(
        r"(?<!not )(?<!n't )\b(?:cancell?(?:ed|ing)|call(?:ed|ing)? off|withdr[ae]w(?:n|ing)?|scratch that|"
        r"not going ahead|scrapped)\b",
        re.I,
    ),
    "planned": re.compile(
        r"\b(?:will|plan(?:s|ning)? to|going to|scheduled (?:for|to)|aim(?:ing)? (?:to|for))\b|'ll\b", re.I
    ),
}

_CODE_BLOCK = re.compile(r"^```.*?(?:^```|\Z)", re.S | re.M)
_WRAP = re.compile(r"\n(?:(?<=[^\n]{55}[^\n.:!?|]\n)|(?<=[a-z,]\n)(?=[a-z\d]))(?![\s>|#*•-]|\d+[.)] |[\w ]{2,20}: )")
_LIST_MARK = re.compile(r"\s*(?:[-*•]|\d+[.)]|\(\w\))\s+")
_URL = re.compile(r"\(?https?://\S+")


def remarks(entry: Entry) -> list[Claim]:
    """The message's most telling sentences, more of them for a longer message."""
    room = min(MOST_REMARKS, 2 + len(entry.words) // CHARS_PER_REMARK)
    return [
        Claim(
            entry.seq, entry.source_id, entry.author.name, text, entry.time, holds_from(text, entry.time), status(text)
        )
        for _, text in telling_sentences(entry.words)[:room]
    ]


def telling_sentences(text: str) -> list[tuple[int, str]]:
    """The sentences that are worth keeping, each with its weight, the heaviest first.

    A message of some length that has none is still allowed one that comes close.
    """
    weighed = ((_weight(sentence), sentence) for sentence in dict.fromkeys(_prose(text)))
    ranked = sorted(weighed, key=lambda pair: -pair[0])
    bar = WORTH_KEEPING - (len(text) > 2 * TOO_SHORT_ALONE and bool(ranked) and ranked[0][0] < WORTH_KEEPING)
    return [pair for pair in ranked if pair[0] >= bar][: None if bar == WORTH_KEEPING else 1]


def _prose(text: str) -> Iterator[str]:
    """The prose of a message, without its code, tables, headings and quotes. Only white space is changed."""
    for line in _WRAP.sub(" ", _CODE_BLOCK.sub("", text)).splitlines():
        if not line.lstrip().startswith(("|", "# ", "##", "> ")):
            mark = _LIST_MARK.match(line)
            yield from _readable_alone(sentences(" ".join(line[mark.end() if mark else 0 :].split())))


def _readable_alone(run: list[str]) -> Iterator[str]:
    """A very short sentence seldom makes sense without the next."""
    for sentence, following in zip_longest(run, run[1:], fillvalue=""):
        needs_more = following and len(sentence) < TOO_SHORT_ALONE and _weight(sentence) > _weight(following)
        yield f"{sentence} {following}" if needs_more and _weight(f"{sentence} {following}") else sentence


def status(sentence: str) -> Status:
    return next((name for name, cue in _STATUSES.items() if cue.search(sentence)), "stated")


@lru_cache(maxsize=64)
def _weight(sentence: str) -> int:
    prose = _URL.sub("", sentence)
    if not SHORTEST <= len(prose) <= LONGEST or len(sentence) > 2 * LONGEST or prose.endswith(("?", ":", ":**")):
        return 0
    lower = prose.lower()
    total = sum(weight for sign, weight in _LOWER_CASE_SIGNS if sign.search(lower))
    return total + sum(weight for sign, weight in _SIGNS if sign.search(prose)) - bool(_LEANS_ON_CONTEXT.match(prose))
