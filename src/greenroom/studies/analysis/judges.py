"""How far the judges of one question agree (Gandhe 2014, sections 4.7.2.2 and 5.2.5)."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import Any

from greenroom.measures import (
    Estimate,
    Resampler,
    cohen_kappa,
    fleiss_kappa,
    krippendorff_alpha,
    pearson,
)
from greenroom.measures.agreement import LEVELS
from greenroom.studies.analysis.systems import resampling_groups
from greenroom.studies.ratings import Rating, counted_once, grouped, mean_value

MAX_PAIRED = 20
"""Pairs are formed among so many judges: those who rated the most."""
FEWEST_SHARED = 3


@dataclass(frozen=True, slots=True)
class JudgePair:
    first: str
    second: str
    units: int
    kappa: float
    weighted_kappa: float
    r: float
    r_of_systems: float
    """Between the two judges' means for each system."""


@dataclass(frozen=True, slots=True)
class Agreement:
    units: int
    """The things that were rated more than once."""
    judges: int
    """0 if it is not known who gave which rating."""
    level: str
    interval: Estimate
    """Alpha at that level."""
    alpha: dict[str, float]
    fleiss: float
    pairs: list[JudgePair]
    with_others: dict[str, float]
    """Each judge's correlation with the mean of the others."""


def agreement(ratings: Sequence[Rating]) -> Agreement | None:
    """None if nothing was rated twice. A judge's repeats of one unit count as their mean."""
    scaled = ratings[0].value is not None
    units, firsts = [], []
    for own in grouped(counted_once(ratings), lambda rating: rating.unit).values():
        by_judge = grouped(enumerate(own), lambda each: each[1].judge or each[0])
        if len(by_judge) > 1:
            firsts.append(own[0])
            units.append(
                {
                    judge: mean_value(r for _, r in given) if scaled else given[-1][1].label
                    for judge, given in by_judge.items()
                }
            )
    if not units:
        return None
    # Alpha and Fleiss's kappa do not ask who gave which rating.
    codes: dict[Any, float] = {}
    width = max(map(len, units))
    table = [
        [v if scaled else codes.setdefault(v, len(codes)) for v in unit.values()]
        + [math.nan] * (width - len(unit))
        for unit in units
    ]
    rows = list(zip(*table, strict=True))
    negative = any((rating.value or 0) < 0 for rating in ratings)
    levels = (LEVELS[:3] if negative else LEVELS) if scaled else LEVELS[:1]
    level = "ordinal" if scaled else "nominal"
    interval = Resampler(resampling_groups(firsts), resamples=300).estimate(
        lambda drawn: krippendorff_alpha(drawn.T.tolist(), level),
        table,
        within=(-1, 1),
        alpha=level,
    )
    by_name: dict[str, dict[int, Any]] = defaultdict(dict)
    for at, unit in enumerate(units):
        for judge, value in unit.items():
            if isinstance(judge, str):
                by_name[judge][at] = value
    return Agreement(
        len(units),
        len(by_name),
        level,
        interval,
        {each: krippendorff_alpha(rows, each) for each in levels},
        fleiss_kappa(rows),
        _pairs(by_name, ratings, scaled),
        _with_others(by_name, units) if scaled else {},
    )


def _pairs(
    judges: dict[str, dict[int, Any]], ratings: Sequence[Rating], scaled: bool
) -> list[JudgePair]:
    busiest = set(sorted(judges, key=lambda name: -len(judges[name]))[:MAX_PAIRED])
    means: dict[str, dict[str, float]] = defaultdict(dict)
    for (judge, system), own in grouped(ratings, lambda r: (r.judge, r.system)).items():
        means[judge][system] = mean_value(own) if scaled else math.nan
    found = []
    for first, second in combinations(sorted(busiest), 2):
        one, other = _shared(judges[first], judges[second])
        if len(one) >= FEWEST_SHARED:
            more = [math.nan] * 3
            if scaled:
                systems = _shared(means[first], means[second])
                overall = pearson(*systems) if len(systems[0]) >= FEWEST_SHARED else math.nan
                more = [cohen_kappa(one, other, "quadratic"), pearson(one, other), overall]
            found.append(JudgePair(first, second, len(one), cohen_kappa(one, other), *more))
    return found


def _shared(one: dict[Any, Any], other: dict[Any, Any]) -> tuple[list[Any], list[Any]]:
    keys = [key for key in one if key in other]
    return [one[key] for key in keys], [other[key] for key in keys]


def _with_others(
    judges: dict[str, dict[int, Any]], units: list[dict[Any, Any]]
) -> dict[str, float]:
    totals, found = [sum(unit.values()) for unit in units], {}
    for judge, own in judges.items():
        others = [(totals[at] - value) / (len(units[at]) - 1) for at, value in own.items()]
        if len(own) >= FEWEST_SHARED:
            found[judge] = pearson(list(own.values()), others)
    return found


def mean_defined(values: Sequence[float]) -> float:
    """The mean of those that are not NaN."""
    defined = [value for value in values if not math.isnan(value)]
    return fmean(defined) if defined else math.nan
