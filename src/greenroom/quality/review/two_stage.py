"""Two-stage error correction: a second classifier predicts by how much the first is wrong."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from greenroom.quality.review.static import (
    Array,
    Classifier,
    Estimator,
    Integers,
    Rules,
    Sample,
    Svm,
)


@dataclass(frozen=True)
class _Corrected(Estimator):
    first: Classifier
    second: Classifier
    classes: int
    stage: ClassVar[type[Classifier]]

    @classmethod
    def fit(cls, sample: Sample) -> Self:
        first, classes = cls.stage.fit(sample), sample.classes
        guess, _ = first.estimate(sample.x)
        x, errors = np.hstack([sample.x, np.eye(classes)[guess]]), guess - sample.y + classes - 1
        return cls(
            first,
            cls.stage.fit(Sample(x, errors, sample.lengths, 2 * classes - 1, sample.y)),
            classes,
        )

    def estimate(self, x: Array) -> tuple[Integers, Array]:
        guess, top = self.first.estimate(x)[0], self.classes - 1
        error, expected = self.second.estimate(np.hstack([x, np.eye(self.classes)[guess]]))
        return np.clip(guess - error + top, 0, top), np.clip(guess - expected + top, 0, top)


@dataclass(frozen=True)
class TwoStage(_Corrected):
    first: Svm
    second: Svm
    stage = Svm


@dataclass(frozen=True)
class TwoStageRules(_Corrected):
    first: Rules
    second: Rules
    stage = Rules
