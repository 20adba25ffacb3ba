"""Lets a model reword the sentences that state facts, and keeps only rewordings in which the fact survives."""

import asyncio
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from string import Template

from benchmark.api import InputError
from benchmark.models.interface import ChatModel, ModelError, Request, Turn
from benchmark.models.pool import Models
from corpora.generator.datafile import DATA
from corpora.generator.writer import MONTHS, WEEKDAYS

MAX_TOKENS = 120
MIN_LENGTH, MAX_LENGTH = 0.6, 2
"""Of the original's."""
CONTROLS = {
    ("The fee is now $90.", "From today the fee is $90."): True,
    ("The fee is now $90.", "The fee might become $90."): False,
    ("Wren is being renamed Finch.", "Wren is being merged into Finch."): False,
    ("The fee has been $90 since Monday.", "The fee was $90 until Monday."): False,
}
"""Pairs whose verdict is known. A model that misjudges them would let a fact slip, and so spoil the key."""
_NEGATION = re.compile(r"(?i)\b(?:no|not|never|nobody|nothing)\b|n['’]t\b")
_TIMES = "|".join((*MONTHS, *WEEKDAYS, "today", "tomorrow", "yesterday"))
_PARTICULAR = re.compile(rf"\d+|\b(?:{_TIMES})\b|(?<=[a-z,] )[A-Z][a-z]+")
"""Numbers, days and names: a rewording may neither add nor drop one."""


@dataclass(frozen=True, slots=True)
class Edits:
    kept: Mapping[str, str]
    offered: int
    failed: int

    def apply(self, sentence: str, facts: Sequence[str]) -> str:
        return self.kept.get(sentence, sentence)

    @property
    def summary(self) -> str:
        failures = f" Its calls failed for {self.failed:,}." if self.failed else ""
        return f"The model reworded {len(self.kept):,} of {self.offered:,} sentences; the rest are unchanged.{failures}"


async def reword_with(spec: str, build: Callable[..., object]) -> Edits:
    """`build(editor=...)` generates the corpus. This first pass only collects its sentences."""
    sentences: dict[str, Sequence[str]] = {}

    def collect(sentence: str, facts: Sequence[str]) -> str:
        sentences[sentence] = facts
        return sentence

    build(editor=collect)
    async with Models() as models:
        return await reword(models.chat(spec), sentences)


async def reword(model: ChatModel, sentences: Mapping[str, Sequence[str]]) -> Edits:
    await _vet(model)
    outcomes = await asyncio.gather(*(_reword(model, *item) for item in sentences.items()), return_exceptions=True)
    errors = [outcome for outcome in outcomes if isinstance(outcome, BaseException)]
    for error in errors:
        if not isinstance(error, ModelError):
            raise error
    kept = {old: new for old, new in zip(sentences, outcomes, strict=True) if isinstance(new, str) and new != old}
    return Edits(kept, len(sentences), len(errors))


async def _reword(model: ChatModel, sentence: str, facts: Sequence[str]) -> str:
    new = (await _ask(model, "reword", MAX_TOKENS, sentence=sentence, facts="; ".join(facts) or "none")).strip('"')
    if new == sentence or not keeps_particulars(sentence, new, facts):
        return sentence
    return new if await _same_facts(model, sentence, new) else sentence


async def _same_facts(model: ChatModel, original: str, rewording: str) -> bool:
    return (await _ask(model, "same_facts", 8, original=original, rewording=rewording)).lower().startswith("yes")


async def _vet(model: ChatModel) -> None:
    try:
        verdicts = [await _same_facts(model, *pair) for pair in CONTROLS]
    except ModelError as error:
        raise InputError(f"{model.name} could not be asked: {error}") from error
    if verdicts != list(CONTROLS.values()):
        raise InputError(f"{model.name} cannot tell whether a rewording keeps a fact. Use a stronger model, or none.")


async def _ask(model: ChatModel, prompt: str, max_tokens: int, **slots: str) -> str:
    text = Template((DATA / "prompts" / f"{prompt}.md").read_text(encoding="utf-8")).substitute(slots)
    return (await model.chat(Request((Turn("user", text),), max_tokens))).text.strip()


def keeps_particulars(old: str, new: str, facts: Sequence[str]) -> bool:
    """The checks that need no judgment. Facts keep their order, since "from A to B" is not "from B to A"."""
    before, after = old.lower(), new.lower()
    return (
        "\n" not in new
        and MIN_LENGTH <= len(new) / len(old) <= MAX_LENGTH
        and all(fact.lower() in after for fact in facts)
        and _in_order(facts, before) == _in_order(facts, after)
        and all(word.lower() in before for word in _PARTICULAR.findall(new))
        and all(word.lower() in after for word in _PARTICULAR.findall(old))
        and set(re.findall(r"\d+", old)) == set(re.findall(r"\d+", new))
        and bool(_NEGATION.search(old)) == bool(_NEGATION.search(new))
        and ("?" in old) == ("?" in new)
    )


def _in_order(facts: Sequence[str], text: str) -> list[str]:
    return sorted(facts, key=lambda fact: text.index(fact.lower()))
