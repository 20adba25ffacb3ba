"""`selfmodel today`, and the commands that correct it."""

import sys
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter, convert

from benchmark.api import InputError
from selfmodel_agent.cli.options import Flag, Home, Model, chief_of, opened, parse_day, show

if TYPE_CHECKING:
    from selfmodel_agent.execution.chief import Chief
    from selfmodel_agent.judgment.corrections import Decision

TierName = Annotated[
    Literal["high", "medium", "low", "auto"],
    Parameter(converter=lambda kind, tokens: convert(kind, [tokens[0].value.lower()])),
]


def today(
    *,
    whole: Annotated[Flag, Parameter(name="--all")] = False,
    on: str | None = None,
    model: Model = None,
    home: Home = None,
) -> None:
    """Show what you owe and await, most important first, with each reason and source.

    Parameters
    ----------
    whole
        Show all of the low tier, not only its first 10.
    on
        Count what is overdue or stale from this day. By default, today.
    """
    from selfmodel_agent.execution.listing import listing

    day = parse_day(on) or date.today()
    with chief_of(home) as chief:
        if chief.behind:
            import asyncio

            if failure := asyncio.run(_catch_up(chief, model)):
                print(f"This list is not up to date: {failure}", file=sys.stderr)
        show(listing(chief.today(day), day, whole=whole))
        if not chief.priorities.all():
            show('\nOnly what serves a priority of yours ranks high. State one: `selfmodel priority add "..."`.')


async def _catch_up(chief: Chief, model: str | None) -> str:
    """The list as it stands is worth showing even when the model is down, or another process is writing."""
    try:
        async with opened(chief.folder, model) as (memory, chat):
            with memory.locked(wait=False):
                return (await chief.catch_up(memory, chat)).failure
    except InputError as error:
        return str(error)


def move(number: int, tier: TierName, /, *, home: Home = None) -> None:
    """Pin an obligation to a tier. Every later run keeps it there.

    Parameters
    ----------
    number
        As `selfmodel today` shows it.
    tier
        auto takes the pin out.
    """
    _correct([number], "unpinned" if tier == "auto" else tier, home)


def deciding(decision: Decision, summary: str) -> Callable[..., None]:
    def command(number: int, /, *more: int, home: Home = None) -> None:
        _correct([number, *more], decision, home)

    command.__doc__ = summary
    return command


ignore = deciding("ignored", "Take obligations off the list. Their reminders do not bring them back.")
restore = deciding("restored", "Put ignored, finished or closed obligations back on the list.")
done = deciding("finished", "Mark obligations as finished.")


def _correct(numbers: list[int], decision: Decision, home: Path | None) -> None:
    with chief_of(home) as chief:
        for item in [chief.ledger.item(number) for number in numbers]:
            changed = chief.correct(item.id, decision)
            place = chief.ledger.item(item.id).state
            now = next((f"{one.tier} ({one.reason})" for one in chief.today() if one.item.id == item.id), place)
            show(f"{item.id}  {item.title}\n{'Now' if changed else 'Already'} {now}.")


def preferences(*, learn: Flag = False, home: Home = None) -> None:
    """Show the preferences that were learned from your corrections. Edit or delete their lines freely.

    Parameters
    ----------
    learn
        Learn now, and not only each night.
    """
    from selfmodel_agent.judgment.preferences import FORM, LIKE_CORRECTIONS
    from selfmodel_agent.knowledge.folder import Folder

    with chief_of(home) as chief:
        if learn:
            with Folder(chief.folder).locked():
                chief.preferences.learn(chief.ledger)
        lines = chief.preferences.lines() if chief.preferences.all() else []
        show("\n".join(lines) or f"None yet. One takes {LIKE_CORRECTIONS} like corrections.")
        items = chief.ledger.items()
        for idle in (one for one in chief.preferences.all() if not any(map(one.covers, items))):
            show(f'"{idle}" fits no obligation so far.')
        show(f"\nThe file is {chief.preferences.path}. {FORM}")


def audit(number: int | None = None, /, *, home: Home = None) -> None:
    """Show the audit trail, oldest first.

    Parameters
    ----------
    number
        Only this obligation's events.
    """
    from selfmodel_agent.judgment.ledger import BY_THE_USER

    with chief_of(home) as chief:
        for event in chief.ledger.trail(number):
            ids = {"obligation": event.obligation, "message": event.message, "draft": event.draft}
            about = ", ".join(f"{name} {value}" for name, value in ids.items() if value)
            actor = "you" if event.event in BY_THE_USER else "agent"
            show(f"{event.id:>5}  {event.time:%Y-%m-%d %H:%M}Z  {actor:<5}  {event.event:<9}  {about}")
