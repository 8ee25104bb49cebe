"""Intervals and paired tests for any measure, by resampling whole groups of items.

Turns of one dialogue resemble each other, so the dialogue is what is resampled:

    resampler = Resampler(dialogue_of_each_turn, model="nearest-context")
    resampler.mean(hits, measure="R@1")             # an Estimate
    resampler.estimate(pearson, guesses, ratings)   # any function of the items
    resampler.compare_means(hits, rival_hits)       # a Comparison

Intervals are bootstrap percentiles, widened about the figure as Student's t widens a normal
interval: plain percentiles are much too narrow for a handful of dialogues. Tests swap the two sides
within groups, which is valid however few the groups are.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

TAIL = 0.025
BLOCK = 100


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
        numbers = np.asarray(values, dtype=float)
        sums, counts = self._totals(numbers)
        if not len(sums):
            return Estimate(math.nan, math.nan, math.nan, self.signature(**settings))
        draws: list[float] = []
        for drawn in self._draws(len(sums), len(sums)):
            draws += (sums[drawn].sum(axis=1) / counts[drawn].sum(axis=1)).tolist()
        within = float(np.nanmin(numbers)), float(np.nanmax(numbers))
        interval = self._interval(sums.sum() / counts.sum(), draws, len(sums), within)
        return Estimate(*interval, self.signature(**settings))

    def estimate(
        self,
        statistic: Callable[..., float],
        *columns: ArrayLike,
        within: tuple[float, float] | None = None,
        **settings: object,
    ) -> Estimate:
        """`statistic(*columns)`, where each column has a row per item.

        `within` is the range that the statistic can take, such as (−1, 1). Without it, the interval
        keeps to the values that resampling reached, which is too narrow below six groups or so.
        """
        arrays = [np.asarray(column) for column in columns]
        draws = []
        for drawn in chain.from_iterable(self._draws(self.groups, self.groups)):
            times = np.bincount(drawn, minlength=self.groups)[self.group]
            draws.append(statistic(*(array.repeat(times, axis=0) for array in arrays)))
        interval = self._interval(statistic(*arrays), draws, self.groups, within)
        return Estimate(*interval, self.signature(**settings))

    def compare_means(self, first: ArrayLike, second: ArrayLike, **settings: object) -> Comparison:
        """Compare two systems' values for the same items."""
        differences = np.asarray(first, dtype=float) - np.asarray(second, dtype=float)
        sums, _ = self._totals(differences)
        p = self._p(len(sums), lambda swaps: (1 - 2 * swaps) @ sums)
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

        def gaps(swaps: NDArray[np.int64]) -> NDArray[np.float64]:
            per_item = (swap[self.group] for swap in swaps)
            return np.array([gap(sides[s, rows], sides[1 - s, rows], *common) for s in per_item])

        difference = self.estimate(gap, first, second, *common, within=None, **settings)
        return Comparison(difference, self._p(self.groups, gaps))

    def _totals(self, numbers: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        known = ~np.isnan(numbers)
        counts = np.bincount(self.group[known])
        return np.bincount(self.group[known], numbers[known])[counts > 0], counts[counts > 0]

    def _draws(self, groups: int, choices: int) -> Iterator[NDArray[np.int64]]:
        """Blocks with a row per resample, and in it a number below `choices` per group."""
        random = np.random.default_rng(self.seed)
        for start in range(0, self.resamples if groups > 1 else 0, BLOCK):
            yield random.integers(choices, size=(min(BLOCK, self.resamples - start), groups))

    def _interval(
        self, value: float, draws: list[float], groups: int, within: tuple[float, float] | None
    ) -> tuple[float, float, float]:
        from scipy.special import ndtri, stdtrit

        defined = [draw for draw in draws if not math.isnan(draw)]
        if not defined:
            return float(value), math.nan, math.nan
        widening = math.sqrt(groups / (groups - 1)) * stdtrit(groups - 1, TAIL) / ndtri(TAIL)
        ends = value + widening * (np.quantile(defined, [TAIL, 1 - TAIL]) - value)
        low, high = np.clip(ends, *(within or (min(defined), max(defined))))
        return float(value), float(min(low, value)), float(max(high, value))

    def _p(self, groups: int, gaps: Callable[[NDArray[np.int64]], NDArray[Any]]) -> float:
        """The share of swaps whose gap is as large as the real one. Exact for few groups."""
        real = np.abs(gaps(np.zeros((1, groups), dtype=np.int64)))
        if not groups or np.isnan(real[0]):
            return math.nan
        if groups <= math.log2(self.resamples):
            swapped = gaps((np.arange(2**groups)[:, None] >> np.arange(groups)) & 1)
        else:
            swapped = np.concatenate([real, *map(gaps, self._draws(groups, 2))])
        return float(np.mean(~(np.abs(swapped) < real * (1 - 1e-9) - 1e-12)))


def holm(ps: Sequence[float]) -> list[float]:
    """p values corrected for having made all of these tests (Holm's step-down method)."""
    order = np.argsort(ps)
    corrected = np.empty(len(ps))
    corrected[order] = np.maximum.accumulate(np.asarray(ps)[order] * np.arange(len(ps), 0, -1))
    return [float(p) for p in np.minimum(corrected, 1)]


@cache
def _version() -> str:
    return version("greenroom")
