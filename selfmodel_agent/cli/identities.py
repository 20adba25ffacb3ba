"""`selfmodel joins`, `join` and `separate`."""

import shlex
from typing import TYPE_CHECKING

from selfmodel_agent.cli.options import Home, opened, show

if TYPE_CHECKING:
    from selfmodel_agent.knowledge.identity.entity import Join


async def joins(*, home: Home = None) -> None:
    """List the accounts and project names that were joined, and the doubtful joins that wait for you."""
    async with opened(home) as (memory, _):
        made, doubtful = memory.directory.joins(), memory.directory.doubtful()
    if made:
        show("Joined. Undo one with `selfmodel separate ONE OTHER`.")
        show("\n".join(map(_line, made)) + "\n")
    if doubtful:
        show("Waiting for you. Decide with `selfmodel join ONE OTHER` or `selfmodel separate ONE OTHER`.")
    show("\n".join(map(_line, doubtful)) or "No join is waiting for you.")


async def join(one: str, other: str, /, *, home: Home = None) -> None:
    """Say that two accounts are one person, or two names one project.

    Parameters
    ----------
    one
        An address, a chat id or a name.
    other
        Another.
    """
    async with opened(home) as (memory, _):
        memory.join(one, other)
    show(f"Joined {one} and {other}.")


async def separate(one: str, other: str, /, *, home: Home = None) -> None:
    """Undo a join, or turn down a doubtful one. The two stay apart until you join them.

    Parameters
    ----------
    one
        An address, a chat id or a project's name, as `selfmodel joins` shows it.
    other
        Another.
    """
    async with opened(home) as (memory, _):
        memory.separate(one, other)
    show(f"{one} and {other} are apart.")


def _line(join: Join) -> str:
    pair = shlex.join(key.partition(":")[2] for key in (join.left, join.right))
    return f"  {pair}  ({join.reason})" + (f" [{join.source_id}]" if join.source_id else "")
