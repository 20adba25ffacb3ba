from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from benchmark.stats.paired import compare, holm, p_of_drop, p_value, questions_needed
from benchmark.stats.sample import Sample


def changes(lost, gained, same=0):
    return Sample.independent(np.repeat([-1.0, 1.0, 0.0], [lost, gained, same]))


@given(st.integers(1, 700), st.integers(0, 700), st.integers(0, 50))
def test_with_nothing_shared_the_test_is_exact_mcnemar(lost, gained, same):
    assert p_value(changes(lost, gained, same)) == pytest.approx(binomtest(lost, lost + gained).pvalue)


@given(st.lists(st.integers(-6, 6), min_size=1, max_size=9))
def test_clusters_and_trials_get_the_exact_sign_flip_probability(thirds):
    sums = [np.dot(signs, thirds) for signs in product((-1, 1), repeat=len(thirds))]
    assert p_of_drop(Sample.independent(np.array(thirds) / 3)) == pytest.approx(np.mean(np.array(sums) <= sum(thirds)))


def test_the_approximation_for_many_clusters_meets_the_exact_test():
    values = np.repeat([-1, -0.5, 0.5, 1], [115, 105, 95, 85])
    exact, approximate = (p_of_drop(Sample.independent(v)) for v in (values, np.append(values, [0.5, -0.5])))
    assert approximate == pytest.approx(exact, rel=0.03)


def test_twenty_questions_on_one_fact_are_one_piece_of_evidence():
    assert p_value(Sample(np.ones(20), np.zeros(20, int), np.zeros(20, int))) == 1


def test_a_gain_in_one_corpus_of_five_is_not_significant_and_one_in_all_five_is():
    corpora = np.arange(500) // 100
    in_one = Sample((corpora == 0) * 1.0, np.arange(500), corpora)
    in_all = Sample((np.arange(500) % 100 < 18 + corpora) * 1.0, np.arange(500), corpora)
    assert p_value(in_one) > 0.3
    assert p_value(in_all) < 0.001


def test_holm_multiplies_by_the_rows_left_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_findings_in_plain_words():
    found = compare([changes(2, 40), changes(40, 2), changes(3, 5, 20), changes(20, 22, 5000)])
    assert [difference.finding for difference in found] == ["higher", "lower", "too_few", "same"]
    assert [difference.questions_needed is None for difference in found] == [True, True, False, True]


def test_the_questions_said_to_be_needed_find_the_difference_about_four_times_in_five():
    seen = changes(10, 18, 72)
    needed, rng = questions_needed(seen, 0.05), np.random.default_rng(4)
    power = np.mean([p_value(Sample.independent(rng.choice(seen.values, needed))) <= 0.05 for _ in range(600)])
    assert 0.74 <= power <= 0.9
