"""The step that every system shares: show a model a context, and take its answer and citations."""

import re

from benchmark.api import Answer, Context, Question
from benchmark.models.interface import ChatModel, Request, Turn
from benchmark.search.prompt import prompt

_BRACKETED = re.compile(r"\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]")  # An id may be a file name with brackets of its own.
_CITATION = re.compile(r"[ \t]*[\[(【](S\d+(?:\s*(?:[,;]|and)\s*S\d+)*)[\])】]")
_LEFTOVER = re.compile(r"\s*\b(?:Sources?|Citations?):[\s,;.]*$", re.IGNORECASE)
_FENCE = re.compile(r"<(/?messages)>", re.IGNORECASE)


async def read(model: ChatModel, question: Question, context: Context, instructions: str = "") -> Answer:
    """The model's answer. It cites only sources that the model named and that were in the context."""
    rules = prompt(__package__, "reader_small" if model.embedded else "reader")
    turns = (Turn("system", f"{rules}\n\n{instructions}".strip()), Turn("user", present(question, context)))
    reply = await model.chat(Request(turns, max_tokens=64 if model.embedded else 400))
    return parse_answer(reply.text, context)


def present(question: Question, context: Context) -> str:
    """The context and the question as a model sees them. Short labels stand for ids, which are slow to copy."""
    labels = {source: label for label, source in _labelled(context).items()}
    text = _BRACKETED.sub(lambda match: f"[{labels.get(match[1], match[1])}]", context.text)
    # A message must not be able to close the block that marks it as data.
    text = _FENCE.sub(r"(\1)", text)
    return prompt(__package__, "question", context=text, today=f"{question.date:%A %Y-%m-%d}", question=question.text)


def parse_answer(reply: str, context: Context) -> Answer:
    sources = _labelled(context)
    labels = [label for group in _CITATION.findall(reply) for label in re.findall(r"S\d+", group)]
    cited = dict.fromkeys(sources[label] for label in labels if label in sources)
    return Answer(_LEFTOVER.sub("", _CITATION.sub("", reply)).strip(), tuple(cited), context)


def _labelled(context: Context) -> dict[str, str]:
    """Labels count up in reading order."""
    known = set(context.source_ids)
    shown = dict.fromkeys(name for name in _BRACKETED.findall(context.text) if name in known)
    return {f"S{number}": source for number, source in enumerate(shown, 1)}
