"""Intervals and paired tests for any measure, by resampling whole groups of items.

Turns of one dialogue resemble each other, so the dialogue is what is resampled:

    resampler = Resampler(dialogue_of_each_turn, model="nearest-context")
    resampler.mean(hits, measure="R@1")             # an Estimate
    resampler.estimate(pearson, guesses, ratings)   # any function of the items
    resampler.compare_means(hits, rival_hits)       # a Comparison

Intervals are bootstrap percentiles, widened as Student's t widens a normal interval (Hesterberg's
expanded percentile interval): plain percentiles are much too narrow for a dozen dialogues. Tests
swap the two sides within groups, which is valid however few the groups are.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

LEVEL = 0.95


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure and its 95% interval. Whatever the data cannot give is NaN."""

    value: float
    low: float
    high: float
    signature: str = ""
    """The settings that the figure depends on."""


@dataclass(frozen=True, slots=True)
class Comparison:
    """The first side minus the second, and the two-sided p of their being alike."""

    difference: Estimate
    p: float


def signature(**settings: object) -> str:
    """Settings in one line. Figures are comparable when their signatures agree."""
    parts = {**settings, "greenroom": _version()}
    return "|".join(f"{name}:{value}" for name, value in parts.items())


class Resampler:
    """Resamples items by their `groups`. Further keywords go into each figure's signature."""

    def __init__(
        self, groups: Iterable[Hashable], *, resamples: int = 2000, seed: int = 0, **settings: Any
    ) -> None:
        codes: dict[Hashable, int] = {}
        self.group = np.array([codes.setdefault(g, len(codes)) for g in groups], dtype=np.intp)
        self.groups = len(codes)
        self.resamples = resamples
        self.seed = seed
        self.settings = settings

    def signature(self, **settings: object) -> str:
        """The signature of a figure that has these further settings."""
        own = {"n": len(self.group), "groups": self.groups, "resamples": self.resamples}
        return signature(**(settings | self.settings | own), seed=self.seed)

    def mean(self, values: ArrayLike, **settings: object) -> Estimate:
        """The mean of a value per item. Items whose value is NaN are left out."""
        sums, counts = self._totals(values)
        if not len(sums):
            return self._interval(math.nan, [], 0, settings)
        draws = [sums[drawn].sum() / counts[drawn].sum() for drawn in self._draws(len(sums))]
        return self._interval(sums.sum() / counts.sum(), draws, len(sums), settings)

    def estimate(
        self, statistic: Callable[..., float], *columns: ArrayLike, **settings: object
    ) -> Estimate:
        """`statistic(*columns)`, where each column has a row per item."""
        arrays = [np.asarray(column) for column in columns]
        draws = []
        for drawn in self._draws(self.groups):
            times = np.bincount(drawn, minlength=self.groups)[self.group]
            draws.append(statistic(*(array.repeat(times, axis=0) for array in arrays)))
        return self._interval(statistic(*arrays), draws, self.groups, settings)

    def compare_means(self, first: ArrayLike, second: ArrayLike, **settings: object) -> Comparison:
        """Compare two systems' values for the same items."""
        differences = np.asarray(first, dtype=float) - np.asarray(second, dtype=float)
        sums, _ = self._totals(differences)
        p = self._p(len(sums), lambda swapped: np.where(swapped, -sums, sums).sum())
        return Comparison(self.mean(differences, **settings), p)

    def compare(
        self,
        statistic: Callable[..., float],
        first: ArrayLike,
        second: ArrayLike,
        *shared: ArrayLike,
        **settings: object,
    ) -> Comparison:
        """Compare `statistic(first, *shared)` with `statistic(second, *shared)`.

        The test swaps rows of `first` and `second`, so the two must be on one scale.
        """
        sides, rows = np.array([first, second]), np.arange(len(self.group))
        common = [np.asarray(column) for column in shared]

        def gap(one: ArrayLike, other: ArrayLike, *rest: ArrayLike) -> float:
            return statistic(one, *rest) - statistic(other, *rest)

        def swapped_gap(swapped: NDArray[np.intp]) -> float:
            side = swapped[self.group]
            return gap(sides[side, rows], sides[1 - side, rows], *common)

        difference = self.estimate(gap, first, second, *common, **settings)
        return Comparison(difference, self._p(self.groups, swapped_gap))

    def _totals(self, values: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
        numbers = np.asarray(values, dtype=float)
        known = ~np.isnan(numbers)
        counts = np.bincount(self.group[known])
        return np.bincount(self.group[known], numbers[known])[counts > 0], counts[counts > 0]

    def _draws(self, groups: int) -> Iterator[NDArray[np.int64]]:
        random = np.random.default_rng(self.seed)
        for _ in range(self.resamples if groups > 1 else 0):
            yield random.integers(groups, size=groups)

    def _interval(
        self, value: float, draws: Sequence[float], groups: int, settings: dict[str, object]
    ) -> Estimate:
        from scipy.special import ndtr, stdtrit

        low = high = math.nan
        if defined := [draw for draw in draws if not math.isnan(draw)]:
            tail = ndtr(math.sqrt(groups / (groups - 1)) * stdtrit(groups - 1, (1 - LEVEL) / 2))
            low, high = np.quantile(defined, [tail, 1 - tail])
        return Estimate(float(value), float(low), float(high), self.signature(**settings))

    def _p(self, groups: int, gap: Callable[[NDArray[np.intp]], float]) -> float:
        """The share of swaps whose gap is as large as the real one. Exact for few groups."""
        real = abs(gap(np.zeros(groups, dtype=np.intp)))
        if not groups or math.isnan(real):
            return math.nan
        if 2**groups <= self.resamples:
            swaps = [(number >> np.arange(groups)) & 1 for number in range(2**groups)]
            gaps = [gap(swapped) for swapped in swaps]
        else:
            random = np.random.default_rng(self.seed)
            gaps = [real, *(gap(random.integers(2, size=groups)) for _ in range(self.resamples))]
        return float(np.mean(~(np.abs(gaps) < real * (1 - 1e-9) - 1e-12)))


def holm(ps: Sequence[float]) -> list[float]:
    """p values corrected for having made all of these tests (Holm's step-down method)."""
    order = np.argsort(ps)
    corrected = np.empty(len(ps))
    corrected[order] = np.maximum.accumulate(np.asarray(ps)[order] * np.arange(len(ps), 0, -1))
    return [float(p) for p in np.minimum(corrected, 1)]


@cache
def _version() -> str:
    return version("greenroom")
