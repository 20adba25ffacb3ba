"""The step that every system shares: show a model a context, and take its answer and citations."""

import re
from dataclasses import replace

from benchmark.api import Answer, Context, Question
from benchmark.models.interface import ChatModel, Request, Turn
from benchmark.search.prompt import prompt
from benchmark.search.words import terms

_BRACKETED = re.compile(r"\[((?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]")  # An id may be a file name with brackets of its own.
_CITATION = re.compile(r"[ \t]*[\[(【](S\d+(?:\s*(?:[,;]|and)\s*S\d+)*)[\])】]")
_LEFTOVER = re.compile(r"\s*\b(?:Sources?|Citations?):[\s,;.]*$", re.IGNORECASE)
_FENCE = re.compile(r"<(/?messages)>", re.IGNORECASE)


async def read(model: ChatModel, question: Question, context: Context, instructions: str = "") -> Answer:
    """The model's answer. It cites only sources that were in the context."""
    turns = (system_turn(model, instructions), Turn("user", present(question, context)))
    reply = await model.chat(Request(turns, max_tokens=64 if model.embedded else 400))
    answer = parse_answer(reply.text, context)
    if model.embedded and not answer.source_ids:
        return replace(answer, source_ids=trace(answer.text, question, context))
    return answer


def system_turn(model: ChatModel, instructions: str = "") -> Turn:
    rules = prompt(__package__, "reader_small" if model.embedded else "reader")
    return Turn("system", f"{rules}\n\n{instructions}".strip())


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


def trace(answer: str, question: Question, context: Context) -> tuple[str, ...]:
    """The source that holds most of the words which the answer adds to the question, if one does.

    A small model copies from its sources, but does not name them however it is asked.
    """
    added = set(terms(answer)) - set(terms(question.text))
    held: dict[str, set[str]] = {}
    _, *parts = _BRACKETED.split(context.text)
    source = ""
    for name, text in zip(parts[::2], parts[1::2], strict=True):
        source = name if name in context.source_ids else source
        held.setdefault(source, set()).update(added.intersection(terms(text)))
    likeliest = max(context.source_ids, key=lambda source: len(held.get(source, ())), default="")
    return (likeliest,) if likeliest and len(held.get(likeliest, ())) > len(added) / 2 else ()


def _labelled(context: Context) -> dict[str, str]:
    """Labels count up in reading order."""
    known = set(context.source_ids)
    shown = dict.fromkeys(name for name in _BRACKETED.findall(context.text) if name in known)
    return {f"S{number}": source for number, source in enumerate(shown, 1)}
