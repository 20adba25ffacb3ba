"""Reading a question: whom and what it is about, which days it names, and what kind of value it wants."""

import re
from dataclasses import dataclass

from benchmark.api import Question
from benchmark.search.words import terms
from selfmodel_agent.knowledge.dates import DateSpan, find_dates, without_dates
from selfmodel_agent.knowledge.identity.directory import Directory
from selfmodel_agent.knowledge.identity.entity import Entity
from selfmodel_agent.knowledge.recall.traits import Trait

_WANTED = {
    Trait.DATE: r"\b(?:when|date|day|deadline|due|how long)\b",
    Trait.MONEY: r"\b(?:how much|budget|cost|price|fee|spend)\b",
    Trait.PERCENT: r"\b(?:percent\w*|share|rate)\b",
    Trait.NUMBER: r"\b(?:how many|how much|number)\b",
}


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    terms: tuple[str, ...]
    """Without the dates and the names of entities."""
    people: tuple[Entity, ...]
    projects: tuple[Entity, ...]
    dates: tuple[DateSpan, ...]
    wanted: Trait


def read_query(question: Question, directory: Directory) -> Query:
    dates = find_dates(question.text, question.date)
    rest = without_dates(question.text, dates)
    mentions = list(directory.scan(rest))
    for mention in reversed(mentions):
        rest = f"{rest[: mention.start]} {rest[mention.end :]}"
    entities = dict.fromkeys(entity for mention in mentions for entity in mention.meanings)
    return Query(
        text=question.text,
        terms=tuple(dict.fromkeys(terms(rest))),
        people=tuple(entity for entity in entities if entity.kind != "project"),
        projects=tuple(entity for entity in entities if entity.kind == "project"),
        dates=tuple(dates),
        wanted=Trait(sum(trait for trait, cue in _WANTED.items() if re.search(cue, question.text, re.IGNORECASE))),
    )
