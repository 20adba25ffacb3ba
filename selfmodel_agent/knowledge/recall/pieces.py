"""Cutting a message into the passages that are ranked and shown."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from benchmark.search.passages import split_text
from benchmark.search.sentences import sentences
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.knowledge.dates import find_dates
from selfmodel_agent.knowledge.recall.traits import Trait, traits
from selfmodel_agent.knowledge.recall.values import figures
from selfmodel_agent.knowledge.validity import effective_date

MAIL_CHARS = 300
CHAT_CHARS = 600
"""A chat message makes one point, and is best kept whole. A mail makes several."""

_LINK = re.compile(r"\[([^\[\]\n]*)\]\((https?://[^()\s]*)\)")


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    traits: Trait
    holds: int
    """The ordinal of the day from which it says that it holds."""
    figures: tuple[str, ...]


def cut(entry: Entry, is_known: Callable[[str], bool]) -> Iterator[Piece]:
    """The author's words, then the sentences that they quote and that the memory has from nowhere else."""
    # The addresses behind links can outweigh a mail's words. They follow it, where they can still be found.
    links = dict.fromkeys(f"{label}: {address}" for label, address in _LINK.findall(entry.words))
    size = CHAT_CHARS if entry.kind == "chat" else MAIL_CHARS
    for text in list(split_text(_LINK.sub(r"\1", entry.words), size)) or [""]:
        yield _piece(text, entry, aside=False)
    unheard = [s for s in sentences(entry.quoted) if not _is_slight(s) and not is_known(s)]
    for text in split_text(" ".join(unheard), size):
        yield _piece(f"> {text}", entry, aside=True)
    for text in split_text("\n".join(links), size):
        yield _piece(text, entry, aside=True)


def _piece(text: str, entry: Entry, *, aside: bool) -> Piece:
    dates, said = find_dates(text, entry.time), entry.time.date()
    effective = effective_date(text, dates)
    return Piece(
        text,
        traits(text, dated=bool(dates), aside=aside, mail=entry.kind != "chat"),
        (effective.first if effective else said).toordinal(),
        tuple(figures(text, dates, effective, said)),
    )


def _is_slight(sentence: str) -> bool:
    """An attribution line or a greeting."""
    return sentence.endswith(":") or len(sentence.split()) < 4
