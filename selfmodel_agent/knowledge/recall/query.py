"""Reading a question: whom and what it is about, which days it names, and what is asked of them."""

import re
from dataclasses import dataclass, replace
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
        much one please cite mention according likely might only each all some"""
    )
)
_ASKS_WHEN = re.compile(r"\b(?:when|how long|(?:what|which) (?:date|day|week|month|year))\b", re.IGNORECASE)
_ASKS_WHO = re.compile(r"\b(?:who(?:m|se)?|(?:which|what) (?:person|colleague))\b", re.IGNORECASE)
_ASKS_NOW = re.compile(r"\b(?:now(?:adays)?|current(?:ly)?|latest|present(?:ly)?|still|these days)\b", re.IGNORECASE)
_ASKS_AMOUNT = re.compile(
    r"\b(?:how (?:many|much|long)|number|figure|amount|cost|price|rate|size|percent(?:age)?|value)\b", re.IGNORECASE
)
_ON_FORM = re.compile(r"(?<=[?.]) +(?:Please )?(?:answer|reply|respond|cite)\b[^?.]*\.?", re.IGNORECASE)
"""A sentence that says how to answer, and so nothing of what to look for."""
_MONTH_OF = re.compile(r"\bthe (?=[A-Z])")
"""In a question, "the June audit" is the one in June. The two spellings are of one length."""
_CLAUSE_END = re.compile(r"[:;?.] ")
_ITEM_END = re.compile(r", | and | or ")
_MOST_PARTS = 8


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
    asks_who: bool
    asks_now: bool
    asks_amount: bool
    parts: tuple[tuple[str, ...], ...]
    """The terms of each thing that it lists, if it lists any."""


def read_plainly(question: Question) -> Query:
    """With names taken as words like any other."""
    text = _ON_FORM.sub("", question.text)
    dates = tuple(find_dates(text, question.date) or find_dates(_MONTH_OF.sub(" in ", text), question.date))
    topic = without_dates(text, dates)
    return Query(
        text=text,
        topic=topic,
        terms=_telling(topic),
        people=(),
        aliases=(),
        dates=dates,
        today=question.date.date(),
        asks_when=bool(_ASKS_WHEN.search(question.text)),
        asks_who=bool(_ASKS_WHO.search(question.text)),
        asks_now=bool(_ASKS_NOW.search(question.text)),
        asks_amount=bool(_ASKS_AMOUNT.search(question.text)),
        parts=_listed(topic),
    )


def read_query(question: Question, directory: Directory, subjects: Subjects) -> Query:
    plain = read_plainly(question)
    topic = plain.topic
    mentions = list(directory.scan(topic))
    for mention in reversed(mentions):
        rest = topic[mention.end :].removeprefix("'s").removeprefix("’s")
        topic = topic[: mention.start].removesuffix("Project ") + rest
    entities = dict.fromkeys(entity for mention in mentions for entity in mention.meanings)
    projects = [entity for entity in entities if entity.kind == "project"]
    described = [] if projects else list(subjects.described(topic))
    aliases = tuple(dict.fromkeys(alias for project in projects + described for alias in subjects.aliases(project)))
    if naming := {term for alias in aliases for term in alias.phrase if described}:
        topic = " ".join(word for word in topic.split() if naming.isdisjoint(terms(word)))
    people = tuple(entity for entity in entities if entity.kind != "project")
    return replace(plain, topic=" ".join(topic.split()), terms=_telling(topic), people=people, aliases=aliases)


def _listed(topic: str) -> tuple[tuple[str, ...], ...]:
    clause = max(_CLAUSE_END.split(topic), key=lambda clause: clause.count(", "))
    parts = tuple(filter(None, map(_telling, _ITEM_END.split(clause))))
    return parts[:_MOST_PARTS] if clause.count(", ") > 1 else ()


def _telling(topic: str) -> tuple[str, ...]:
    return tuple(term for term in dict.fromkeys(terms(topic)) if term not in _FRAME)
