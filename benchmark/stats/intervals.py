"""Confidence intervals for a score and for a paired difference."""

from math import sqrt

import numpy as np
from scipy.special import ndtri, stdtrit

from benchmark.stats.sample import Clusters, Sample

LEVEL = 0.95
_UPPER = (1 + LEVEL) / 2


def score_interval(sample: Sample, answers: int | None = None) -> tuple[float, float]:
    """Wilson's interval, on the number of independent answers that the sample is worth.

    `answers` counts all trials. With one trial and nothing shared, this is the textbook interval.
    """
    share, z = sample.mean, float(ndtri(_UPPER))
    n = _effective_size(sample, answers or len(sample))
    centre = (share + z**2 / (2 * n)) / (1 + z**2 / n)
    margin = z * sqrt(share * (1 - share) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
    return max(0.0, min(centre - margin, share)), min(1.0, max(centre + margin, share))


def _effective_size(sample: Sample, answers: int) -> float:
    """Korn and Graubard's size: shrunk by the design effect, and again when few clusters estimate that effect."""
    spread = sample.mean * (1 - sample.mean)
    if spread == 0 or len(sample.by_fact) == 1:
        return len(sample.by_fact)
    sizes = [float(answers)]
    for clusters in (sample.by_fact, sample.by_corpus):
        if clusters and len(clusters) < answers and clusters.variance > 0:
            doubt = stdtrit(answers - 1, _UPPER) / stdtrit(len(clusters) - 1, _UPPER)
            sizes.append(spread / clusters.variance * float(doubt) ** 2)
    return min(sizes)


def difference_interval(differences: Sample) -> tuple[float, float]:
    """Bonett and Price's interval where nothing is shared; else the wider of t intervals over facts and corpora."""
    facts = padded(differences.by_fact)
    ends = [differences.mean, *_around(facts, known_variance=len(differences.by_fact) == len(differences))]
    if corpora := differences.by_corpus:
        ends += _around(corpora, known_variance=False)
    return max(-1.0, min(ends)), min(1.0, max(ends))


def padded(clusters: Clusters) -> Clusters:
    """Add one win and one loss, so that a few agreeing questions do not look like certainty."""
    size = clusters.sizes.mean()
    return Clusters(np.append(clusters.totals, [size, -size]), np.append(clusters.sizes, [size, size]))


def _around(clusters: Clusters, *, known_variance: bool) -> tuple[float, float]:
    quantile = ndtri(_UPPER) if known_variance else stdtrit(len(clusters) - 1, _UPPER)
    margin = float(quantile) * sqrt(clusters.variance)
    return clusters.mean - margin, clusters.mean + margin
