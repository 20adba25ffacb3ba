"""Where the sentences of a text are."""

import re
from itertools import pairwise

_END = re.compile(
    r"\n\s*\n|\n(?=\s*(?:[-*•#|>]|\d+[.)]|[A-Z]))"
    r"|(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|vs|No)\.)(?<!\b(?:e\.g|i\.e|Mrs|k\.a)\.)(?<!^\d\.)[\"”)*]*\s+",
    re.MULTILINE,
)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Start and end of each sentence or list item. Together they cover the text."""
    cuts = [0, *(match.end() for match in _END.finditer(text)), len(text)]
    return [(start, end) for start, end in pairwise(cuts) if text[start:end].strip()]


def sentences(text: str) -> list[str]:
    return [text[start:end].strip() for start, end in sentence_spans(text)]
