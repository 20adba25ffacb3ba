"""How the embedded model reads: code picks a few sentences, and the model only names their parts."""

import heapq
from collections.abc import Iterable, Mapping, Sequence

from pydantic import BaseModel

from benchmark.models.interface import ChatModel, Request, Turn
from benchmark.search.prompt import prompt
from benchmark.search.words import terms
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.knowledge.claims.claim import Claim, Status
from selfmodel_agent.knowledge.claims.grounding import Proposal, ground, locate
from selfmodel_agent.knowledge.claims.remarks import status, telling_sentences
from selfmodel_agent.knowledge.claims.store import Depth, Piece
from selfmodel_agent.knowledge.dates import find_dates

WORTH_SKIMMING = 3
CHARS_PER_POINT = 100
"""The longer a sentence, the likelier a small model is to take the wrong part of it."""
MESSAGES_PER_SENTENCE = 5
MOST_SENTENCES = 100
"""For one ingest, however large: each takes about a second."""
REPLY_TOKENS = 48

_PLAIN_ATTRIBUTES = terms("amount budget cost date deadline delivery event location name owner price status time value")


class Fact(BaseModel):
    subject: str
    attribute: str
    value: str


class Skimming:
    depth: Depth = "skim"

    def __init__(self, model: ChatModel) -> None:
        self._model = model

    def plan(self, entries: Iterable[Entry]) -> list[list[Piece]]:
        best = [(_best(entry)[0], entry.time, entry.seq) for entry in entries]
        room = min(MOST_SENTENCES, 1 + len(best) // MESSAGES_PER_SENTENCE)
        return [[(seq, 0)] for weight, _, seq in heapq.nlargest(room, best) if weight >= WORTH_SKIMMING]

    async def read(self, pieces: Sequence[Piece], entries: Mapping[int, Entry]) -> list[Claim]:
        entry = entries[pieces[0][0]]
        _, sentence = _best(entry)
        turns = (Turn("system", prompt(__package__, "skim")), Turn("user", sentence))
        fact = await self._model.structured(Request(turns, REPLY_TOKENS), Fact)
        if not _is_plausible(fact, sentence, entry):
            return []
        proposal = Proposal(
            message=1, quote=sentence, status=_status(fact, sentence, entry), since="", **fact.model_dump()
        )
        claim = ground(proposal, entry, sentence)
        return [claim] if claim else []


def _status(fact: Fact, sentence: str, entry: Entry) -> Status:
    """Whatever the wording, a day that is still to come is no more than a plan."""
    ahead = any(span.first > entry.time.date() for span in find_dates(fact.value, entry.time))
    worded = status(sentence)
    return "planned" if ahead and worded == "stated" else worded


def _is_plausible(fact: Fact, sentence: str, entry: Entry) -> bool:
    """A model this small copies its examples, repeats itself and invents attributes, unless held to the sentence."""
    named = bool(locate(fact.subject, sentence)) and not find_dates(fact.subject, entry.time)
    definite = any(char.isupper() or char.isdigit() for char in fact.value)
    attribute_known = set(terms(fact.attribute)) <= {*terms(sentence), *_PLAIN_ATTRIBUTES}
    return named and definite and attribute_known and not set(terms(fact.value)) <= set(terms(fact.subject))


def _best(entry: Entry) -> tuple[float, str]:
    candidates = ((weight - len(text) / CHARS_PER_POINT, text) for weight, text in telling_sentences(entry.words))
    return max(candidates, default=(0, ""))
