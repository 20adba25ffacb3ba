"""All the sentences of a corpus, as templates with {slots} and [either|or] choices."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

from pydantic import Field

from benchmark.api import InputError
from corpora.generator.acts import ATTRIBUTE_SLOTS, SLOTS
from corpora.generator.datafile import DATA, Lines, Section, read_data
from corpora.generator.industry import Naming, attribute_names

SLOT = re.compile(r"\{(\w+)\}")
CHOICE = re.compile(r"\[([^\[\]]*)\]")
INDUSTRY_FRAGMENTS = ("topic", "shop_talk")
MAX_FAULTS_SHOWN = 20


class Phrasebook(Section):
    lines: dict[str, Lines]
    fragments: dict[str, Lines] = Field(default_factory=dict)
    """The writer's own slots, which any line may use."""
    attributes: dict[str, Naming] = Field(default_factory=dict)
    """Replaces the words that the workplace and industry files have for these attributes."""


@cache
def default_phrasebook() -> Phrasebook:
    return load_phrasebook(DATA / "wording.yaml")


def load_phrasebook(path: Path) -> Phrasebook:
    book = read_data(path, Phrasebook)
    if faults := list(_faults(book)):
        more = [f"and {len(faults) - MAX_FAULTS_SHOWN} more"] * (len(faults) > MAX_FAULTS_SHOWN)
        raise InputError("\n  ".join([f"{path} is not a usable phrasebook:", *faults[:MAX_FAULTS_SHOWN], *more]))
    return book


def _faults(book: Phrasebook) -> Iterator[str]:
    yield from (f"lines.{act}: there is no such entry" for act in book.lines if act not in SLOTS)
    fragments = [*book.fragments, *INDUSTRY_FRAGMENTS]
    for act, slots in SLOTS.items():
        yield from _entry_faults(f"lines.{act}", book.lines.get(act, ()), slots, fragments)
    reserved = set(re.findall(r"\w+", " ".join(SLOTS.values())))
    for name, templates in book.fragments.items():
        if name in reserved:
            yield f"fragments.{name}: that name is taken by a slot"
        yield from _entry_faults(f"fragments.{name}", templates, "", ["topic"] * (name != "topic"))
    for name, naming in book.attributes.items():
        if name not in attribute_names():
            yield f"attributes.{name}: no industry has this attribute"
        if naming.changed:
            yield from _entry_faults(f"attributes.{name}.changed", naming.changed, ATTRIBUTE_SLOTS, fragments)


def _entry_faults(where: str, templates: Collection[str], slots: str, fragments: Collection[str]) -> Iterator[str]:
    if not templates:
        yield f"{where}: needs at least one template"
    allowed = {*re.findall(r"\w+", slots), *fragments}
    needed = [slot.split("|") for slot in slots.split() if not slot.endswith("?")]
    for template in templates:
        certain = set(SLOT.findall(CHOICE.sub("", template)))
        if re.search(r"[\[\]{}]", SLOT.sub("", CHOICE.sub(r"\1", template))):
            yield f"{where}: unmatched or nested brackets in {template!r}"
        for slot in sorted(set(SLOT.findall(template)) - allowed):
            yield f"{where}: {{{slot}}} is not available in {template!r}"
        for either in needed:
            if certain.isdisjoint(either):
                yield f"{where}: {{{either[0]}}} must appear, outside any [choice], in {template!r}"
