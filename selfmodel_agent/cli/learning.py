"""`selfmodel ingest`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmark.api import Document, InputError, Person
from selfmodel_agent.cli.options import Home, Model, home_folder, opened, show


async def ingest(*paths: Path, me: str | None = None, model: Model = None, home: Home = None) -> int:
    """Take in mail, chat and notes. What the memory already has is skipped.

    Parameters
    ----------
    paths
        mbox or .eml files, Slack exports, Markdown, or folders of these. With none, finish an earlier ingest.
    me
        Your address or name. It is remembered.
    """
    from rich.console import Console

    from selfmodel_agent.knowledge.pages.markdown import counted

    if missing := [path for path in paths if not path.expanduser().exists()]:
        raise InputError(f"There is no file or folder {missing[0]}.")
    async with opened(home, model, create=bool(paths), owner=_person(me) if me else None) as (memory, chat):
        with Console(stderr=True).status("Starting") as status:
            done = await memory.ingest(_documents(paths, home_folder(home)), progress=status.update)
        claims = f", {counted(done.claims, 'new claim')}" if chat else ""
        show(f"{counted(done.messages, 'new message')}{claims}. Pages: {memory.folder / 'pages' / 'index.md'}")
        if done.messages and not (memory.folder / "owner.json").exists() and (owner := memory.owner):
            show(f"You seem to be {owner.name}. If not, run `selfmodel ingest --me ADDRESS`.")
        if doubtful := memory.directory.doubtful():
            show(f"{counted(len(doubtful), 'possible join')} for you to review: `selfmodel joins`.")
    if done.unread:
        cause = done.failure or "its replies were unusable"
        raise InputError(
            f"The model has yet to read {counted(done.unread, 'message')} ({cause}). Ingest again to retry."
        )
    return 0


def _documents(paths: Sequence[Path], home: Path) -> Iterator[Document]:
    """The memory's own pages are no evidence, even when its folder lies among the user's notes."""
    from corpora.messages.read import read_messages

    own = home.resolve()
    for path in paths:
        if path.expanduser().resolve().is_relative_to(own / "pages") or path.expanduser().resolve() == own:
            raise InputError(f"{path} is part of the memory. Edits to its pages count without an ingest.")
        yield from read_messages(path, skip=lambda found: found.name == own.name and found.resolve() == own)


def _person(text: str) -> Person:
    from email.utils import parseaddr

    return Person(*parseaddr(text)) if "@" in text.lstrip("@") else Person(text.strip().lstrip("@"))
