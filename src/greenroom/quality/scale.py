"""The raters' scale, and columns of numbers brought to a common one."""

from __future__ import annotations

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from greenroom.corpus import Dialogue
from greenroom.quality.labels import turn_class

MOST_CLASSES = 11
FURTHEST = 4
"""No value counts as more standard deviations from the mean than this."""


@dataclass(frozen=True)
class Scale:
    """The classes that rated turns have, and the lowest and highest rating that anyone gave."""

    classes: tuple[float, ...]
    low: float
    high: float
    usual: float

    @classmethod
    def of(cls, dialogues: Sequence[Dialogue]) -> Scale:
        rated = [turn for dialogue in dialogues for turn in dialogue.turns if turn.ratings]
        medians = list(map(turn_class, rated))
        classes = sorted(set(medians))
        if len(classes) > MOST_CLASSES:  # A slider, or ratings that were averaged already.
            whole = sorted(set(map(round, classes)))
            steps = np.linspace(classes[0], classes[-1], 5).round(3).tolist()
            classes = list(map(float, whole)) if 2 < len(whole) <= MOST_CLASSES else steps
        ratings = [float(rating) for turn in rated for rating in turn.ratings]
        return cls(tuple(classes), min(ratings), max(ratings), statistics.median_low(medians))

    def places(self, medians: Sequence[float]) -> NDArray[np.intp]:
        """The number of the class nearest to each median."""
        return np.asarray(np.abs(np.subtract.outer(medians, self.classes)).argmin(axis=1))

    @property
    def ends(self) -> tuple[float, float]:
        """The scale is taken to be 1 to 5 if the ratings fit that, even if nobody used an end."""
        return (1, 5) if self.low >= 1 and 4 <= self.high <= 5 else (self.low, self.high)

    def out_of_five(self, value: float) -> int:
        low, high = self.ends
        return round(1 + 4 * (value - low) / (high - low))


@dataclass(frozen=True)
class Standard:
    """Log-scales and standardises columns. A missing value becomes the mean, and says nothing."""

    means: NDArray[np.float32]
    factors: NDArray[np.float32]
    """Zero for a column that was constant, or always missing."""

    @classmethod
    def of(cls, x: NDArray[np.float32]) -> Standard:
        known = np.ma.masked_invalid(np.arcsinh(x.astype(float)))
        deviations = known.std(axis=0).filled(0)
        factors = (deviations > 1e-6) / np.maximum(deviations, 1e-6)
        return cls(known.mean(axis=0).filled(0).astype("f"), factors.astype("f"))

    @cached_property
    def varying(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.factors)

    def __call__(self, x: NDArray[np.float32]) -> NDArray[np.float32]:
        z: NDArray[np.float32] = (np.arcsinh(x) - self.means) * self.factors
        z[z != z] = 0
        return np.maximum(np.minimum(z, FURTHEST, out=z), -FURTHEST, out=z)
