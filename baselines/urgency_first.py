"""A baseline for ranking: whatever asks for something, loudest and soonest first. It ignores stated priorities."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from benchmark.api import Answer, Document, InputError, Message, Obligation, Question, Setup, Tier
from benchmark.search.options import Options, read_options

CAP = 10

_ASKS = re.compile(
    r"\b(?:(?:can|could|would|will) you|please|need (?:you|your)|you (?:must|need to|have to)"
    r"|(?:i|you)(?:['’]ll| will) (?:send|get|have|need)|urgent|action required|reminder|is (?:over)?due)\b",
    re.I,
)
_URGENCY = (
    (
        3,
        re.compile(
            r"\b(?:urgent\w*|asap|immediately|right away|critical|overdue|final notice|action required)\b", re.I
        ),
    ),
    (2, re.compile(r"\b(?:today|tonight|tomorrow|eod|end of (?:the )?day|hours|mandatory|must)\b", re.I)),
    (1, re.compile(r"\b(?:deadline|due|reminder|important|by (?:\w+day|\d|the \d))|!", re.I)),
)
_SETTLES = re.compile(r"\b(?:done|sent|attached|signed|submitted|approved|received|never mind|no longer)\b", re.I)


class UrgencyFirst:
    """A mail thread is one obligation, as is each request in chat. The user's corrections are kept."""

    options_schema = Options

    def __init__(self, setup: Setup) -> None:
        read_options("urgency-first", setup.options, Options)
        self._owner = setup.owner
        self._requests: dict[str, list[tuple[Document, Message]]] = {}
        self._decisions: dict[str, Tier | Literal["ignored"]] = {}

    async def prioritise(self, priorities: Sequence[str]) -> None:
        """Urgency is all that counts here."""

    async def ingest(self, documents: Sequence[Document]) -> None:
        for document in documents:
            for position, message in enumerate(document.messages):
                key = (document.thread or document.id) if document.source == "email" else f"{document.id}#{position}"
                if _ASKS.search(message.text) and self._involves_owner(document, message):
                    self._requests.setdefault(key, []).append((document, message))
                elif _SETTLES.search(message.text):
                    self._requests.pop(key, None)

    async def agenda(self, now: datetime) -> Sequence[Obligation]:
        """The ten most urgent are high, and the next ten medium."""
        tiers: dict[Tier, list[str]] = {"high": [], "medium": [], "low": []}
        for key, decision in self._decisions.items():
            if decision != "ignored" and key in self._requests:
                tiers[decision].append(key)
        for key in sorted(self._requests.keys() - self._decisions.keys(), key=self._urgency, reverse=True):
            tiers["high" if len(tiers["high"]) < CAP else "medium" if len(tiers["medium"]) < CAP else "low"].append(key)
        return [self._obligation(key, tier) for tier, keys in tiers.items() for key in keys]

    async def correct(self, obligation_id: str, decision: Tier | Literal["ignored"]) -> None:
        self._decisions[obligation_id] = decision

    async def answer(self, question: Question) -> Answer:
        raise InputError("urgency-first ranks obligations and answers no questions. Use it with `memgauge rank`.")

    def _involves_owner(self, document: Document, message: Message) -> bool:
        if not self._owner or document.source == "email" or document.headers.get("channel_type") == "dm":
            return True
        names = [*self._owner.name.split()[:1], self._owner.handle]
        return message.author.name == self._owner.name or any(n and n.lower() in message.text.lower() for n in names)

    def _urgency(self, key: str) -> tuple[int, datetime, str]:
        text = " ".join(f"{document.title} {message.text}" for document, message in self._requests[key])
        return sum(weight for weight, cue in _URGENCY if cue.search(text)), self._requests[key][-1][1].time, key

    def _obligation(self, key: str, tier: Tier) -> Obligation:
        document, message = self._requests[key][0]
        sources = tuple(dict.fromkeys(document.id for document, _ in self._requests[key]))
        return Obligation(key, " ".join(f"{document.title}: {message.text}".split())[:300], tier, sources)
