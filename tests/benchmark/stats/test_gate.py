import numpy as np
import pytest

from benchmark.stats.gate import OVERALL_ALPHA, hold_to_test, hold_to_tolerance, smallest_drop
from benchmark.stats.paired import p_of_drop
from benchmark.stats.sample import Sample


def changes(lost, gained, n):
    return Sample.independent(np.repeat([-1.0, 1.0, 0.0], [lost, gained, n - lost - gained]))


@pytest.mark.parametrize(("lost", "gained", "outcome"), [(3, 0, "passed"), (4, 0, "failed"), (9, 6, "passed")])
def test_a_deterministic_row_fails_just_past_the_tolerance(lost, gained, outcome):
    decision = hold_to_tolerance(changes(lost, gained, 300), 0.01)
    assert (decision.outcome, decision.catches) == (outcome, 4 / 300)


def test_a_row_too_small_to_tell_is_inconclusive_even_when_every_answer_is_lost():
    for lost in (0, 5):
        decision = hold_to_test(changes(lost, 0, 5), room=1, categories=12)
        assert (decision.outcome, decision.catches) == ("inconclusive", None)


def test_a_score_too_low_to_fall_far_enough_is_inconclusive():
    assert hold_to_test(changes(0, 0, 100), room=0.9).outcome == "passed"
    assert hold_to_test(changes(0, 0, 100), room=0.03).outcome == "inconclusive"


@pytest.mark.parametrize(("n", "flips"), [(1000, 0.1), (200, 0.1), (200, 0)])
def test_the_smallest_drop_is_caught_about_four_times_in_five(n, flips):
    drop = smallest_drop(changes(int(n * flips / 2), int(n * flips / 2), n), OVERALL_ALPHA)
    rng, chances = np.random.default_rng(5), [flips / 2 + drop, flips / 2, 1 - flips - drop]
    samples = (Sample.independent(rng.choice([-1.0, 1.0, 0.0], n, p=chances)) for _ in range(600))
    assert 0.72 <= np.mean([p_of_drop(sample) <= OVERALL_ALPHA for sample in samples]) <= 0.88
