"""How the embedded model reads: code picks a few sentences, and the model only names their parts."""

import heapq
from collections.abc import Iterable, Mapping, Sequence

from pydantic import BaseModel

from benchmark.models.interface import ChatModel, Request, Turn
from benchmark.search.prompt import prompt
from benchmark.search.words import terms
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.knowledge.claims.claim import Claim
from selfmodel_agent.knowledge.claims.grounding import Proposal, ground, locate
from selfmodel_agent.knowledge.claims.remarks import status, telling_sentences
from selfmodel_agent.knowledge.claims.store import Depth, Piece

WORTH_SKIMMING = 5
LONGEST_SENTENCE = 160
MESSAGES_PER_SENTENCE = 6
MOST_SENTENCES = 60
"""For one ingest, however large: each takes seconds."""
REPLY_TOKENS = 48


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
        # A model this small copies from its examples, and repeats itself, unless it is held to the sentence.
        if not locate(fact.subject, sentence) or set(terms(fact.value)) <= set(terms(fact.subject)):
            return []
        proposal = Proposal(message=1, quote=sentence, status=status(sentence), since="", **fact.model_dump())
        claim = ground(proposal, entry, sentence)
        return [claim] if claim else []


def _best(entry: Entry) -> tuple[int, str]:
    return next((pair for pair in telling_sentences(entry.words) if len(pair[1]) <= LONGEST_SENTENCE), (0, ""))
