"""Whether one row of scores dropped, and the smallest drop that the check could have caught."""

from dataclasses import dataclass
from math import floor, sqrt
from typing import Literal

import numpy as np
from scipy.special import ndtri, stdtrit

from benchmark.stats.paired import POWER, p_of_drop
from benchmark.stats.sample import Sample

Outcome = Literal["passed", "failed", "inconclusive"]

OVERALL_ALPHA = 0.025
CATEGORIES_ALPHA = 0.02
"""Shared by all other rows. With the overall row's share, an unchanged system fails under 5 % of the time."""
OVERALL_REACH = 0.10
CATEGORY_REACH = 0.25
"""A row that would miss a drop of this size has not passed: it is inconclusive."""

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Decision:
    outcome: Outcome
    catches: float | None
    """The smallest drop that would fail this row, four times in five if it is noisy. None if no drop would."""
    p: float | None = None


def hold_to_tolerance(changes: Sample, tolerance: float, room: float = 1.0) -> Decision:
    """For runs that repeat exactly, where every change is real. `room` is how far the score could fall."""
    step = (floor(tolerance * len(changes) + _ROUNDING) + 1) / len(changes)
    if step > 1:
        return Decision("inconclusive", None)
    catches = step if room > tolerance + _ROUNDING else None
    return Decision("failed" if -changes.mean > tolerance + _ROUNDING else "passed", catches)


def hold_to_test(changes: Sample, room: float, categories: int | None = None) -> Decision:
    """For noisy runs. `room` is how far the score could fall; `categories` is their number, if this row is one."""
    alpha, reach = (CATEGORIES_ALPHA / categories, CATEGORY_REACH) if categories else (OVERALL_ALPHA, OVERALL_REACH)
    p, smallest = p_of_drop(changes), smallest_drop(changes, alpha)
    catches = smallest if smallest <= room else None
    if p <= alpha:
        return Decision("failed", min(smallest, -changes.mean), p)
    return Decision("passed" if catches is not None and catches <= reach else "inconclusive", catches, p)


def smallest_drop(changes: Sample, alpha: float) -> float:
    """The drop that the test would catch four times in five, on top of the noise between these two runs."""
    totals, sizes = changes.by_fact.totals, changes.by_fact.sizes
    # Noise moves as many facts up as down. What is left over on one side is a change, not noise.
    noise = 2 * min(np.square(totals[totals > 0]).sum(), np.square(totals[totals < 0]).sum())
    z_squared = float(ndtri(1 - alpha) + ndtri(POWER)) ** 2
    # Losses add their own variance, a fact at a time: lost² = z² (noise + lost * questions per fact).
    half = z_squared * float(np.square(sizes).sum() / sizes.sum()) / 2
    drop = (half + sqrt(half**2 + z_squared * noise)) / len(changes)
    if corpora := changes.by_corpus:
        reach = stdtrit(len(corpora) - 1, 1 - alpha) + stdtrit(len(corpora) - 1, POWER)
        drop = max(drop, float(reach) * sqrt(corpora.variance))
    return drop
