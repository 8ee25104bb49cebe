"""The performance function (Walker et al. 1997, §2.4).

    performance = Σ wᵢ·N(xᵢ),   N(x) = (x − mean) / sample standard deviation

The weights are those of a least-squares regression of N(satisfaction). The predictor with the
largest p is dropped and the regression run again, until every p is below alpha.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from greenroom.errors import GreenroomError
from greenroom.measures import Estimate, Resampler, holm
from greenroom.quality.paradise.measures import Measures

FEWEST_ROWS = 8
SPARE_ROWS = 3
MOST_PREDICTORS = 200
MOST_MISSING = 0.3
MOST_SYSTEMS = 20
COLLINEAR = 5
"""The variance inflation factor from which a weight is not to be trusted."""
FOLDS = 10

Array = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Term:
    """A predictor's weight, with its 95% interval and its t test."""

    weight: Estimate
    t: float
    p: float
    inflation: float
    mean: float
    deviation: float


@dataclass(frozen=True, slots=True)
class Regression:
    terms: dict[str, Term]
    r2: float
    adjusted_r2: float
    p: float
    """Of the F test that every weight is zero."""


@dataclass(frozen=True, slots=True)
class Difference:
    """Two systems' mean performance, with the p of Student's t test after Holm's correction."""

    better: str
    worse: str
    difference: float
    p: float


@dataclass(frozen=True, slots=True)
class Analysis:
    satisfaction: str
    rows: int
    alpha: float
    full: Regression
    final: Regression
    eliminated: dict[str, float]
    """The p with which each predictor left, in order."""
    cross_validated_r2: float
    unused: dict[str, str]
    warnings: list[str]
    systems: dict[str, Estimate]
    differences: list[Difference]
    performance: Array
    observed: Array


def analyse(measures: Measures, *, alpha: float = 0.05, seed: int = 0) -> Analysis:
    """Regress, eliminate, cross-validate and compare the systems."""
    if not 0 < alpha <= 1:
        raise GreenroomError(f"--alpha is a probability above 0, such as 0.05, and not {alpha}.")
    names, rows, unused, warnings = _usable(measures)
    x = np.column_stack([measures.columns[name][rows] for name in names])
    y = measures.columns[measures.satisfaction][rows]
    kept, left = _eliminate(x, y, alpha)
    full, final = _regress(x, y, names), _regress(x[:, kept], y, [names[at] for at in kept])
    warnings = [*measures.warnings, *warnings, *_collinearity(x, names, full)]
    performance = _normal(x[:, kept]) @ np.array([t.weight.value for t in final.terms.values()])
    systems = np.array(measures.systems)[rows] if measures.systems and kept else np.array([])
    return Analysis(
        measures.satisfaction,
        len(y),
        alpha,
        full,
        final,
        {names[at]: p for at, p in left.items()},
        _cross_validate(x, y, alpha, seed),
        unused,
        warnings,
        *_compare(performance, systems, seed),
        performance,
        y,
    )


def _normal(x: Array) -> Array:
    deviation = x.std(axis=0, ddof=1)
    return np.asarray((x - x.mean(axis=0)) / np.where(deviation > 0, deviation, 1))


def _constant(values: Array) -> bool:
    return bool(np.ptp(values) <= 1e-12 * np.abs(values).max())


def _usable(measures: Measures) -> tuple[list[str], NDArray[np.bool_], dict[str, str], list[str]]:
    """The predictors and rows that a regression can take, and why not the others."""
    target, unused = measures.satisfaction, dict(measures.unused)
    rated = ~np.isnan(measures.columns[target])
    _enough(int(rated.sum()), FEWEST_ROWS, f"have a value for '{target}'")
    candidates = {name: column for name, column in measures.columns.items() if name != target}
    if len(candidates) > MOST_PREDICTORS:
        raise GreenroomError(f"Name at most {MOST_PREDICTORS} columns with --predictor.")
    if huge := [name for name, column in measures.columns.items() if (abs(column) > 1e50).any()]:
        raise GreenroomError(f"'{huge[0]}' has a number too large to be a measure. Correct it.")
    rows = rated.copy()
    for name, column in candidates.items():
        if (missing := np.isnan(column[rated]).mean()) > MOST_MISSING:
            unused[name] = "the log lacks it" if missing == 1 else f"{missing:.0%} of it is missing"
        elif _constant(known := column[rated & ~np.isnan(column)]):
            unused[name] = f"it is constant, always {known[0]:g}"
        else:
            rows &= ~np.isnan(column)
    _enough(int(rows.sum()), FEWEST_ROWS, "have a value in every column")
    if _constant(y := measures.columns[target][rows]):
        raise GreenroomError(
            f"'{target}' is constant, always {y[0]:g}: there is nothing to explain."
        )
    names = [name for name in candidates if name not in unused]
    for at in _redundant(np.array([candidates[name][rows] for name in names]).T, len(names)):
        unused[names[at]] = "it follows exactly from the columns before it"
    if not (names := [name for name in names if name not in unused]):
        causes = "".join(f" '{name}': {why}." for name, why in unused.items())
        raise GreenroomError(f"No column of numbers can explain '{target}'.{causes}")
    _enough(len(y), len(names) + SPARE_ROWS, f"are there for {len(names)} predictors", narrow=True)
    warnings = [f"'{n}' is left out: {why}." for n, why in unused.items() if "constant" in why]
    if lost := int(rated.sum() - rows.sum()):
        warnings.append(f"{lost:,} of the dialogues are left out because a value is missing.")
    if len(y) < 5 * len(names):
        warnings.append(
            f"{len(y)} dialogues are few for {len(names)} predictors, so some may have stayed by "
            "chance. Go by the cross-validated R²."
        )
    return names, rows, unused, warnings


