"""Paired tests: did one system do differently from another on the same questions?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, log10, sqrt
from typing import Literal

import numpy as np
from scipy.special import bdtr, ndtr, ndtri, stdtr, stdtrit

from benchmark.stats.intervals import LEVEL, difference_interval, padded
from benchmark.stats.sample import Floats, Sample

ALPHA = 1 - LEVEL
POWER = 0.8
NEGLIGIBLE = 0.02
"""Two systems are the same when the whole interval of their difference lies within this of zero."""
WORTH_FINDING = 0.05
"""The difference to plan for when the one that was seen is negligible."""

_GRID = 60  # Holds the means of up to six trials exactly. Rounding other values leaves the test valid.
_MOST_ENUMERATED = 400

Finding = Literal["higher", "lower", "same", "too_few"]


@dataclass(frozen=True)
class Difference:
    n: int
    value: float
    low: float
    high: float
    p: float
    p_corrected: float
    finding: Finding
    questions_needed: int | None
    """How many questions like these would show the difference four times in five, where there were too few."""


def compare(rows: Sequence[Sample]) -> list[Difference]:
    """Test each row's differences, correcting for the number of rows. No row may be empty."""
    raw = [p_value(row) for row in rows]
    results = []
    for row, p, corrected in zip(rows, raw, holm(raw), strict=True):
        low, high = difference_interval(row)
        finding: Finding = "same" if max(-low, high) <= NEGLIGIBLE else "too_few"
        if corrected <= ALPHA:
            finding = "higher" if row.mean > 0 else "lower"
        needed = questions_needed(row, ALPHA / len(rows)) if finding == "too_few" else None
        results.append(Difference(len(row), row.mean, low, high, p, corrected, finding, needed))
    return results


def p_value(differences: Sample) -> float:
    """Two-sided. With one trial and nothing shared, this is McNemar's exact test."""
    towards_loss = differences if differences.mean <= 0 else replace(differences, values=-differences.values)
    return min(1.0, 2 * p_of_drop(towards_loss))


def p_of_drop(differences: Sample) -> float:
    """One-sided. A drop has to hold up both over facts and over corpora.

    Corpora get a t test: flipping the signs of five corpora could never give a two-sided p under 1/16.
    """
    p = _sign_flip(differences.by_fact.totals)
    if (corpora := differences.by_corpus) and corpora.variance > 0:
        p = max(p, float(stdtr(len(corpora) - 1, corpora.mean / sqrt(corpora.variance))))
    return p


def _sign_flip(totals: Floats) -> float:
    """The chance of a sum this low if each cluster were as likely to have gone the other way."""
    steps = np.rint(totals * _GRID).astype(np.int64)
    steps = steps[steps != 0]
    if not len(steps):
        return 1.0
    steps //= np.gcd.reduce(np.abs(steps))
    weights, gained = np.abs(steps), int(steps[steps > 0].sum())
    if weights.max() == 1:
        return float(bdtr(gained, len(steps), 0.5))
    if len(steps) > _MOST_ENUMERATED:
        return float(ndtr((steps.sum() + 1) / sqrt(np.square(weights, dtype=float).sum())))
    chances = np.zeros(gained + 1)
    chances[0] = 1
    for weight in weights:
        chances[weight:] += chances[:-weight].copy()
        chances /= 2
    return float(chances.sum())


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, which holds however the rows overlap."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        corrected[index] = min(1.0, highest)
    return corrected


def questions_needed(differences: Sample, alpha: float) -> int:
    """An estimate, to two figures, of the size at which the difference that was seen would be significant."""
    effect = abs(differences.mean) if abs(differences.mean) >= NEGLIGIBLE else WORTH_FINDING
    facts = padded(differences.by_fact)
    variance = max(float(np.square(facts.totals).sum() / facts.sizes.sum()), effect)
    needed = float(ndtri(1 - alpha / 2) + ndtri(POWER)) ** 2 * variance / effect**2
    if corpora := differences.by_corpus:
        counts = np.unique(np.geomspace(len(corpora), 1e7, 400).round())
        reach = stdtrit(counts - 1, 1 - alpha / 2) + stdtrit(counts - 1, POWER)
        enough = reach**2 * corpora.variance * len(corpora) / counts <= effect**2
        needed = max(needed, counts[enough.argmax()] * float(corpora.sizes.mean()))
    needed = max(needed, len(differences) + 1)
    unit: int = 10 ** max(0, int(log10(needed)) - 1)
    return ceil(needed / unit) * unit
