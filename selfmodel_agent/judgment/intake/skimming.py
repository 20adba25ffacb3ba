"""How the embedded model reads: code picks the sentences, and the model says what is to be done."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pydantic import BaseModel, Field

from benchmark.models.interface import ChatModel, Embedder, MalformedReplyError, Request, TooLongError, Turn
from benchmark.search.prompt import prompt
from benchmark.search.words import words
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.judgment.intake.circle import Circle
from selfmodel_agent.judgment.intake.findings import Finding, Found
from selfmodel_agent.judgment.intake.rules import Rules
from selfmodel_agent.judgment.intake.wording import ACTIONS, SUBORDINATE, topic
from selfmodel_agent.knowledge.intents import Intent

MOST_CALLS = 60
"""For one intake, however large: each takes about a second. The other obligations keep their sentence as a title."""
REPLY_TOKENS = 40
KEPT_WORDS = 0.5


class Task(BaseModel):
    task: str = Field(max_length=100)


class Skimming(Rules):
    def __init__(self, circle: Circle, priorities: Sequence[Intent], embedder: Embedder, model: ChatModel) -> None:
        super().__init__(circle, priorities, embedder)
        self._model, self._calls_left = model, MOST_CALLS

    async def find(self, entries: Sequence[Entry], *, singly: bool = False) -> Found:
        findings = (await super().find(entries)).findings
        chosen = sorted(findings, key=lambda f: (bool(f.priority), f.entry.time), reverse=True)[: self._calls_left]
        self._calls_left -= len(chosen)
        titled = {finding: await self._titled(finding) for finding in chosen}
        return Found([titled.get(finding, finding) for finding in findings])

    async def _titled(self, finding: Finding) -> Finding:
        turns = (Turn("system", prompt(__package__, "skim")), Turn("user", finding.title))
        with suppress(MalformedReplyError, TooLongError):
            task = " ".join((await self._model.structured(Request(turns, REPLY_TOKENS), Task)).task.split())
            # A model this small copies its examples and drops the point, unless it is held to the sentence.
            said, proposed = topic(finding.title, finding.entry.time), topic(task, finding.entry.time)
            verbs = set(ACTIONS).intersection(words(SUBORDINATE.sub("", finding.title)))
            keeps_verb = task.partition(" ")[0].lower() in verbs
            if keeps_verb and proposed <= said and len(proposed) >= max(2, KEPT_WORDS * len(said)):
                return replace(finding, title=task[0].upper() + task[1:].rstrip(".?"))
        return finding
