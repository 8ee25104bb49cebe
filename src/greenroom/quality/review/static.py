"""Models that take each exchange by itself: the SVM, rule induction and regression."""

from __future__ import annotations

import warnings
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from greenroom.errors import needing

Array = NDArray[np.float64]
Integers = NDArray[np.intp]

ABSENT = -30.0
"""The score of a class that training never saw."""
MOST_RULES = 15
MOST_RULE_ROWS = 20_000
MOST_TESTS = 60


class Sample(NamedTuple):
    """Rated exchanges, dialogue after dialogue. Classes are numbered from zero, in order."""

    x: Array
    y: Integers
    lengths: list[int]
    classes: int
    graded: Integers | None = None
    """The classes that UAR will be taken over, if `y` is something else."""

    def balance(self) -> Array:
        """A weight for each row. A floor keeps a class of a handful of turns from taking over."""
        graded = self.y if self.graded is None else self.graded
        weights = 1 / np.maximum(np.bincount(graded), len(graded) / 50)[graded]
        return np.asarray(weights / weights.mean())


class Estimator(ABC):
    @classmethod
    @abstractmethod
    def fit(cls, sample: Sample) -> Self: ...

    @abstractmethod
    def estimate(self, x: Array) -> tuple[Integers, Array]:
        """The class and a continuous estimate for each exchange of one dialogue."""


class Classifier(Estimator):
    @abstractmethod
    def chances(self, x: Array) -> Array:
        """A row of class probabilities for each exchange. No row depends on a later one."""

    def estimate(self, x: Array) -> tuple[Integers, Array]:
        chances = self.chances(x)
        return chances.argmax(axis=1), chances @ np.arange(chances.shape[1])


def softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


@dataclass(frozen=True)
class Svm(Classifier):
    """A linear SVM (Schmitt et al. 2011). Rare classes weigh more, as they do in UAR."""

    weights: NDArray[np.float64]
    biases: NDArray[np.float64]

    @classmethod
    def fit(cls, sample: Sample) -> Self:
        with needing("baselines", "This model"):
            from sklearn.svm import LinearSVC

        weights, biases = np.zeros((sample.x.shape[1], sample.classes)), np.zeros(sample.classes)
        seen = np.unique(sample.y)
        biases[np.setdiff1d(np.arange(sample.classes), seen)] = ABSENT
        if len(seen) > 1:
            svm = LinearSVC(C=0.1, dual=False, tol=1e-3)
            svm.fit(sample.x, sample.y, sample.balance())
            signs = np.array([-1, 1]) if len(seen) == 2 else 1
            weights[:, seen], biases[seen] = svm.coef_.T * signs, svm.intercept_ * signs
        return cls(weights, biases)

    def chances(self, x: Array) -> Array:
        # Margins of −1 and 1 stand for odds of about 1 to 50.
        return softmax(2 * (x @ self.weights + self.biases))


@dataclass(frozen=True)
class Rules(Classifier):
    """RIPPER (Cohen 1995): rules for each class, rarest first. The first that fits decides.

    A test asks whether a column is above a threshold. Each rule needs some tests to hold (1) and
    some to fail (−1). The last rule needs nothing.
    """

    columns: NDArray[np.intp]
    thresholds: NDArray[np.float64]
    needs: NDArray[np.float64]
    shares: NDArray[np.float64]

    @classmethod
    def fit(cls, sample: Sample) -> Self:
        with needing("baselines", "Learning rules"):
            from wittgenstein import RIPPER

        columns, thresholds = _tests(sample)
        passed, rules = sample.x[:, columns] > thresholds, []
        rows = np.random.default_rng(0).permutation(len(passed))[:MOST_RULE_ROWS]
        seen, counts = np.unique(sample.y[rows], return_counts=True)
        for label in seen[np.argsort(counts)][:-1] if len(columns) else ():
            if (wanted := sample.y[rows] == label).sum() >= 10:
                # Against all the other rows, a rare class would get no rule that is mostly right.
                others = rows[~wanted][: 2 * wanted.sum()]
                shown = np.concatenate([rows[wanted], others])
                learner = RIPPER(k=1, max_rules=MOST_RULES, random_state=0)
                with warnings.catch_warnings(action="ignore"):
                    truth = (sample.y[shown] == label).astype(int)
                    learner.fit(passed[shown].astype(int), truth, pos_class=1)
                rules += [(label, rule.conds) for rule in learner.ruleset_.rules]
            rows = rows[~wanted]
        needs = np.zeros((len(rules) + 1, len(columns)))
        shares = np.full((len(needs), sample.classes), 0.1)
        for row, (_, conditions) in enumerate(rules):
            for condition in conditions:
                needs[row, int(condition.feature)] = 1 if condition.val else -1
        # Shares are counted as the rules were learned, with the usual class thinned out.
        totals = np.bincount(sample.y)
        thinning = np.minimum(1, 2 * np.sort(counts)[-2:][0] / totals[sample.y])
        np.add.at(
            shares, (cls(columns, thresholds, needs, shares).fired(sample.x), sample.y), thinning
        )
        return cls(columns, thresholds, needs, shares / shares.sum(axis=1, keepdims=True))

    def fired(self, x: Array) -> Integers:
        """The first rule that fits each row."""
        signs = np.where(x[:, self.columns] > self.thresholds, 1.0, -1.0)
        return np.asarray((signs @ self.needs.T == np.abs(self.needs).sum(axis=1)).argmax(axis=1))

    def chances(self, x: Array) -> Array:
        return self.shares[self.fired(x)]


def _tests(sample: Sample) -> tuple[Integers, Array]:
    """Of the splits at each column's quartiles, those that say most about the class."""
    with needing("baselines", "This model"):
        from sklearn.feature_selection import chi2

    splits = [
        (at, threshold)
        for at, column in enumerate(sample.x.T)
        for threshold in np.unique(np.quantile(column, [0.25, 0.5, 0.75], method="lower"))
        if threshold < column.max()
    ]
    if not splits or np.ptp(sample.y) == 0:
        return np.array([], np.intp), np.array([])
    columns, thresholds = map(np.array, zip(*splits, strict=True))
    passed = sample.x[:, columns] > thresholds
    best = np.argsort(-(chi2(passed, sample.y)[0] + chi2(~passed, sample.y)[0]))[:MOST_TESTS]
    return columns[best], thresholds[best]


@dataclass(frozen=True)
class Regression(Estimator):
    """Linear support vector regression, rounded to a class, as the review proposes."""

    weights: NDArray[np.float64]
    bias: float
    classes: int

    @classmethod
    def fit(cls, sample: Sample) -> Self:
        with needing("baselines", "This model"):
            from sklearn.svm import LinearSVR

        mean = float(sample.y.mean())
        svr = LinearSVR(C=0.1, loss="squared_epsilon_insensitive", dual=False)
        svr.fit(sample.x, sample.y - mean)
        return cls(svr.coef_, mean + float(svr.intercept_[0]), sample.classes)

    def estimate(self, x: Array) -> tuple[Integers, Array]:
        expected = np.clip(x @ self.weights + self.bias, 0, self.classes - 1)
        return expected.round().astype(np.intp), expected
