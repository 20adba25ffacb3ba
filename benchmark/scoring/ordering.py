"""The order in which an answer puts a list of items."""

import re
from collections.abc import Sequence
from datetime import datetime

from benchmark.scoring.phrases import Span, find_reworded
from benchmark.scoring.reading import Reading
from benchmark.scoring.tokens import STOPS

_BACKWARDS = re.compile(
    r"\b(?:(?:latest|newest|recent) (?:1th|to (?:earliest|oldest))|reverse (?:chronological|order))\b"
)
_SWAPS = re.compile(
    r"\b(?:(?<!, )(?<!and )after(?! that| which| this| it)|followed(?! by)|following|follows|preceded by)\b"
)


def order_given(reading: Reading, items: Sequence[Sequence[str]], now: datetime) -> list[int]:
    """The numbers of the items that the answer names, in the order that it gives them."""
    places = [
        sorted(m for alias in item for m in find_reworded(alias, reading.tokens, now) if not reading.is_declined(m))
        for item in items
    ]
    firsts = _firsts(places, 0)
    if ":" in reading.tokens:
        # What comes before a colon may only restate the items.
        listed = _firsts(places, reading.tokens.index(":"))
        firsts = listed if len(listed) == len(firsts) else firsts
    order = _in_time(reading, firsts)
    opening = " ".join(reading.tokens[: firsts[0][0].start]) if firsts else ""
    backwards = bool(_BACKWARDS.search(opening)) and not _BACKWARDS.search(" ".join(reading.question.tokens))
    return order[::-1] if backwards else order


def _firsts(places: Sequence[Sequence[Span]], start: int) -> list[tuple[Span, int]]:
    firsts: list[tuple[Span, int]] = []
    for item, spans in enumerate(places):
        # Where one item's name is part of another's, the longer name has the place.
        longer = {at: o for other in places if other is not spans for o in other for at in range(*o)}
        for span in spans:
            around = longer.get(span.start, span)
            if span.start >= start and around.end - around.start <= span.end - span.start:
                firsts.append((span, item))
                break
    return sorted(firsts)


def _in_time(reading: Reading, firsts: Sequence[tuple[Span, int]]) -> list[int]:
    """ "B came after A" and "Before B, A" both put A first."""
    order: list[int] = []
    for at, (span, item) in enumerate(firsts):
        if at == 0:
            order.append(item)
            continue
        previous, neighbour = firsts[at - 1]
        between = reading.tokens[previous.end : span.start]
        fronted = reading.sentence_before(previous.start)[:1] == ("before",) and at == 1
        swapped = STOPS.isdisjoint(between) and (fronted or _SWAPS.search(" ".join(between)))
        order.insert(order.index(neighbour) if swapped else len(order), item)
    return order
