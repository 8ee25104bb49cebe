import math

import numpy as np
import pytest
from scipy import stats

from greenroom.measures import Resampler, holm, pearson


def test_an_interval_over_many_groups_is_students():
    values = np.random.default_rng(0).normal(size=300)
    estimate = Resampler(range(300)).mean(values)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (estimate.low, estimate.high) == pytest.approx(expected, abs=0.01)


def test_repeating_turns_within_dialogues_adds_no_certainty():
    values = np.random.default_rng(0).normal(size=20)
    once = Resampler(range(20)).mean(values)
    often = Resampler(np.arange(20).repeat(50)).mean(values.repeat(50))
    assert (often.low, often.high) == pytest.approx((once.low, once.high))


@pytest.mark.parametrize("few", [3, 8])
def test_intervals_cover_the_truth_with_few_dialogues(few):
    random, groups = np.random.default_rng(0), np.arange(few).repeat(10)
    resampler = Resampler(groups, resamples=1000)
    found = [
        resampler.mean(random.normal(size=few)[groups] + random.normal(size=few * 10))
        for _ in range(500)
    ]
    assert 0.9 <= np.mean([estimate.low < 0 < estimate.high for estimate in found]) <= 0.98


def test_any_statistic_is_resampled_like_the_mean():
    random = np.random.default_rng(1)
    resampler, (a, b) = Resampler(np.arange(60) // 4, resamples=300), random.normal(size=(2, 60))
    general, fast = resampler.compare(np.mean, a, b), resampler.compare_means(a, b)
    assert general.p == fast.p
    assert general.difference.low == pytest.approx(fast.difference.low)


def test_a_better_predictor_of_shared_ratings_is_told_from_a_worse():
    truth, noise, other = np.random.default_rng(0).normal(size=(3, 100))
    resampler = Resampler(range(100), resamples=200)
    comparison = resampler.compare(pearson, truth + noise / 3, other, truth)
    assert comparison.p < 0.01
    assert comparison.difference.low > 0.5


def test_the_test_of_few_dialogues_is_exact():
    first, second = np.random.default_rng(2).normal(size=(2, 8))
    exact = stats.permutation_test((first - second,), np.mean, permutation_type="samples")
    assert Resampler(range(8)).compare_means(first, second).p == pytest.approx(exact.pvalue)


def test_three_dialogues_prove_nothing_however_long():
    comparison = Resampler(np.arange(3).repeat(100)).compare_means(np.ones(300), np.zeros(300))
    assert comparison.p == 0.25


def test_a_system_does_not_differ_from_itself():
    assert Resampler(range(40)).compare_means(range(40), range(40)).p == 1


def test_missing_values_are_left_out_and_one_dialogue_gives_no_interval():
    estimate = Resampler("aab").mean([1, 2, math.nan])
    assert estimate.value == 1.5
    assert math.isnan(estimate.low)
    assert math.isnan(Resampler("ab").mean([math.nan] * 2).value)


def test_the_signature_names_the_settings():
    signature = Resampler("aab", seed=7, model="m").mean([1, 2, 3], measure="R@1").signature
    assert signature.startswith("measure:R@1|model:m|n:3|groups:2|resamples:2000|seed:7|greenroom:")


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
