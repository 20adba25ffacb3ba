"""Scores on questions, and how far questions that share a fact or a corpus move together."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Codes = NDArray[np.intp]
Mask = NDArray[np.bool_]

FEWEST_CORPORA = 3
"""One or two corpora say next to nothing of how corpora vary. Conclusions then hold for those corpora."""


@dataclass(frozen=True)
class Clusters:
    """The total score and the number of questions in each independent group."""

    totals: Floats
    sizes: Floats

    @classmethod
    def of(cls, values: Floats, codes: Codes) -> Clusters:
        sizes = np.bincount(codes).astype(float)
        return cls(np.bincount(codes, values).astype(float)[sizes > 0], sizes[sizes > 0])

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def mean(self) -> float:
        return float(self.totals.sum() / self.sizes.sum())

    @property
    def variance(self) -> float:
        """Of the mean, by leaving out one cluster at a time. The sandwich formula runs low on few or uneven ones."""
        without = (self.totals.sum() - self.totals) / (self.sizes.sum() - self.sizes)
        return float((len(self) - 1) / len(self) * np.square(without - self.mean).sum())


@dataclass(frozen=True)
class Sample:
    """One value for each question: its mean over trials, or the difference between two such means."""

    values: Floats
    facts: Codes
    """Equal for questions that rest on one fact."""
    corpora: Codes

    @classmethod
    def independent(cls, values: Floats) -> Sample:
        return cls(values, np.arange(len(values)), np.zeros(len(values), np.intp))

    def __len__(self) -> int:
        return len(self.values)

    def where(self, mask: Mask) -> Sample:
        """The chosen questions, less those that have no value."""
        keep = mask & ~np.isnan(self.values)
        return Sample(self.values[keep], self.facts[keep], self.corpora[keep])

    @property
    def mean(self) -> float:
        return float(self.values.mean())

    @cached_property
    def by_fact(self) -> Clusters:
        return Clusters.of(self.values, self.facts)

    @cached_property
    def by_corpus(self) -> Clusters | None:
        """None where there are too few corpora, or where they group nothing that facts do not."""
        clusters = Clusters.of(self.values, self.corpora)
        return clusters if FEWEST_CORPORA <= len(clusters) < len(self.by_fact) else None
