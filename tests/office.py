"""Small invented documents, and the parts that a system needs to read them."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

from benchmark.api import Document, Message, Person, Question, Setup
from benchmark.models.pool import Models

START = datetime(2031, 3, 3, 9, tzinfo=UTC)  # A Monday.
NOOR = Person("Noor Haddad", "noor@orchard.example")
IVO = Person("Ivo Brandt", "ivo@orchard.example")


def chat(id, text, day=0, author=NOOR, channel="general", minute=0):
    time = START + timedelta(days=day, minutes=minute)
    return Document(id, time, "chat", (Message(author, time, text),), title=channel, thread=channel)


def mail(id, text, day=0, author=NOOR, to=(IVO,), subject="Notes", thread=""):
    time = START + timedelta(days=day)
    return Document(id, time, "email", (Message(author, time, text),), subject, thread, tuple(to))


def ask(text, day=100):
    return Question(text, START + timedelta(days=day))


@asynccontextmanager
async def setup_for(folder, endpoint=None, monkeypatch=None, budget=1000, **options):
    """The real embedder, and a reader behind the loopback endpoint."""
    for name, value in endpoint.env.items() if endpoint else ():
        monkeypatch.setenv(name, value)
    async with Models(cache_dir=folder / "cache", config={}) as models:
        yield Setup(folder / "state", "test", budget, models.embedder(), models.chat("openai/fake"), options=options)
