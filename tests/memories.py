"""Opening memories in tests, and looking at what they leave on disk."""

import asyncio
import os
import re
import zlib
from contextlib import asynccontextmanager

import numpy as np

from benchmark.models.pool import Models
from benchmark.search.words import terms
from selfmodel_agent.evidence import store
from selfmodel_agent.knowledge.catalogue import index
from selfmodel_agent.knowledge.memory import Memory
from tests.office import IVO, NOOR, mail


class WordEmbedder:
    """Bags of words, for tests that are not about ranking."""

    name = "words"

    async def embed(self, texts):
        rows = np.full((len(texts), 384), 1e-3, np.float32)
        for row, text in zip(rows, texts, strict=True):
            for term in terms(text):
                row[zlib.crc32(term.encode()) % 384] += 1
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def memory_in(folder, writer=None):
    return Memory(folder, WordEmbedder(), writer)


@asynccontextmanager
async def memory_read_by(endpoint, folder, monkeypatch):
    for name, value in endpoint.env.items():
        monkeypatch.setenv(name, value)
    async with Models(cache_dir=folder / "cache", config={}) as models:
        with memory_in(folder, models.chat("openai/fake")) as memory:
            yield memory


def ingest_in_small_steps(home, environment):
    """The whole life of a process that a test may kill, with many commits for the kill to fall between."""
    os.environ.update(environment)
    store.DOCUMENTS_PER_COMMIT = index.SLICE = 20
    text = "The size of Project Elm is {} pots." + " And so on." * 40

    async def ingest():
        async with Models(cache_dir=home / "cache", config={}) as models:
            with memory_in(home, models.chat("openai/fake")) as memory:
                await memory.ingest(mail(f"m{n}", text.format(n), n, (NOOR, IVO)[n % 2]) for n in range(150))

    asyncio.run(ingest())


def messages_in(body):
    """The number and text of each message of an extraction request."""
    found = re.findall(r'<message n="(\d+)"[^\n]*\n(.*?)\n</message>', body["messages"][-1]["content"], re.S)
    return [(int(number), text) for number, text in found]


def plain_reader(body):
    """Stands in for a model on sentences of the form "The ATTRIBUTE of SUBJECT is VALUE."."""
    form = re.compile(
        r"The (?P<attribute>[a-z ]+) of (?P<subject>[\w ]+?) is (?P<value>[^.,]+)(?:, (?P<since>[^.]+))?\."
    )
    claims = [
        {"message": number, "quote": found[0], "status": "stated", **found.groupdict("")}
        for number, text in messages_in(body)
        for found in form.finditer(text)
    ]
    return {"claims": claims}


def pages_of(folder):
    root = folder / "pages"
    return {path.relative_to(root).as_posix(): path.read_text() for path in sorted(root.rglob("*.md"))}


def files_holding(folder, word):
    """Where a word is, in any letter case, in any file's bytes or name."""
    needle = word.lower().encode()
    return [
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if needle in path.name.lower().encode() or (path.is_file() and needle in path.read_bytes().lower())
    ]


def edit(path, old, new=None):
    """Replace text in a page, or with no `new`, delete the lines that hold it."""
    text = path.read_text()
    assert old in text
    kept = "".join(line for line in text.splitlines(keepends=True) if old not in line)
    path.write_text(kept if new is None else text.replace(old, new))
