"""Reading a question: whom and what it is about, which days it names, and what is asked of them."""

import re
from dataclasses import dataclass
from datetime import date

from benchmark.api import Question
from benchmark.search.words import terms
from selfmodel_agent.knowledge.dates import DateSpan, find_dates, without_dates
from selfmodel_agent.knowledge.identity.directory import Directory
from selfmodel_agent.knowledge.identity.entity import Entity
from selfmodel_agent.knowledge.recall.subjects import Alias, Subjects

# Words that frame a question, or place it in time, and say nothing of what it is about.
_FRAME = frozenset(
    terms(
        """now currently current present presently moment latest today still just before after ever already time point
        go going get give tell say said know known name thing things everything anything something kind type sort many
        much one please cite message mention according stand stands likely might only each all some"""
    )
)
_ASKS_WHEN = re.compile(r"\b(?:when|how long|(?:what|which) (?:date|day|week|month|year))\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    topic: str
    """The question without its dates and the names of people and projects."""
    terms: tuple[str, ...]
    """Those of the topic."""
    people: tuple[Entity, ...]
    aliases: tuple[Alias, ...]
    """Every way of referring to the projects that it names."""
    dates: tuple[DateSpan, ...]
    today: date
    asks_when: bool


def read_query(question: Question, directory: Directory, subjects: Subjects) -> Query:
    dates = find_dates(question.text, question.date)
    topic = without_dates(question.text, dates)
    mentions = list(directory.scan(topic))
    for mention in reversed(mentions):
        topic = topic[: mention.start] + topic[mention.end :].removeprefix("'s").removeprefix("’s")
    entities = dict.fromkeys(entity for mention in mentions for entity in mention.meanings)
    projects = [entity for entity in entities if entity.kind == "project"]
    described = [] if projects else list(subjects.described(topic))
    aliases = tuple(dict.fromkeys(alias for project in projects + described for alias in subjects.aliases(project)))
    if naming := {term for alias in aliases for term in alias.phrase if described}:
        topic = " ".join(word for word in topic.split() if naming.isdisjoint(terms(word)))
    return Query(
        text=question.text,
        topic=" ".join(topic.split()),
        terms=tuple(term for term in dict.fromkeys(terms(topic)) if term not in _FRAME),
        people=tuple(entity for entity in entities if entity.kind != "project"),
        aliases=aliases,
        dates=tuple(dates),
        today=question.date.date(),
        asks_when=bool(_ASKS_WHEN.search(question.text)),
    )
