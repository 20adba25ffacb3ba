"""A judge sees a question, its key and an answer, and never whose answer it is."""

import json
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import Protocol

from pydantic import BaseModel, StrictBool

from benchmark.models.cache import digest
from benchmark.models.interface import ChatModel, ModelError, Request, Turn
from benchmark.results import Verdict
from benchmark.scoring.edition import edition
from benchmark.scoring.rules import BLANK
from benchmark.scoring.wording import for_judge
from benchmark.suite.key import Key


class Judge(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def identity(self) -> str:
        """A hash of its model and prompt."""

    async def verdict(self, question: str, key: Key, answer: str, now: datetime | None) -> Verdict:
        """Raises `ModelError` when its model fails."""


async def ask(judge: Judge, question: str, key: Key, answer: str, now: datetime | None) -> Verdict:
    """An outage or an unreadable reply is unscored. A pending batch and a stopped run are raised."""
    if not answer.strip():
        return BLANK
    try:
        return await judge.verdict(question, key, answer, now)
    except ModelError as error:
        return Verdict(correct=None, reason=str(error))


@cache
def prompt(name: str) -> str:
    return (files("benchmark.scoring") / "prompts" / f"{name}.md").read_text(encoding="utf-8").strip()


class Ruling(BaseModel):
    reason: str
    correct: StrictBool


class PromptedJudge:
    """A capable chat model that follows `prompts/judge.md`."""

    def __init__(self, model: ChatModel) -> None:
        self._model = model
        self.name = model.name
        self.identity = digest(model.identity, prompt("judge"), edition("judge", "wording"))

    async def verdict(self, question: str, key: Key, answer: str, now: datetime | None) -> Verdict:
        # As a JSON string, an answer cannot close its own quotation and speak as the prompt.
        asked_on = {"asked_on": f"{now:%Y-%m-%d}"} if now else {}
        case = json.dumps(
            {"question": question, **asked_on, "key": for_judge(key), "answer": answer}, ensure_ascii=False
        )
        turns = Turn("system", prompt("judge")), Turn("user", case)
        ruling = await self._model.structured(Request(turns, max_tokens=300), Ruling)
        return Verdict(correct=ruling.correct, reason=ruling.reason)
