"""How much each signal counts. The numbers are in `weights.toml`."""

import math
import tomllib
from collections.abc import Mapping
from importlib.resources import files

import numpy as np

from benchmark.search.words import Scores

Signals = dict[str, Scores]

WEIGHTS: dict[str, dict[str, float]] = tomllib.loads((files(__package__) / "weights.toml").read_text(encoding="utf-8"))


def weigh(signals: Signals, table: str) -> Scores:
    """Log-odds, but for a constant. A signal that a layer has not supplied counts for nothing."""
    total = np.zeros_like(signals["words"])
    for name, weight in WEIGHTS[table].items():
        if name in signals:
            total += weight * signals[name]
    return total


def share(signs: Mapping[str, float], table: str) -> float:
    """From 0 to 1."""
    return 1 / (1 + math.exp(-sum(weight * signs[name] for name, weight in WEIGHTS[table].items())))


def chances(log_odds: Scores) -> Scores:
    odds: Scores = np.exp(log_odds - log_odds.max())
    return odds / float(odds.sum())
