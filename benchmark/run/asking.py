"""Putting questions to a system, and checking what comes back."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager

from benchmark.api import Answer, AnswersMany, Context, InputError, Question, Recalls, System
from benchmark.models.usage import Usage, metering
from benchmark.run.concurrently import for_each
from benchmark.run.failures import contained
from benchmark.run.plan import Unit

MAX_ANSWER = 100_000
MAX_SOURCES = 10_000

Receive = Callable[[int, Answer | Exception, Usage], Awaitable[None]]
Slot = Callable[[], AbstractAsyncContextManager[None]]


async def ask_all(
    system: System, unit: Unit, questions: Sequence[Question], slot: Slot, at_once: int, receive: Receive
) -> None:
    """`receive` gets each question's position, outcome and cost as it arrives. The slots are the whole run's."""
    if unit.kind == "answers" and isinstance(system, AnswersMany):
        with metering() as meter:
            async for position, outcome in system.answer_all(questions):
                await receive(position, outcome if isinstance(outcome, Exception) else _checked(outcome), meter.take())
        return

    async def ask(position: int) -> None:
        async with slot():
            with metering() as meter:
                try:
                    with contained():
                        outcome = _checked(await _ask(system, unit, questions[position]))
                except Exception as error:
                    outcome = error
            await receive(position, outcome, meter.usage)

    await for_each(range(len(questions)), ask, min(at_once, len(questions)))


async def _ask(system: System, unit: Unit, question: Question) -> Answer:
    if unit.kind == "answers":
        return await system.answer(question)
    assert isinstance(system, Recalls)
    context = await system.recall(question, unit.budget)
    # What lies past the budget earns nothing.
    return Answer("", context.source_ids, Context(context.text[: unit.budget], context.source_ids))


def _checked(answer: object) -> Answer | Exception:
    if not isinstance(answer, Answer) or not isinstance(answer.text, str):
        return InputError(f"The system returned {type(answer).__name__}, not an Answer with text.")
    if len(answer.text) > MAX_ANSWER or len(answer.source_ids) > MAX_SOURCES:
        return InputError(f"An answer may have at most {MAX_ANSWER:,} characters and {MAX_SOURCES:,} sources.")
    shown = answer.context and Context(_text(answer.context.text), tuple(map(_text, answer.context.source_ids)))
    return Answer(_text(answer.text), tuple(map(_text, answer.source_ids)), shown)


def _text(value: object) -> str:
    """Half of a surrogate pair, as a cut-off reply can end with, cannot be written to a file."""
    return str(value).encode(errors="replace").decode()
