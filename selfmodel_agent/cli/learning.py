"""`selfmodel ingest`."""

from pathlib import Path

from benchmark.api import InputError, Person
from selfmodel_agent.cli.options import Home, Model, home_folder, opened, require_paths, show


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

    from benchmark.models.interface import PendingError
    from selfmodel_agent.execution.chief import Chief
    from selfmodel_agent.execution.sources import read_sources
    from selfmodel_agent.knowledge.folder import Folder
    from selfmodel_agent.knowledge.pages.markdown import counted

    require_paths(paths)
    async with opened(home, model, create=bool(paths), owner=_person(me) if me else None) as (memory, chat):
        with Console(stderr=True).status("Starting") as status, Chief(memory.folder) as chief:
            try:
                done = await memory.ingest(read_sources(paths, home_folder(home)), progress=status.update)
            except PendingError:  # Intake's requests go in the same batch file, which saves a round.
                await chief.catch_up(memory, chat)
                raise
            status.update("Looking for obligations")
            intake = await chief.catch_up(memory, chat) if not done.failure else None
        claims = f", {counted(done.claims, 'new claim')}" if chat else ""
        show(f"{counted(done.messages, 'new message')}{claims}. Pages: {memory.folder / 'pages' / 'index.md'}")
        if me and (owner := memory.owner):
            who = f"{owner.name} <{owner.address}>" if owner.name and owner.address else owner.name or owner.address
            doubt = "" if memory.has_met_owner else " That fits no one person in your messages so far."
            show(f"You are {who}.{doubt}")
        if intake and (intake.opened or intake.updated or intake.closed):
            show(f"{intake} See `selfmodel today`.")
        if intake and intake.failure:
            show(f"Some messages have yet to be read for obligations: {intake.failure}")
        if done.messages and not Folder(memory.folder).owner.exists() and (owner := memory.owner):
            show(f"You seem to be {owner.name}. If not, run `selfmodel ingest --me ADDRESS`.")
        if doubtful := memory.directory.doubtful():
            show(f"{counted(len(doubtful), 'possible join')} for you to review: `selfmodel joins`.")
    if done.unread:
        cause = done.failure or "its replies were unusable"
        raise InputError(
            f"The model has yet to read {counted(done.unread, 'message')} ({cause}). Ingest again to retry."
        )
    return 0


def _person(text: str) -> Person:
    from email.utils import parseaddr

    return Person(*parseaddr(text)) if "@" in text.lstrip("@") else Person(text.strip().lstrip("@"))
