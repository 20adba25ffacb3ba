import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from benchmark.stats.intervals import difference_interval, score_interval
from benchmark.stats.paired import p_value
from benchmark.stats.sample import Sample

REPEATS = 1000
SLACK = 0.02  # Three standard errors of a rate of 95 % measured on 1,000 repeats.

# corpora, facts in each, questions on each fact, trials
DESIGNS = {
    "six questions": (1, 6, 1, 1),
    "independent": (1, 186, 1, 1),
    "shared facts": (1, 40, 5, 1),
    "three trials": (1, 60, 1, 3),
    "five corpora": (5, 200, 1, 1),
    "ten corpora, shared facts, trials": (10, 20, 3, 2),
}


def simulate(rng, design, accuracy):
    """Each corpus and fact has its own chance of a right answer, and those average to `accuracy`."""
    corpora, facts, questions, trials = design
    chance = rng.beta(20 * accuracy, 20 * (1 - accuracy), corpora) if corpora > 1 else np.array([accuracy])
    chance = np.repeat(chance, facts).clip(1e-6, 1 - 1e-6)
    chance = np.repeat(rng.beta(chance, 1 - chance), questions)
    position = np.arange(len(chance))
    return Sample(rng.binomial(trials, chance) / trials, position // questions, position // (questions * facts))


def differences(rng, design, first, second):
    one, other = simulate(rng, design, first), simulate(rng, design, second)
    return Sample(other.values - one.values, one.facts, one.corpora)


def coverage(intervals, truth):
    return np.mean([low <= truth <= high for low, high in intervals])


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_score_intervals_cover_at_their_stated_rate(design):
    rng = np.random.default_rng(1)
    samples = [simulate(rng, design, 0.75) for _ in range(REPEATS)]
    rate = coverage([score_interval(sample, len(sample) * design[3]) for sample in samples], 0.75)
    print(f"score coverage {rate}")
    assert 0.95 - SLACK <= rate <= 0.99


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_difference_intervals_cover_at_their_stated_rate(design):
    rng = np.random.default_rng(2)
    rate = coverage([difference_interval(differences(rng, design, 0.7, 0.8)) for _ in range(REPEATS)], 0.1)
    print(f"difference coverage {rate}")
    assert 0.95 - SLACK <= rate <= 0.995


@pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
def test_equal_systems_rarely_differ(design):
    rng = np.random.default_rng(3)
    rate = np.mean([p_value(differences(rng, design, 0.75, 0.75)) <= 0.05 for _ in range(REPEATS)])
    print(f"false positives {rate}")
    assert rate <= 0.05 + SLACK


@given(st.integers(0, 60), st.integers(1, 60))
def test_independent_questions_get_wilsons_interval(wrong, right):
    wilson = binomtest(right, right + wrong).proportion_ci(method="wilson")
    assert score_interval(Sample.independent(np.repeat([0.0, 1.0], [wrong, right]))) == pytest.approx(tuple(wilson))


def test_trials_that_repeat_the_same_verdicts_do_not_narrow_the_interval():
    sample = Sample.independent(np.repeat([0.0, 1.0], [10, 30]))
    assert np.ptp(score_interval(sample, answers=400)) >= np.ptp(score_interval(sample))


@given(st.lists(st.tuples(st.sampled_from([0, 1 / 3, 1.0]), st.integers(0, 8)), min_size=1, max_size=30))
def test_an_interval_holds_its_estimate_and_is_never_a_point(questions):
    values, facts = map(np.array, zip(*questions, strict=True))
    sample = Sample(values.astype(float), facts, facts // 2)
    for (low, high), least in ((score_interval(sample), 0), (difference_interval(sample), -1)):
        assert least <= low <= sample.mean <= high <= 1
        assert low < high
