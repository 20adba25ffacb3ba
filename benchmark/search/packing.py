"""Fitting passages into a budget, laid out the same way for every system."""

from collections.abc import Iterable, Sequence

from benchmark.api import Context
from benchmark.search.passages import Passage

_MOST_MISFITS = 50
"""A budget is full when this many offers have not fitted. Looking further would cost time in the corpus's size."""


class Packer:
    """Collects passages while they fit, and shows them oldest first, with one header for each source."""

    def __init__(self, budget: int) -> None:
        self.room = budget
        self._sources: dict[str, dict[tuple[int, int], Passage]] = {}
        self._misfits = 0

    @property
    def full(self) -> bool:
        return self._misfits >= _MOST_MISFITS

    def add(self, passage: Passage) -> bool:
        """Whether the passage is now in the context."""
        held = self._sources.get(passage.source_id, {})
        if passage.position in held:
            return True
        cost = len(passage.text) + len(_GAP)
        if not held:
            cost += len(_header(passage)) + 1
        if all(message != passage.position[0] for message, _ in held):
            cost += len(_byline(passage)) + 1 - len(_GAP)
        if cost > self.room:
            self._misfits += 1
            return False
        self.room -= cost
        self._sources.setdefault(passage.source_id, held)[passage.position] = passage
        return True

    def add_all(self, passages: Sequence[Passage]) -> bool:
        """Add passages that would mislead one without another: all of them, or none."""
        room, sources = self.room, {source: dict(held) for source, held in self._sources.items()}
        if all(map(self.add, passages)):
            return True
        self.room, self._sources = room, sources
        return False

    def context(self, *, best_last: bool = False) -> Context:
        """The source ids keep the order in which they were offered, so the first is the best match."""
        sources = [[held[position] for position in sorted(held)] for held in self._sources.values()]
        if best_last:
            sources.reverse()
        else:
            sources.sort(key=lambda passages: (passages[0].time, passages[0].source_id))
        return Context("\n\n".join(map(_block, sources)), tuple(self._sources))


def pack(passages: Iterable[Passage], budget: int) -> Context:
    """As many of the passages as fit, preferring the earlier ones."""
    packer = Packer(budget)
    for passage in passages:
        packer.add(passage)
        if packer.full:
            break
    return packer.context()


_GAP = " … "


def _header(passage: Passage) -> str:
    return f"[{passage.source_id}] {passage.title}".rstrip() + " "


def _byline(passage: Passage) -> str:
    return f"{passage.time:%Y-%m-%d} {passage.author}: "


def _block(passages: list[Passage]) -> str:
    text = _header(passages[0]).rstrip()
    message, piece = -1, -1
    for passage in passages:
        if passage.position[0] != message:
            text += "\n" + _byline(passage)
        else:
            text += " " if passage.position[1] == piece + 1 else _GAP
        text += passage.text
        message, piece = passage.position
    return text
