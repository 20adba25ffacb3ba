"""The gate's error rates, on the types, difficulties and shared facts of `standard`."""

from dataclasses import replace

import numpy as np
import pytest

from benchmark.report.gate.checks import Bounds, check_rows
from benchmark.report.scorecard import scorecards
from benchmark.suite.find import load_suite
from tests.benchmark.report.runs import row, run_of

ACCURACY, FLIPS, DROP, REPEATS = 0.8, 0.1, 0.05, 500


@pytest.fixture(scope="module")
def card():
    cases = [case for corpus in load_suite("standard").corpora for case in corpus.cases]
    rows = [row("a", 0, True, **case.model_dump(include={"id", "type", "difficulty", "fact"})) for case in cases]
    return scorecards(run_of(rows))[0]


def failure_rate(card, draw):
    rng = np.random.default_rng(6)

    def fails():
        before, after = (replace(card, marks=card.marks | {"correct": v[:, None] * 1.0}) for v in draw(rng))
        return any(check.outcome == "failed" for check in check_rows(after, before, Bounds()))

    rate = np.mean([fails() for _ in range(REPEATS)])
    print(f"{len(card.items)} questions, failure rate {rate}")
    return rate


def two_runs(rng, n):
    """Two runs of one system, whose verdicts differ on a tenth of the questions."""
    flips = rng.random(n) < FLIPS
    first = np.where(flips, rng.random(n) < 0.5, rng.random(n) < (ACCURACY - FLIPS / 2) / (1 - FLIPS))
    return first, first ^ flips


def test_at_most_one_unchanged_system_in_twenty_fails(card):
    assert failure_rate(card, lambda rng: two_runs(rng, len(card.items))) <= 0.05


def test_nine_in_ten_five_point_drops_are_caught(card):
    def draw(rng):
        before, after = two_runs(rng, len(card.items))
        return before, after & (rng.random(len(after)) >= DROP / ACCURACY)

    assert failure_rate(card, draw) >= 0.9
