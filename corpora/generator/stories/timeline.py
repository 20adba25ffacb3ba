"""The history of one attribute. When a value was said and when it became true are two different days."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from corpora.generator.values import Value
from corpora.generator.workdays import LAST_DAY

Manner = Literal["first", "plain", "answered", "accepted", "announced", "backdated", "corrected"]

MANNERS: dict[Manner, int] = {"plain": 8, "answered": 2, "accepted": 2, "announced": 3, "backdated": 3, "corrected": 2}
MIN_GAP = 12
MAX_SHIFT = 4
"""A third of the gap, so that changes take effect in the order in which they are said."""


@dataclass(frozen=True, slots=True)
class Step:
    value: Value
    manner: Manner
    said: int
    effective: int
    known: int
    """When the right value is on record: later than `said` if it was first misstated."""
    repeated: bool
    """Whether people mention it again. Only other values are asked about, so that the gold sources are complete."""

    @property
    def settled(self) -> int:
        return max(self.effective, self.known)

    @property
    def stirring(self) -> int:
        """The first day on which the value before this one is in doubt."""
        return min(self.said, self.effective)


def simulate(rng: Random, values: Sequence[Value], start: int, can_be_scheduled: bool) -> list[Step]:
    """A step for each value. A deadline is never scheduled to change: it changes when that is said."""
    slack = LAST_DAY - 2 * MAX_SHIFT - start - MIN_GAP * (len(values) - 1)
    delays = [0, *sorted(rng.randrange(slack) for _ in values[1:])]
    manners = {manner: weight for manner, weight in MANNERS.items() if can_be_scheduled or manner != "announced"}
    steps = []
    for index, (value, delay) in enumerate(zip(values, delays, strict=True)):
        said = start + MIN_GAP * index + delay
        manner: Manner = rng.choices(list(manners), list(manners.values()))[0] if index else "first"
        shift = rng.randint(2, MAX_SHIFT)
        effective = said + {"announced": shift, "backdated": -shift}.get(manner, 0)
        known = said + (shift if manner == "corrected" else 0)
        repeated = index == 0 or (index < len(values) - 1 and rng.random() < 0.45)
        steps.append(Step(value, manner, said, effective, known, repeated))
    return steps


def in_force(steps: Sequence[Step], day: int) -> int | None:
    """Which step holds on this day by what has been said so far. None if there is none, or it is misstated."""
    begun = [index for index, step in enumerate(steps) if max(step.said, step.effective) <= day]
    return begun[-1] if begun and steps[begun[-1]].known <= day else None
