"""A small system for tests of the runner. It pays for one call to ingest, and one for each answer."""

import asyncio
import os
import signal
from pathlib import Path

from pydantic import create_model

from benchmark.api import Answer, Context
from benchmark.models.interface import Request, Turn


class Diary:
    def __init__(self, setup):
        self.setup = setup
        self.lines = {}
        (setup.state / "process").write_text(str(os.getpid()))

    async def ingest(self, documents):
        self.lines |= {document.id: document.messages[0].text for document in documents}
        if self.setup.writer:
            # A class that has no name to be imported by, as some systems make them.
            shape = create_model("Summary", title=(str, ...))
            await self.setup.writer.structured(ask("Summarise: " + " ".join(self.lines.values())), shape)

    async def recall(self, question, budget):
        subject = question.text.removeprefix("Where is ").removesuffix("?")
        found = {id: line for id, line in self.lines.items() if f"{subject} " in line}
        return Context("\n".join(found.values()), tuple(found))

    async def answer(self, question):
        context = await self.recall(question, self.setup.budget)
        opening = Path(__file__).with_name("diary.md").read_text()
        reply = await self.setup.reader.chat(ask(f"{opening}{question.text}\n{context.text}"))
        return Answer(reply.text, context.source_ids, context)

    async def close(self):
        (self.setup.state / "closed").touch()


class Faulty(Diary):
    """Goes wrong on one question, in the way that its options name."""

    async def answer(self, question):
        if "crate 0-1?" not in question.text:
            return await super().answer(question)
        match self.setup.options["fault"]:
            case "raise":
                raise ValueError(f"no luck with {os.environ['OPENAI_API_KEY']}")
            case "die":
                os.kill(os.getpid(), signal.SIGKILL)
            case "exit":
                raise SystemExit("giving up")
            case "cancel":
                raise asyncio.CancelledError
            case "ramble":
                return Answer("word " * 10_000_000)
        return 42


def ask(text):
    return Request((Turn("user", text),), max_tokens=20)
