"""Checking a model's proposal against the message. What the message does not bear out is dropped."""

import re
from datetime import date

from pydantic import BaseModel, ConfigDict

from benchmark.search.words import terms
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.knowledge.claims.claim import Claim, Status
from selfmodel_agent.knowledge.dates import resolve_date
from selfmodel_agent.knowledge.validity import holds_from

LONGEST_QUOTE = 600
LONGEST_VALUE = 200
LONGEST_NAME = 80

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+|[$€£%]")
_SPACED_LETTER = r"[^\W_\u0e00-\u0e7f\u3040-\u30ff\u3400-\ud7af]"
"""Thai, Japanese, Chinese and Korean do not mark where every word ends."""
_BETWEEN = r"[^\w$€£%]*_*"


class Proposal(BaseModel):
    """A claim as a model offers it."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    message: int
    quote: str
    subject: str
    attribute: str
    value: str
    status: Status
    since: str | None


def ground(proposal: Proposal, entry: Entry, setting: str) -> Claim | None:
    """The claim, in the message's own spelling, if its quote is in the message and its value in the quote.

    The subject may be named anywhere in `setting`, since a reply often leaves it to the title or an earlier message.
    """
    subject, attribute = (" ".join(name.split()) for name in (proposal.subject, proposal.attribute))
    if max(len(subject), len(attribute)) > LONGEST_NAME or not terms(attribute):
        return None
    if len(proposal.quote) > LONGEST_QUOTE or len(proposal.value) > LONGEST_VALUE:
        return None
    if not (quote := locate(proposal.quote, entry.words) or locate(proposal.quote, entry.title)):
        return None
    if not (value := locate(proposal.value, quote) or _speaker(proposal.value, quote, entry)):
        return None
    if proposal.status != "withdrawn" and _is_the_old_value(value, quote):
        return None
    if not set(terms(subject)) & set(terms(setting)):
        return None
    holds = _holds(proposal.since or "", quote, entry)
    return Claim(
        entry.seq,
        entry.source_id,
        entry.author.name,
        quote,
        entry.time,
        holds,
        proposal.status,
        subject,
        attribute,
        value,
    )


def borne_out(quote: str, entry: Entry | None) -> bool:
    """Whether the message is still there, and still says it."""
    return bool(entry and (locate(quote, entry.words) or locate(quote, entry.title)))


def locate(wanted: str, text: str) -> str | None:
    """The stretch of `text` with the same whole words and numbers, whatever their case and punctuation."""
    if (exact := " ".join(wanted.split())) and re.search(_whole(re.escape(exact)), text):
        return exact if _TOKEN.search(exact) else None
    if not (tokens := _TOKEN.findall(wanted)):
        return None
    found = re.search(_whole(_BETWEEN.join(map(re.escape, tokens))), text, re.I)
    return " ".join(found[0].split()) if found else None


def _whole(pattern: str) -> str:
    """So that 5 is not found in 15, 5.2 or 5,000."""
    return rf"(?<!{_SPACED_LETTER})(?<!\d[.,]){pattern}(?!{_SPACED_LETTER})(?![.,]\d)"


def _is_the_old_value(value: str, quote: str) -> bool:
    literal = re.escape(value)
    replaced = rf"\b(?:from {literal} (?:to|→|->) |(?:instead of|no longer|up from|down from) {literal}(?!\w))"
    return quote.count(value) == 1 and bool(re.search(replaced, quote))


def _speaker(value: str, quote: str, entry: Entry) -> str | None:
    """In "I'll take over the rota", the value is the author, whom the quote does not name."""
    return (
        entry.author.name
        if re.search(r"\b(?:I|me|my|mine)\b", quote, re.I) and locate(value, entry.author.name)
        else None
    )


def _holds(since: str, quote: str, entry: Entry) -> date:
    """The model only points at the words that date a claim. Code does the arithmetic."""
    phrase = locate(since, entry.words) if len(since) <= LONGEST_NAME else None
    return (resolve_date(phrase, entry.time) if phrase else None) or holds_from(quote, entry.time)
