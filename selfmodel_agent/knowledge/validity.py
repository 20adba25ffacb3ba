"""When a statement holds, which is not always when it was said."""

import re
from collections.abc import Sequence
from datetime import date, datetime

from selfmodel_agent.knowledge.dates import DateSpan, find_dates

_BEFORE = re.compile(
    r"\b(?:effective|effect|force|as (?:of|from)|since|from|starting|beginning|commencing|(?:back|post)-?dated|"
    r"retroactive(?:ly)?|(?:dating|dates|going|goes) back|back (?:on|in)|applies|kicks? in|takes? over|come)"
    r"(?: (?:on|from|to|in|as of|the))*:? $",
    re.IGNORECASE,
)
_AFTER = re.compile(r" (?:onwards?|on[,.]|forward)", re.IGNORECASE)
_REPLACED_BY = re.compile(r",? (?:to|->|→) (?:the )?", re.IGNORECASE)


def holds_from(text: str, said: datetime) -> date:
    """The day that the text says its news takes or took effect, else the day that it was said."""
    effective = effective_date(text, find_dates(text, said))
    return effective.first if effective else said.date()


def effective_date(text: str, spans: Sequence[DateSpan]) -> DateSpan | None:
    """Which of the text's dates, if any, says when its news takes effect."""
    for span, following in zip(spans, [*spans[1:], None], strict=False):
        # In "moved from 3 May to 9 May" the dates are the old and the new value.
        if following and _REPLACED_BY.fullmatch(text, span.end, following.start):
            continue
        if _BEFORE.search(text[max(0, span.start - 40) : span.start]) or _AFTER.match(text, span.end):
            return span
    return None
