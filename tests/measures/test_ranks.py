import math

import numpy as np
import pytest
from scipy import stats

from greenroom.measures import rank_sum, signed_rank, spearman


def test_small_samples_get_the_exact_p():
    # One split of twenty puts the three highest first, and one the three lowest.
    found = rank_sum([4, 5, 6], [1, 2, 3])
    assert (found.statistic, found.p, found.effect) == pytest.approx((9, 2 / 20, 1))
    found = signed_rank([1, 2, 3, 4, 5], [2, 4, 6, 8, 10])
    assert (found.statistic, found.p, found.effect) == pytest.approx((0, 2 / 32, -1))


def test_tied_ratings_agree_with_scipy():
    first, second = np.random.default_rng(0).integers(1, 6, (2, 80))
    assert rank_sum(first, second).p == pytest.approx(stats.mannwhitneyu(first, second).pvalue)
    expected = stats.wilcoxon(first, second, correction=True).pvalue
    assert signed_rank(first, second).p == pytest.approx(expected)
    assert spearman(first, second) == pytest.approx(stats.spearmanr(first, second).statistic)


def test_equal_sides_do_not_differ():
    assert rank_sum([3, 3], [3]).p == 1
    assert signed_rank([0.1 + 0.2], [0.3]).p == 1


def test_nothing_to_compare():
    assert math.isnan(rank_sum([], [1]).p)
    assert math.isnan(signed_rank([], []).p)
