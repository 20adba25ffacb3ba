"""Cutting documents into pieces small enough to rank."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from benchmark.api import Document

PASSAGE_CHARS = 400

# From the most natural place to cut to the least.
_BREAKS = tuple(re.compile(pattern) for pattern in (r"\n\s*\n", r"\n", r"(?<=[.!?])\s", r"\s"))


@dataclass(frozen=True, slots=True)
class Passage:
    """A source's own words, with what is needed to read and cite them."""

    source_id: str
    title: str
    author: str
    time: datetime
    text: str
    position: tuple[int, int] = (0, 0)
    """Which message of the document, and which piece of that message."""

    @property
    def searchable(self) -> str:
        """The words that a question may use to ask for this passage."""
        return f"{self.title}\n{self.author}: {self.text}".strip()


def split_document(document: Document, size: int = PASSAGE_CHARS) -> list[Passage]:
    """Each message in pieces of at most `size` characters. An empty message still has its title and author."""
    return [
        Passage(document.id, document.title, message.author.name, message.time, text, (number, piece))
        for number, message in enumerate(document.messages)
        for piece, text in enumerate(list(split_text(message.text, size)) or [""])
    ]


def split_text(text: str, size: int) -> Iterator[str]:
    """Verbatim pieces of at most `size` characters, cut between paragraphs, lines, sentences or words."""
    start = 0
    while start < len(text):
        end = _cut(text, start, size)
        if piece := text[start:end].strip():
            yield piece
        start = end


def _cut(text: str, start: int, size: int) -> int:
    if len(text) - start <= size:
        return len(text)
    for pattern in _BREAKS:
        if ends := [match.end() for match in pattern.finditer(text, start + size // 3, start + size)]:
            return ends[-1]
    return start + size