def _enough(rows: int, fewest: int, what: str, *, narrow: bool = False) -> None:
    if rows < fewest:
        fix = " Collect more, or name fewer columns with --predictor." if narrow else ""
        raise GreenroomError(f"Too few dialogues: {rows} {what}, and {fewest} are needed.{fix}")


def _redundant(x: Array, columns: int) -> list[int]:
    """The columns that are combinations of earlier ones, as long as there are rows to tell."""
    basis, redundant = np.empty((len(x), 0)), []
    for at in range(columns):
        rest = _normal(x[:, at])
        rest -= basis @ (basis.T @ rest)
        if (length := np.linalg.norm(rest)) > 1e-5 * len(x) ** 0.5:
            basis = np.column_stack([basis, rest / length])
        elif basis.shape[1] < len(x) - 1:
            redundant.append(at)
    return redundant


def _tests(correlations: Array, kept: list[int], rows: int) -> tuple[Array, Array, Array, float]:
    """Weights, their standard errors, inflation factors and R². Satisfaction is the last column."""
    inverse = np.linalg.inv(correlations[np.ix_(kept, kept)])
    weights = inverse @ correlations[kept, -1]
    r2 = min(float(weights @ correlations[kept, -1]), 1.0)
    errors = np.sqrt(np.diag(inverse) * max(1 - r2, 1e-12) / (rows - len(kept) - 1))
    return weights, errors, np.diag(inverse), r2


def _correlations(x: Array, y: Array) -> Array:
    z = _normal(np.column_stack([x, y]))
    return z.T @ z / (len(y) - 1)


def _eliminate(x: Array, y: Array, alpha: float) -> tuple[list[int], dict[int, float]]:
    redundant, correlations = _redundant(x, x.shape[1]), _correlations(x, y)
    kept, left = [at for at in range(x.shape[1]) if at not in redundant][: len(y) - 2], {}
    while kept:
        weights, errors, _, _ = _tests(correlations, kept, len(y))
        weakest = int(np.argmin(sizes := np.abs(weights / errors)))
        if (p := float(2 * stats.t.sf(sizes[weakest], len(y) - len(kept) - 1))) <= alpha:
            break
        left[kept.pop(weakest)] = p
    return kept, left


def _regress(x: Array, y: Array, names: list[str]) -> Regression:
    if not names:
        return Regression({}, 0.0, 0.0, math.nan)
    weights, errors, inflations, r2 = _tests(_correlations(x, y), [*range(len(names))], len(y))
    freedom = len(y) - len(names) - 1
    reach, terms = stats.t.ppf(0.975, freedom), {}
    for name, column, w, error, inflation in zip(names, x.T, weights, errors, inflations):  # noqa: B905
        weight = Estimate(float(w), w - reach * error, w + reach * error)
        p = 2 * stats.t.sf(abs(w / error), freedom)
        terms[name] = Term(weight, w / error, p, inflation, column.mean(), column.std(ddof=1))
    f = r2 / len(names) / (max(1 - r2, 1e-12) / freedom)
    adjusted = 1 - (1 - r2) * (len(y) - 1) / freedom
    return Regression(terms, r2, adjusted, float(stats.f.sf(f, len(names), freedom)))


def _cross_validate(x: Array, y: Array, alpha: float, seed: int) -> float:
    """Each fold eliminates for itself: choosing predictors on all the rows would flatter it."""
    folds, predicted = np.random.default_rng(seed).permutation(len(y)) % FOLDS, np.empty(len(y))
    for fold in np.unique(folds):
        seen = folds != fold
        kept, _ = _eliminate(x[seen], y[seen], alpha)
        centred = x[:, kept] - x[seen][:, kept].mean(axis=0)
        weights = np.linalg.lstsq(centred[seen], y[seen] - y[seen].mean())[0]
        predicted[~seen] = y[seen].mean() + centred[~seen] @ weights
    return float(1 - ((y - predicted) ** 2).mean() / y.var())


def _collinearity(x: Array, names: list[str], full: Regression) -> list[str]:
    correlations = _correlations(x, x[:, 0])[:-1, :-1] - np.eye(len(names))
    pairs = {
        tuple(sorted((at, int(np.abs(correlations[at]).argmax()))))
        for at, name in enumerate(names)
        if full.terms[name].inflation >= COLLINEAR
    }
    listed = "; ".join(
        f"'{names[a]}' with '{names[b]}' (r = {correlations[a, b]:.2f})" for a, b in sorted(pairs)
    )
    warning = f"Collinearity: {listed}. Measures that move together can stand in for each other."
    return [warning] if pairs else []


def _compare(
    performance: Array, systems: NDArray[np.str_], seed: int
) -> tuple[dict[str, Estimate], list[Difference]]:
    names, counts = np.unique(systems, return_counts=True)
    largest = [at for at in np.argsort(-counts, kind="stable") if names[at] and counts[at] > 1]
    groups = {str(names[at]): performance[systems == names[at]] for at in largest[:MOST_SYSTEMS]}
    if len(groups) < 2:
        return {}, []
    order = sorted(groups, key=lambda name: -groups[name].mean())
    means = {n: Resampler(range(len(groups[n])), seed=seed).mean(groups[n]) for n in order}
    pairs = list(combinations(order, 2))
    summaries = {n: (g.mean(), max(g.std(ddof=1), 1e-9), len(g)) for n, g in groups.items()}
    ps = [stats.ttest_ind_from_stats(*summaries[a], *summaries[b]).pvalue for a, b in pairs]
    return means, [
        Difference(a, b, means[a].value - means[b].value, p)
        for (a, b), p in zip(pairs, holm(ps), strict=True)
    ]
