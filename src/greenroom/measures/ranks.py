"""Wilcoxon's two tests, as R's `wilcox.test` reports them, and Spearman's correlation.

Small samples without ties get the exact p. Others get the normal approximation, corrected for
ties and for continuity. The effect is the rank-biserial correlation, from −1 to 1, which is
positive when the first side is higher.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from greenroom.measures.agreement import pearson

EXACT_BELOW = 50


@dataclass(frozen=True, slots=True)
class RankTest:
    """`statistic` is R's W for the rank-sum test, and its V for the signed-rank test."""

    statistic: float
    p: float
    effect: float


def rank_sum(first: ArrayLike, second: ArrayLike) -> RankTest:
    """The two-sided test for independent samples, also called Mann and Whitney's U."""
    from scipy.stats import mannwhitneyu

    one, other = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if not (len(one) and len(other)):
        return RankTest(math.nan, math.nan, math.nan)
    distinct, pairs = len(np.unique(np.concatenate([one, other]))), len(one) * len(other)
    if distinct == 1:
        return RankTest(pairs / 2, 1.0, 0.0)
    exact = max(len(one), len(other)) < EXACT_BELOW and distinct == len(one) + len(other)
    found = mannwhitneyu(one, other, method="exact" if exact else "asymptotic")
    return RankTest(float(found.statistic), float(found.pvalue), 2 * found.statistic / pairs - 1)


def signed_rank(first: ArrayLike, second: ArrayLike) -> RankTest:
    """The two-sided test for paired samples. Pairs that do not differ are left out."""
    from scipy.stats import rankdata, wilcoxon

    # Means of ratings that are equal can differ in their last bits, which would break ties.
    gaps = np.round(np.asarray(first, dtype=float) - np.asarray(second, dtype=float), 10)
    changed = gaps[gaps != 0]
    if not len(changed):
        return RankTest(0.0, 1.0, 0.0) if len(gaps) else RankTest(math.nan, math.nan, math.nan)
    exact = len(np.unique(np.abs(changed))) == len(gaps) < EXACT_BELOW
    p = wilcoxon(changed, correction=True, method="exact" if exact else "approx").pvalue
    ranks = rankdata(np.abs(changed))
    positive = float(ranks[changed > 0].sum())
    return RankTest(positive, float(p), float(2 * positive / ranks.sum() - 1))


def spearman(x: ArrayLike, y: ArrayLike) -> float:
    """Spearman's ρ, with ties sharing their rank, or NaN if either side does not vary."""
    from scipy.stats import rankdata

    return pearson(rankdata(x), rankdata(y))
