"""How far raters, or measures, agree.

Krippendorff's alpha (Content Analysis, 2004) is 1 − observed / expected disagreement. With D(v) the
sum of δ² over all ordered pairs of the values v, and n the number of values that have a partner:

    observed = Σ_items D(item's values) / (item's count − 1) / n
    expected = D(all those values) / (n (n − 1))
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from greenroom.errors import GreenroomError, suggest

LEVELS = ("nominal", "ordinal", "interval", "ratio")


def krippendorff_alpha(rows: Sequence[Sequence[Hashable | None]], level: str = "ordinal") -> float:
    """Agreement beyond chance: 1 is perfect, 0 is chance.

    `rows` has a row per rater and a column per item, with None or NaN where a rating is missing.
    The result is NaN if no item was rated twice, or if all such ratings are the same.
    """
    if level not in LEVELS:
        raise GreenroomError(f"'{level}' is not a level of measurement. {suggest(level, LEVELS)}")
    if len({len(row) for row in rows}) > 1:
        raise GreenroomError("Every rater's row needs a place for every item. Use None for gaps.")
    items = [[v for v in item if v is not None and v == v] for item in zip(*rows, strict=True)]
    items = [item for item in items if len(item) > 1]
    values = _numbers([value for item in items for value in item], level)
    if len(np.unique(values)) < 2:
        return math.nan
    sizes = np.array([len(item) for item in items])
    within = _disagreement(values, np.repeat(np.arange(len(items)), sizes), level)
    overall = _disagreement(values, np.zeros(len(values), dtype=np.intp), level)[0]
    return float(1 - (within / (sizes - 1)).sum() * (len(values) - 1) / overall)


def pearson(x: ArrayLike, y: ArrayLike) -> float:
    """Pearson's r, or NaN if either side does not vary."""
    pairs = np.array([x, y], dtype=float)
    if pairs.shape[1] < 2 or np.ptp(pairs, axis=1).min() < 1e-12:
        return math.nan
    return float(np.corrcoef(pairs)[0, 1])


def _numbers(values: list[Hashable], level: str) -> NDArray[np.float64]:
    if level == "nominal":
        codes: dict[Hashable, int] = {}
        return np.array([codes.setdefault(value, len(codes)) for value in values], dtype=float)
    try:
        numbers = np.array(values, dtype=float)
    except ValueError:
        raise GreenroomError(
            f"Ratings on the {level} level must be numbers. Use level='nominal' for labels."
        ) from None
    if level == "ratio" and (numbers < 0).any():
        raise GreenroomError("Ratings on the ratio level cannot be negative. Use level='interval'.")
    if level == "ordinal":
        # The ordinal δ² is the interval δ² between mid-ranks.
        _, which, counts = np.unique(numbers, return_inverse=True, return_counts=True)
        return np.asarray((np.cumsum(counts) - counts / 2)[which])
    return numbers


def _disagreement(
    values: NDArray[np.float64], item: NDArray[np.intp], level: str
) -> NDArray[np.float64]:
    """D of each item's values. `item` is sorted."""
    sizes = np.bincount(item)
    if level in ("ordinal", "interval"):
        deviations = values - (np.bincount(item, values) / sizes)[item]
        return np.asarray(2 * sizes * np.bincount(item, deviations**2), dtype=float)
    if level == "nominal":
        cells, counts = np.unique(item * len(values) + values.astype(np.intp), return_counts=True)
        return np.asarray(sizes**2 - np.bincount(cells // len(values), counts**2), dtype=float)
    totals = []
    for ratings in np.split(values, np.cumsum(sizes)[:-1]):
        kinds, counts = np.unique(ratings, return_counts=True)
        each = [counts @ ((kinds - k) / np.where(kinds + k, kinds + k, 1)) ** 2 for k in kinds]
        totals.append(counts @ each)
    return np.array(totals)
