"""Models of the sequence of exchanges: the HMM, conditioned HMM, hybrid HMM and CRF.

All of them estimate by the forward algorithm, P(class at t | exchanges up to t). Viterbi decoding,
which their libraries offer, would let an exchange's estimate depend on what came after it.
"""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from greenroom.errors import needing
from greenroom.quality.review.static import (
    ABSENT,
    Array,
    Classifier,
    Rules,
    Sample,
    Svm,
    softmax,
)

COMPONENTS = 2
HIDDEN_STATES = 9
ROUNDS = 12
VARIANCE_FLOOR = 0.2
"""Many parameters are flags, on which a Gaussian would otherwise narrow to a point."""


@dataclass(frozen=True)
class Chain:
    start: NDArray[np.float64]
    transitions: NDArray[np.float64]

    @classmethod
    def count(cls, sample: Sample) -> Chain:
        """The chain whose states are the classes."""
        start, moves = np.ones(sample.classes), np.ones((sample.classes, sample.classes))
        for classes in np.split(sample.y, np.cumsum(sample.lengths)[:-1]):
            start[classes[0]] += 1
            np.add.at(moves, (classes[:-1], classes[1:]), 1)
        return cls(_shares(start), _shares(moves))

    def forward(self, likelihoods: Array) -> Array:
        beliefs, prior = np.empty_like(likelihoods), self.start
        for at, likelihood in enumerate(likelihoods + 1e-300):
            belief = prior * likelihood
            beliefs[at] = belief / belief.sum()
            prior = beliefs[at] @ self.transitions
        return beliefs


def _shares(counts: Array) -> Array:
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))


@dataclass(frozen=True)
class Mixtures:
    """A mixture of diagonal Gaussians for each state, indexed by state, component and column."""

    weights: NDArray[np.float64]
    means: NDArray[np.float64]
    variances: NDArray[np.float64]

    @classmethod
    def fit(cls, x: Array, states: NDArray[np.intp], count: int) -> Mixtures:
        with needing("baselines", "This model"):
            from sklearn.mixture import GaussianMixture

        shape = (count, COMPONENTS, x.shape[1])
        weights, means, variances = np.full(shape[:2], 1e-30), np.zeros(shape), np.ones(shape)
        for state in np.unique(states):
            if len(own := x[states == state]) < 10 * COMPONENTS:
                weights[state, 0], means[state, 0] = 1, own.mean(axis=0)
                continue
            mixture = GaussianMixture(
                COMPONENTS, covariance_type="diag", reg_covar=VARIANCE_FLOOR, random_state=0
            )
            with warnings.catch_warnings(action="ignore"):
                mixture.fit(own)
            weights[state], means[state] = mixture.weights_, mixture.means_
            variances[state] = mixture.covariances_
        return cls(weights, means, variances)

    @classmethod
    def weighted(cls, x: Array, shares: Array) -> Mixtures:
        """The mixtures of rows that belong to each state and component by these shares."""
        totals = shares.sum(axis=0)[..., None] + 1e-9
        means, squares = (np.tensordot(shares, each, (0, 0)) / totals for each in (x, x**2))
        return cls(_shares(totals[..., 0]), means, squares - means**2 + VARIANCE_FLOOR)

    def components(self, x: Array) -> Array:
        """Likelihoods by row, state and component, up to a factor for each row."""
        precisions = 1 / self.variances
        constant = (self.means**2 * precisions + np.log(self.variances)).sum(axis=2)
        logs = np.inner(x, self.means * precisions) - (np.inner(x**2, precisions) + constant) / 2
        logs += np.log(self.weights)
        return np.asarray(np.exp(logs - logs.max(axis=(1, 2), keepdims=True)))


@dataclass(frozen=True)
class Hmm(Classifier):
    """A hidden state for each class, with Gaussian mixtures over the parameters."""

    chain: Chain
    mixtures: Mixtures

    @classmethod
    def fit(cls, sample: Sample) -> Self:
        return cls(Chain.count(sample), Mixtures.fit(sample.x, sample.y, sample.classes))

    def chances(self, x: Array) -> Array:
        return self.chain.forward(self.mixtures.components(x).sum(axis=2))


