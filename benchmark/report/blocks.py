"""Paragraphs and tables of plain text. The terminal, Markdown and HTML each lay out the same blocks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    warning: bool = False


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    groups: Sequence[Sequence[Sequence[str]]]
    """Runs of rows that belong together."""
    caption: str = ""
    left: tuple[int, ...] = (0,)
    """The columns of words. The others hold figures."""
    stub: int = 1
    """How many columns to repeat when the table has to be split."""
    topic: str = ""
    """The name of the plot that goes with it."""

    @property
    def rows(self) -> list[Sequence[str]]:
        return [row for group in self.groups for row in group]


Block = Heading | Paragraph | Table


def printable(text: str) -> str:
    """One line, without the control characters that a terminal would obey and XML forbids."""
    return _UNPRINTABLE.sub(" ", text)


def shortened(text: str, most: int) -> str:
    """Cut in the middle, since names and questions that share a start differ at the end."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"
