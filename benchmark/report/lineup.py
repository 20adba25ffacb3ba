"""What to call each entrant, and whom to compare it with."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmark.api import InputError
from benchmark.report.scorecard import Scorecard

_DETAILS: Sequence[Callable[[Scorecard], str]] = (
    lambda card: card.entrant.model,
    lambda card: f"@{card.info.commit}" if card.info.commit else "",
    lambda card: Path(card.origin).name,
    lambda card: card.origin,
)


def names(cards: Sequence[Scorecard]) -> list[str]:
    """The system's name, with as much of model, commit and folder as it takes to tell entrants apart."""
    labels = [card.entrant.system for card in cards]
    for detail in _DETAILS:
        variety = Counter(label for label, _ in set(zip(labels, map(detail, cards), strict=True)))
        labels = [
            f"{label} {detail(card)}".strip() if variety[label] > 1 else label
            for label, card in zip(labels, cards, strict=True)
        ]
    return [f"{label} #{i + 1}" if labels.count(label) > 1 else label for i, label in enumerate(labels)]


def baselines(cards: Sequence[Scorecard], baseline: str | None) -> list[int | None]:
    """For each entrant, the position of the one to compare it with. A baseline itself has None.

    Where the baseline takes in several entrants, as a folder may, each other entrant meets its own counterpart.
    """
    if baseline is None:
        return [None, *(_default_rival(card, cards) for card in cards[1:])]
    chosen = _named(cards, baseline)

    def counterpart(card: Scorecard) -> int:
        mine = card.entrant
        return max(chosen, key=lambda i: (cards[i].entrant.system == mine.system, cards[i].entrant.model == mine.model))

    if len(chosen) == len(cards):
        chosen = [0]
    return [None if index in chosen else counterpart(card) for index, card in enumerate(cards)]


def _default_rival(card: Scorecard, cards: Sequence[Scorecard]) -> int:
    """A system's later models meet its first model. Everything else meets the first entrant."""
    first = next(index for index, other in enumerate(cards) if other.entrant.system == card.entrant.system)
    return first if cards[first].entrant.model != card.entrant.model else 0


def _named(cards: Sequence[Scorecard], baseline: str) -> list[int]:
    labels, place = names(cards), Path(baseline).resolve()
    for matches in (
        [bool(card.origin) and Path(card.origin).resolve() == place for card in cards],
        [label == baseline for label in labels],
        [baseline in (card.entrant.system, card.entrant.model, Path(card.origin).name) for card in cards],
    ):
        if any(matches):
            return [index for index, match in enumerate(matches) if match]
    raise InputError(f"No baseline is called {baseline!r}. Give a run's folder or one of: {', '.join(labels)}.")
