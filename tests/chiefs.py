"""A chief of staff for Ivo, the models that it is tried with, and a tick that a test may kill."""

import asyncio
import json
import os
import signal
import sqlite3
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from datetime import date
from email.message import EmailMessage
from mailbox import mbox

from benchmark.models.pool import Models
from selfmodel_agent.evidence.database import transaction
from selfmodel_agent.execution.chief import Chief
from selfmodel_agent.execution.jobs import run_due
from selfmodel_agent.judgment.item import Item
from selfmodel_agent.knowledge.memory import Memory
from tests.memories import WordEmbedder, plain_reader
from tests.office import IVO, START

TODAY = START.date()
ITEM = Item(
    1, 1, "m1", "Send the rota", "Send the rota", "owes", "Noor Haddad", "noor@orchard.example", "", False, TODAY
)


def item(number, **changes):
    return replace(ITEM, id=number, seq=number, source_id=f"m{number}", **changes)


def enter(ledger, *items):
    """Put obligations in the ledger with no message behind them."""
    with transaction(ledger.db):
        for one in items:
            row = {name: getattr(one, name) for name in Item.__slots__} | {"judged_against": ""}
            values = [value.isoformat() if isinstance(value, date) else value for value in row.values()]
            ledger.db.execute(
                f"INSERT INTO obligations ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", values
            )


class Office:
    def __init__(self, memory, chief, model):
        self.memory, self.chief, self.ledger, self.model = memory, chief, chief.ledger, model

    async def receive(self, *documents):
        await self.memory.ingest(documents, claims=False)
        return await self.chief.catch_up(self.memory, self.model)

    def tiers(self):
        return {one.item.source_id: one.tier for one in self.chief.today(TODAY)}

    def events(self):
        return [event.event for event in self.ledger.trail()]


@contextmanager
def office_in(folder, model=None):
    with Memory(folder, WordEmbedder(), model, IVO) as memory, Chief(folder) as chief:
        yield Office(memory, chief, model)


@asynccontextmanager
async def office_read_by(endpoint, folder, monkeypatch):
    for name, value in endpoint.env.items():
        monkeypatch.setenv(name, value)
    async with Models(cache_dir=folder / "cache", config={}) as models:
        with office_in(folder, models.chat("openai/fake")) as office:
            yield office


def step_of(body):
    """Which of intake's requests this is, and its lines."""
    system = body["messages"][0]["content"]
    for step in ("obligations", "follow_ups", "links"):
        if f'Reply with JSON: {{"{step}"' in system:
            return step, [json.loads(line) for line in body["messages"][1]["content"].splitlines() if line[:1] == "{"]
    return None, []


def proposal(line, **changes):
    text = line["text"]
    found = {"message": line["message"], "direction": "owes", "title": text, "quote": text, "due": "", "priority": 0}
    return found | changes


def plain_clerk(body):
    """Stands in for a model: "Please" opens an obligation, "Done" closes it, and "kiln" serves the first priority."""
    step, lines = step_of(body)
    if step == "obligations":
        return {step: [proposal(n, priority=int("kiln" in n["text"])) for n in lines if n["text"].startswith("Please")]}
    if step == "follow_ups":
        closing = (n for n in lines[1:] if n["text"].startswith("Done") and n["subject"] == lines[0]["subject"])
        return {step: [{"message": n["message"], "effect": "closes", "quote": "Done", "due": ""} for n in closing]}
    if step == "links":
        return {step: [{"obligation": n["obligation"], "priority": int("kiln" in n["text"])} for n in lines]}
    return plain_reader(body)


def write_mbox(path, documents):
    box = mbox(path)
    for document in documents:
        (said,), letter = document.messages, EmailMessage()
        letter["Message-ID"], letter["Date"], letter["Subject"] = f"<{document.id}>", said.time, document.title
        letter["From"] = f"{said.author.name} <{said.author.address}>"
        letter["To"] = ", ".join(f"{person.name} <{person.address}>" for person in document.recipients)
        if document.thread:
            letter["References"] = f"<{document.thread}>"
        letter.set_content(said.text)
        box.add(letter)
    box.close()
    return path


def tick_until(home, environment, now, fatal_write, writes):
    """The whole life of a process. It gets SIGKILL as it starts its nth write to a database or a file."""
    os.environ.update(environment)
    connect, rename = sqlite3.connect, os.replace

    def count(statement="COMMIT"):
        if statement.lstrip().startswith(("INSERT", "UPDATE", "DELETE", "COMMIT", "VACUUM")):
            writes.value += 1
            if writes.value == fatal_write:
                os.kill(os.getpid(), signal.SIGKILL)

    def traced(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_trace_callback(count)
        return db

    async def tick():
        async with Models(cache_dir=home / "cache", config={}) as models:
            with Memory(home, WordEmbedder(), model := models.chat("openai/fake")) as memory:
                assert not any(run.failure for run in await run_due(memory, model, now))

    sqlite3.connect, os.replace = traced, lambda *paths: (count(), rename(*paths), count())
    asyncio.run(tick())
