"""One call on a bounded context, and one more if the model says what is missing."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace

from benchmark.api import Answer, Context, Question
from benchmark.models.interface import ChatModel
from benchmark.search.prompt import prompt
from benchmark.search.reader import read

LookUp = Callable[[Question, int], Awaitable[Context]]

NO_EVIDENCE = "I don't know. Nothing in the memory bears on this."
_SEARCH = re.compile(r"^\W*SEARCH:(.+)", re.MULTILINE)


async def answer(model: ChatModel, question: Question, look_up: LookUp, budget: int) -> Answer:
    """`look_up` gives the context for a question within a budget."""
    context = await look_up(question, budget)
    if not context.text:
        return Answer(NO_EVIDENCE, context=context)
    # A small model asks for a search whenever it is offered one.
    first = await read(model, question, context, "" if model.embedded else prompt(__package__, "look_up"))
    missing = _SEARCH.search(first.text)
    if not missing:
        return first
    kept = await look_up(question, budget // 2)
    found = await look_up(replace(question, text=missing[1].strip("`* ")), budget - len(kept.text) - 2)
    both = Context(f"{kept.text}\n\n{found.text}", tuple(dict.fromkeys(kept.source_ids + found.source_ids)))
    return await read(model, question, both)
