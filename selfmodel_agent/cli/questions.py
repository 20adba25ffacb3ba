"""`selfmodel ask` and `selfmodel timeline`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from benchmark.api import InputError
from selfmodel_agent.cli.options import Flag, Home, Model, chief_of, opened, parse_day, show

if TYPE_CHECKING:
    from selfmodel_agent.knowledge.claims.claim import Claim
    from selfmodel_agent.knowledge.history import History

LONGEST_QUESTION = 2000


async def ask(
    question: str, /, *, as_of: str | None = None, explain: Flag = False, model: Model = None, home: Home = None
) -> None:
    """Answer a question, and name the messages that the answer rests on.

    Parameters
    ----------
    question
        In quotes. With `--model none`, the passages that match it are shown in place of an answer.
    as_of
        Answer as things stood on this day. By default, the day of the newest message.
    explain
        Also show the context that the model was given.
    """
    if not 0 < len(question.strip()) <= LONGEST_QUESTION:
        raise InputError(f"A question has 1 to {LONGEST_QUESTION:,} characters.")
    day = parse_day(as_of)
    async with opened(home, model) as (memory, chat):
        asked = memory.question(question, day)
        with chief_of(home) as chief:
            notes = chief.notes(memory, asked)
        if not chat:
            show((await memory.recall(asked, notes=notes)).text or "Nothing in the memory matches.")
            return
        answer = await memory.ask(asked, chat, notes=notes)
        if explain and answer.context:
            show(f"Context, as of {asked.date:%Y-%m-%d}:\n\n{answer.context.text}\n\nAnswer:\n")
        show(answer.text)
        if answer.source_ids:
            show("\nSources:")
        for source_id in answer.source_ids:
            for entry in memory.evidence.of_source(source_id)[:1]:
                author = "" if entry.kind == "chat" else f"{entry.author.name}: "
                show(f"  {entry.time:%Y-%m-%d}  {author}{entry.title}  [{source_id}]")


async def timeline(subject: str, attribute: str = "", /, *, as_of: str | None = None, home: Home = None) -> None:
    """Show what was said about a person, project or thing, and how its facts changed. No model is called.

    Parameters
    ----------
    subject
        Any of its names, or a few words.
    attribute
        Only what has these words, such as "launch date".
    as_of
        Show what held on this day.
    """
    day = parse_day(as_of)
    async with opened(home) as (memory, _):
        found = memory.timeline(subject, attribute, day)
    wanted = f"{subject} {attribute}".strip()
    show("\n\n".join("\n".join(_lines(history)) for history in found) or f"Nothing is recorded about {wanted!r}.")


def _lines(history: History) -> Iterator[str]:
    from selfmodel_agent.knowledge.pages.markdown import unmarked
    from selfmodel_agent.knowledge.pages.statements import shown_value

    yield f"{history.subject}, as of {history.day}"
    if history.notes:
        yield from ("\nYour notes", *(f"  {note}" for note in history.notes))
    for line in history.timelines:
        yield f"\n{line.subject}: {line.attribute}"
        for claim, standing in line.standings(history.day):
            yield f"  {claim.holds}  {shown_value(claim)}  ({standing})  {_credit(claim)}"
    if history.remarks:
        yield "\nWhat was said"
    for claim in history.remarks:
        status = "" if claim.status == "stated" else f"  ({claim.status})"
        yield f"  {claim.holds}  {unmarked(claim.quote)}{status}  {_credit(claim)}"


def _credit(claim: Claim) -> str:
    said = f" on {claim.said.date()}" if claim.said.date() != claim.holds else ""
    return f"— {claim.author}{said} [{claim.source_id}]"
