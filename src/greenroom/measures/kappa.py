"""Agreement beyond chance between two raters (Cohen 1960, 1968) or among many (Fleiss 1971).

    Cohen    κ = 1 − Σ w·observed / Σ w·expected, over the table of one rater against the other
    Fleiss   κ = (agreeing pairs of ratings − chance) / (1 − chance)

The weight w is 1 for any disagreement, or the distance between the two labels, or its square.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any, Literal

import numpy as np

from greenroom.errors import GreenroomError, suggest

Weights = Literal["linear", "quadratic"]
_POWERS = {"linear": 1, "quadratic": 2}


def cohen_kappa(
    first: Iterable[Any], second: Iterable[Any], weights: Weights | None = None
) -> float:
    """1 is perfect and 0 is chance. Items with None or NaN on either side are left out.

    With `weights`, labels must be numbers, and their distance is their difference: 1 and 4 are
    three steps apart even if nobody said 2. The result is NaN if only one label occurs.
    """
    if weights is not None and weights not in _POWERS:
        raise GreenroomError(f"'{weights}' is not a kind of weights. {suggest(weights, _POWERS)}")
    first, second = list(first), list(second)
    if len(first) != len(second):
        raise GreenroomError("Both raters need a place for every item. Use None for gaps.")
    pairs = [(a, b) for a, b in zip(first, second, strict=True) if _given(a) and _given(b)]
    ones, others = Counter(a for a, _ in pairs), Counter(b for _, b in pairs)
    if len(ones | others) < 2:
        return math.nan
    if weights is None:
        observed = float(sum(a != b for a, b in pairs))
        expected = len(pairs) - sum(n * others[label] for label, n in ones.items()) / len(pairs)
        return 1 - observed / expected
    try:
        values = np.array(pairs, dtype=float)
    except ValueError:
        raise GreenroomError("Weighted kappa needs ratings that are numbers.") from None
    power = _POWERS[weights]
    labels, counts = np.array(list(others), dtype=float), np.array(list(others.values()))
    by_chance = sum(n * counts @ np.abs(labels - float(a)) ** power for a, n in ones.items())
    return float(1 - (np.abs(values[:, 0] - values[:, 1]) ** power).sum() * len(pairs) / by_chance)


def fleiss_kappa(rows: Iterable[Iterable[Hashable | None]]) -> float:
    """`rows` has a row per rater and a column per item, with None or NaN for a gap.

    Items may have different numbers of ratings; those with fewer than two are left out.
    """
    agreement, totals = [], Counter[Hashable]()
    for item in zip(*rows, strict=True):
        counts = Counter(filter(_given, item))
        if (size := counts.total()) > 1:
            agreement.append(sum(n * (n - 1) for n in counts.values()) / (size * (size - 1)))
            totals.update(counts)
    if len(totals) < 2:
        return math.nan
    chance = sum(n * n for n in totals.values()) / totals.total() ** 2
    return (sum(agreement) / len(agreement) - chance) / (1 - chance)


def _given(value: object) -> bool:
    return value is not None and value == value
