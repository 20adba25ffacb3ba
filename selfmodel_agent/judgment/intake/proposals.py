"""All that a model can propose, and the checks that it must pass. No shape has room for a tier, a pin or an action."""

from collections.abc import Sequence
from datetime import date
from typing import Literal

from pydantic import BaseModel

from benchmark.search.words import words
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.judgment.intake.circle import Circle
from selfmodel_agent.judgment.intake.findings import Finding, FollowUp, Lead, shortened
from selfmodel_agent.judgment.intake.wording import due_date, topic
from selfmodel_agent.judgment.item import Direction
from selfmodel_agent.knowledge.intents import Intent

GROUNDED_TITLE = 0.5
"""The share of a title's words that must come from its message. Otherwise the quote is the title."""


class Proposal(BaseModel):
    message: int
    direction: Direction
    title: str
    quote: str
    due: str
    priority: int


class Proposals(BaseModel):
    obligations: list[Proposal]


class Effect(BaseModel):
    message: int
    effect: Literal["updates", "closes"]
    quote: str
    due: str


class Effects(BaseModel):
    follow_ups: list[Effect]


class Link(BaseModel):
    obligation: int
    priority: int


class Links(BaseModel):
    links: list[Link]


def checked_finding(proposal: Proposal, entry: Entry, priorities: Sequence[Intent], circle: Circle) -> Finding | None:
    """None if the message does not hold the quote. A date or a priority that does not exist is left off."""
    if not is_quoted(proposal.quote, entry):
        return None
    party = circle.other_side(entry, circle.called(proposal.quote) or circle.called(entry.words))
    titled, said = topic(proposal.title, entry.time), topic(f"{party.name} {entry.title} {entry.text}", entry.time)
    title = proposal.title if titled and len(titled & said) >= GROUNDED_TITLE * len(titled) else proposal.quote
    due, priority = _due(proposal.due, entry), stated_priority(proposal.priority, priorities)
    return Finding(entry, proposal.direction, shortened(title), proposal.quote, party, due, priority)


def checked_follow_up(effect: Effect, lead: Lead) -> FollowUp | None:
    if not is_quoted(effect.quote, lead.entry):
        return None
    closes = effect.effect == "closes"
    return FollowUp(lead, closes, _due(effect.due, lead.entry), repeats=not closes)


def stated_priority(number: int, priorities: Sequence[Intent]) -> str | None:
    return priorities[number - 1].id if 1 <= number <= len(priorities) else None


def is_quoted(quote: str, entry: Entry) -> bool:
    """Word for word, whatever the case, spacing and punctuation."""
    wanted = " ".join(words(quote))
    return bool(wanted) and any(f" {wanted} " in f" {' '.join(words(text))} " for text in (entry.text, entry.title))


def _due(wording: str, entry: Entry) -> date | None:
    """The model points at the words, and code does the calendar."""
    return due_date(f"by {wording}", entry.time) if is_quoted(wording, entry) else None
