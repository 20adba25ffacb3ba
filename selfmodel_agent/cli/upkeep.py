"""`selfmodel check`, `export` and `forget`."""

from datetime import UTC, datetime, time
from pathlib import Path

from selfmodel_agent.cli.options import Flag, Home, opened, parse_day, show


async def check(*, repair: Flag = False, home: Home = None) -> int:
    """Check the databases, the claims, and the pages against their schema. Exits with 1 if anything is wrong.

    Parameters
    ----------
    repair
        First build the index and the pages again. Messages and your edits stay.
    """
    async with opened(home) as (memory, _):
        problems = await memory.check(repair=repair)
    show("\n".join(map(str, problems)) or "The memory is sound.")
    if not repair and any(problem.repairable for problem in problems):
        show("Run `selfmodel check --repair`.")
    return 1 if problems else 0


async def export(folder: Path, /, *, home: Home = None) -> None:
    """Write out the pages as Markdown, and the messages, claims and identities as JSON Lines.

    Parameters
    ----------
    folder
        A new or empty folder.
    """
    async with opened(home) as (memory, _):
        memory.export(folder)
    show(f"Exported to {folder}. `selfmodel forget` does not reach that copy.")


async def forget(
    *,
    source: str | None = None,
    person: str | None = None,
    channel: str | None = None,
    before: str | None = None,
    home: Home = None,
) -> None:
    """Erase messages from the memory for good, with all that came from them. Your mailbox is not touched.

    Parameters
    ----------
    source
        The id of one mail, note or channel's day.
    person
        All that someone wrote, by their name or address, and their page.
    channel
        All that was written in a chat channel, by its name or id.
    before
        All that was sent before this day (UTC).
    """
    from selfmodel_agent.knowledge.pages.markdown import counted

    cutoff = datetime.combine(day, time(), UTC) if (day := parse_day(before)) else None
    async with opened(home) as (memory, _):
        gone = await memory.forget(source=source or "", person=person or "", channel=channel or "", before=cutoff)
    show(f"Forgot {counted(gone.messages, 'message')} in {counted(gone.sources, 'source')}.")
    if gone.mentions:
        show(f"Their name is still in {counted(gone.mentions, 'message')} that others wrote.")