@dataclass(frozen=True)
class Conditioned(Classifier):
    """Nine hidden states that are tied to no class: each has its own chances of every class.

    Baum-Welch learns them from the parameters and the classes together.
    """

    chain: Chain
    mixtures: Mixtures
    labels: NDArray[np.float64]

    @classmethod
    def fit(cls, sample: Sample) -> Self:
        x, y, count = sample.x, sample.y, max(HIDDEN_STATES, sample.classes)
        # To begin with, the states are dealt out among the classes, and rows among their states.
        owners = np.resize(np.argsort(-np.bincount(y, minlength=sample.classes)), count)
        dealt = np.random.default_rng(0).random((len(y), count)) * (owners == y[:, None])
        states = dealt.argmax(axis=1)
        mixtures, belonging = Mixtures.fit(x, states, count), np.eye(count)[states]
        chain, truth = Chain.count(Sample(x, states, sample.lengths, count)), np.eye(sample.classes)
        for _ in range(ROUNDS):
            labels, parts = _shares(belonging.T @ truth[y] + 0.1), mixtures.components(x) + 1e-100
            chain, belonging = _reestimate(chain, parts.sum(axis=2) * labels.T[y], sample.lengths)
            mixtures = Mixtures.weighted(x, belonging[..., None] * _shares(parts))
        labels = belonging.T @ truth[y] + 0.1
        return cls(chain, mixtures, _shares(labels))

    def chances(self, x: Array) -> Array:
        return self.chain.forward(self.mixtures.components(x).sum(axis=2)) @ self.labels


def _reestimate(chain: Chain, likelihoods: Array, lengths: list[int]) -> tuple[Chain, Array]:
    """One forward-backward pass over all dialogues at once: a better chain, and rows' states."""
    sizes = np.array(lengths)
    starts = sizes.cumsum() - sizes
    steps = [starts[sizes > step] + step for step in range(sizes.max())]
    ahead, behind = np.empty_like(likelihoods), np.ones_like(likelihoods)
    ahead[starts] = _shares(chain.start * likelihoods[starts])
    for rows in steps[1:]:
        ahead[rows] = _shares(ahead[rows - 1] @ chain.transitions * likelihoods[rows])
    moves = np.full_like(chain.transitions, 0.1)
    for rows in reversed(steps[1:]):
        later = _shares(likelihoods[rows] * behind[rows])
        behind[rows - 1] = later @ chain.transitions.T
        total = (ahead[rows - 1] * behind[rows - 1]).sum(axis=1, keepdims=True)
        moves += (ahead[rows - 1] / total).T @ later * chain.transitions
    belonging = _shares(ahead * behind)
    return Chain(_shares(belonging[starts].sum(axis=0) + 0.1), _shares(moves)), belonging


@dataclass(frozen=True)
class _Hybrid(Classifier):
    """An HMM whose observation probabilities are a static classifier's confidences."""

    chain: Chain
    static: Classifier
    kind: ClassVar[type[Classifier]]

    @classmethod
    def fit(cls, sample: Sample) -> Self:
        return cls(Chain.count(sample), cls.kind.fit(sample))

    def chances(self, x: Array) -> Array:
        return self.chain.forward(self.static.chances(x))


@dataclass(frozen=True)
class Hybrid(_Hybrid):
    static: Svm
    kind = Svm


@dataclass(frozen=True)
class HybridRules(_Hybrid):
    static: Rules
    kind = Rules


@dataclass(frozen=True)
class Crf(Classifier):
    """A linear-chain conditional random field, trained by CRFsuite."""

    chain: Chain
    weights: NDArray[np.float64]
    """A row for each column, and a last one for the bias."""

    @classmethod
    def fit(cls, sample: Sample) -> Self:
        with needing("baselines", "The CRF"):
            import pycrfsuite as suite

        columns = sample.x.shape[1]
        trainer, names = suite.Trainer(verbose=False), list(map(str, range(columns + 1)))
        # CRFsuite drops a feature whose values sum to less than minfreq, and ours can be negative.
        trainer.set_params({"c2": 1.0, "max_iterations": 60, "feature.minfreq": -1e30})
        for start, end in pairwise(np.cumsum([0, *sample.lengths])):
            items = [
                dict(zip(names, [*row, 1], strict=True)) for row in sample.x[start:end].tolist()
            ]
            trainer.append(items, list(map(str, sample.y[start:end])))
        with TemporaryDirectory() as folder:
            trainer.train(path := str(Path(folder, "crf")))
            with suite.Tagger().open(path) as tagger:
                learned = tagger.info()
        weights, moves = np.zeros((columns + 1, sample.classes)), np.zeros((sample.classes,) * 2)
        for table, found in (weights, learned.state_features), (moves, learned.transitions):
            for (row, label), weight in found.items():
                table[int(row), int(label)] = weight
        weights[-1, np.bincount(sample.y, minlength=sample.classes) == 0] = ABSENT
        return cls(Chain(np.ones(sample.classes), np.exp(moves)), weights)

    def chances(self, x: Array) -> Array:
        return self.chain.forward(softmax(x @ self.weights[:-1] + self.weights[-1]))
