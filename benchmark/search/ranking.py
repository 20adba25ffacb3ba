"""Turning scores into an order, and several orders into one."""

from collections.abc import Iterable, Sequence

import numpy as np

from benchmark.search.words import Scores

_FUSION_OFFSET = 60


def best(scores: Scores, count: int) -> list[int]:
    """The rows with the highest positive scores, best first. Of equal rows, the later one wins."""
    rows = np.flatnonzero(scores > 0)
    if len(rows) > count:
        rows = rows[scores[rows] >= np.partition(scores[rows], -count)[-count]]
    ranked: list[int] = rows[np.argsort(scores[rows], kind="stable")][::-1][:count].tolist()
    return ranked


def fuse(rankings: Iterable[Sequence[int]]) -> list[int]:
    """Reciprocal rank fusion."""
    totals: dict[int, float] = {}
    for ranking in rankings:
        for rank, row in enumerate(ranking, 1):
            totals[row] = totals.get(row, 0.0) + 1 / (_FUSION_OFFSET + rank)
    return sorted(totals, key=lambda row: -totals[row])
