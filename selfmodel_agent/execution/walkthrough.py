"""A tour of the real code on invented messages, in a temporary folder, with no model and no network."""

import json
import tomllib
from collections.abc import AsyncIterator, Iterator, Sequence
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from benchmark.api import Document, Message, Person
from benchmark.models.interface import ModelError, Reply, Request
from selfmodel_agent.execution.chief import Chief
from selfmodel_agent.execution.listing import listing
from selfmodel_agent.judgment.intake.proposals import Proposals
from selfmodel_agent.knowledge.memory import Memory

SCRIPT = Path(__file__).with_suffix(".toml")


class Recorded:
    """Answers intake's requests from the script."""

    name = identity = "recorded"
    budget, window, embedded = 8000, 32_000, False

    def __init__(self, messages: Sequence[dict[str, Any]]) -> None:
        self._by_text = {message["text"]: message for message in messages}

    async def chat(self, request: Request) -> Reply:
        raise ModelError("No free text was recorded.")

    async def structured[Shape: BaseModel](self, request: Request, shape: type[Shape]) -> Shape:
        lines = map(json.loads, request.turns[-1].content.splitlines())
        shown = {line["message"]: self._by_text[line["text"]] for line in lines if "message" in line}
        if shape is Proposals:
            proposals = [{"message": n, "direction": "owes", **said["decision"]} for n, said in shown.items()]
            return shape.model_validate({"obligations": proposals})
        effects = [{"message": n, **said["follow_up"]} for n, said in shown.items() if "follow_up" in said]
        return shape.model_validate({"follow_ups": effects})


class NoMeaning:
    """The tour searches nothing, so it need not download the real embedder."""

    name = "none"

    async def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return np.eye(384, dtype=np.float32)[[0] * len(texts)]


async def walkthrough() -> AsyncIterator[str]:
    script = tomllib.loads(SCRIPT.read_text(encoding="utf-8"))
    day, model = script["today"], Recorded(script["messages"])
    yield "The messages are invented. Recorded model decisions stand in for inference. All the rest is the real code."
    with (
        TemporaryDirectory() as home,
        Memory(home, NoMeaning(), owner=Person(*script["owner"])) as memory,
        Chief(home) as chief,
    ):

        async def arrive(batch: int) -> str:
            await memory.ingest(_documents(script, batch))
            return f"From recorded model decisions. {await chief.catch_up(memory, model)}"

        def shown() -> str:
            return listing(chief.today(day), day)

        priority = memory.priorities.state(script["priority"])
        yield f'== 1. Rank. You state one priority, "{priority.text}", and mail arrives.'
        yield await arrive(1)
        yield shown()

        urgent = next(one.item for one in chief.today(day) if one.tier == "medium")
        yield f"== 2. Correct. You run `selfmodel move {urgent.id} low`, twice."
        yield f"Changes recorded: {sum(chief.correct(urgent.id, 'low', day) for _ in range(2))}."

        yield "== 3. Rerun. A final notice follows up the same obligation. The date moves, and your pin stays."
        yield await arrive(2)
        yield shown()

        polls = [one.item for one in chief.today(day) if one.tier == "medium"]
        yield f"== 4. Learn. You ignore {len(polls)} polls, the nightly job learns from that, and another poll arrives."
        for poll in polls:
            chief.correct(poll.id, "ignored", day)
        chief.preferences.learn(chief.ledger)
        yield "\n".join([f"{chief.preferences.path.name}:", *chief.preferences.lines()])
        yield await arrive(3)
        yield shown()

        invalid = script["messages"][-1]
        yield f'== 5. Reject. A mail says "{invalid["text"]}" The decision quotes "{invalid["decision"]["quote"]}"'
        yield await arrive(4)
        yield f"The model had two tries, and then the rules read the mail. Left unread: {chief.ledger.unread()}."
        yield "Audit trail: " + ", ".join(f"{e.event} {e.obligation or ''}".strip() for e in chief.ledger.trail())


def _documents(script: dict[str, Any], batch: int) -> Iterator[Document]:
    for number, said in enumerate(script["messages"], 1):
        if said["batch"] == batch:
            sent = datetime.combine(script["today"], time(8), UTC) + timedelta(minutes=number)
            message, subject = Message(Person(*said["from"]), sent, said["text"]), said["subject"]
            yield Document(f"mail-{number}", sent, "email", (message,), subject, subject, (Person(*script["owner"]),))
