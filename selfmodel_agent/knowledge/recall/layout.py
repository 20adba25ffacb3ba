"""How the chosen passages are set before a reader."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from benchmark.api import Context
from benchmark.search.packing import Packer
from benchmark.search.passages import Passage
from selfmodel_agent.knowledge.dates import find_dates

SMALL_BUDGET = 2500
"""Less than this is taken to be for a small model, which cannot follow a history and copies from what it read last."""

_LEAST_ROOM = 100
_NEEDS_CALENDAR = re.compile(r"\b(?:last|this|next)\b.*day\b|day\b.*\bweek\b", re.IGNORECASE)
_BLANK_LINES = re.compile(r"\n\s*\n")


def lay_out(groups: Iterable[Sequence[Passage]], budget: int, *, dated: bool) -> Context:
    """As many of the groups as fit, preferring the earlier ones. With `dated`, relative days are worked out."""
    small = budget < SMALL_BUDGET
    packer = Packer(budget)
    for group in groups:
        packer.add_all([_shown(passage, dated=dated and not small) for passage in group])
        if packer.full or packer.room < _LEAST_ROOM:
            break
    return packer.context(best_last=small)


def _shown(passage: Passage, *, dated: bool) -> Passage:
    """The dates follow the text, so that the author's words stay as they were."""
    text = passage.text
    spans = find_dates(text, passage.time) if dated and _NEEDS_CALENDAR.search(text) else []
    days = {text[span.start : span.end]: span.first for span in spans if span.first == span.last}
    notes = "".join(f" ({words} = {day})" for words, day in days.items() if _NEEDS_CALENDAR.search(words))
    return replace(passage, text=_BLANK_LINES.sub("\n", text) + notes)
