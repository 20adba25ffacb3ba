"""The open obligations that bear on a question, as notes for the model that answers it."""

import heapq
import re
from collections.abc import Iterator, Mapping, Sequence

from benchmark.api import Context, Question
from benchmark.search.words import terms
from selfmodel_agent.judgment.intake.wording import topic
from selfmodel_agent.judgment.ranking import Ranked
from selfmodel_agent.knowledge.identity.directory import Directory

MOST_NOTES = 8

_ABOUT_THE_LIST = re.compile(
    r"\b(?:owe[sd]?|owing|outstanding|overdue|to-?dos?|obligations?|a?wait(?:s|ing)?|pending|my (?:plate|list|tasks)"
    r"|i (?:still )?(?:need|have) to|should i)\b",
    re.IGNORECASE,
)


def obligation_notes(
    question: Question, ranked: Sequence[Ranked], priorities: Mapping[str, str], directory: Directory
) -> Iterator[Context]:
    """Best first. One that was heard of after the question's day is left out, since it may not have stood so then."""
    named = {term for entity in directory.mentions(question.text) for name in entity.names for term in terms(name)}
    asked, wants_list = topic(question.text, question.date), bool(_ABOUT_THE_LIST.search(question.text))
    scored = []
    for item in (one.item for one in ranked if one.item.heard <= question.date.date()):
        said = set(
            terms(f"{item.title} {item.quote} {item.party} {item.channel} {priorities.get(item.priority or '', '')}")
        )
        score = len(said & asked) + len(said & named)
        if wants_list or score >= max(1, min(2, len(asked) - 1)):
            scored.append((score, item))
    for _, item in heapq.nlargest(MOST_NOTES, scored, key=lambda pair: pair[0]):
        terms_of_it = item.terms.replace("you owe", "the user owes", 1).replace("you await", "the user awaits", 1)
        yield Context(f"[{item.source_id}] Still open ({terms_of_it}): {item.title}", (item.source_id,))
