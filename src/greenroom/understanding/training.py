"""Kernel ridge regression from examples to labels: weights = (K + λ·I)⁻¹·targets.

Past `MAX_EXACT` examples the weights rest on a fixed number of landmarks (the subset of
regressors), so that time and memory grow in step with the examples.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import blas, cho_factor, cho_solve
from scipy.sparse import csr_array

from greenroom.text.encoder import Vectors, unit
from greenroom.understanding.adapter import fit_adapter
from greenroom.understanding.calibration import Rehearsal, calibrate, rehearsal_splits
from greenroom.understanding.examples import Examples, spelling
from greenroom.understanding.lexicon import Wordings
from greenroom.understanding.scorer import Scorer, kernel, support

RIDGE = 0.15
RIDGE_BY_WORDS = 0.05
BALANCE = 0.2
"""A label's target is its number of examples to the minus this, lest large labels win by bulk."""
MAX_EXACT = 5000
LANDMARKS = 2500
_BLOCK = 1024
_STRIP = 128

Rows = NDArray[np.intp]


def train(examples: Examples, vectors: Vectors, label_count: int, unknown: int | None) -> Scorer:
    """Fit and calibrate. `unknown` is the index of the out-of-scope label, if there is one."""
    data = TrainingData(examples, vectors, label_count)
    labels = data.main_labels
    rehearsals = []
    for kept, held in rehearsal_splits(examples.texts, labels, examples.spoken, unknown):
        scores, added = data.score(data.fit(kept), held)
        rehearsals.append(Rehearsal(scores, added, labels[held], np.unique(labels[kept])))
    threshold, slope = calibrate(rehearsals, label_count, unknown, by_words=not vectors.shape[1])

    fitted = data.fit(np.arange(len(labels)))
    spoken = zip(examples.texts[: examples.spoken], examples.labels, strict=False)
    return Scorer(
        data.wordings.lexicon(fitted.rows),
        fitted.adapter,
        vectors[fitted.rows],
        fitted.vectors,
        np.ascontiguousarray(fitted.weights.T),
        data.owners[fitted.rows],
        {spelling(text): list(counts) for text, counts in spoken},
        [word for word, _ in Counter(" ".join(examples.texts).split()).most_common()],
        threshold,
        slope,
    )


@dataclass(frozen=True)
class _Fit:
    rows: Rows
    adapter: Vectors
    vectors: Vectors
    weights: Vectors


class TrainingData:
    """The examples as matrices, any part of which can be fitted."""

    def __init__(self, examples: Examples, vectors: Vectors, label_count: int) -> None:
        self.vectors = vectors
        self.wordings = Wordings.of(examples.texts)
        counts = examples.labels
        starts = np.cumsum([0, *map(len, counts)])
        shares = [count / each.total() for each in counts for count in each.values()]
        self.targets = csr_array(
            (
                np.array(shares, dtype=np.float32),
                [label for each in counts for label in each],
                starts,
            ),
            shape=(len(counts), label_count),
        )
        commonest = (sorted(each, key=each.__getitem__, reverse=True)[:2] for each in counts)
        self.owners = np.array([(each[0], each[-1]) for each in commonest])
        self.main_labels = self.owners[:, 0]
        self.ridge = RIDGE if vectors.shape[1] else RIDGE_BY_WORDS
        self.repeats = np.array([each.total() for each in counts], dtype=np.float32)

    @cached_property
    def _all_wordings(self) -> Vectors:
        everything = np.arange(len(self.vectors))
        return self.wordings.likeness(everything, everything)

    def _wording(self, rows: Rows, others: Rows) -> Vectors:
        if len(self.vectors) > MAX_EXACT:
            return self.wordings.likeness(rows, others)
        if len(rows) == len(others) == len(self.vectors):
            return self._all_wordings
        return self._all_wordings[rows].take(others, axis=1)

    def _kernel(self, rows: Rows, vectors: Vectors, others: Rows, theirs: Vectors) -> Vectors:
        return kernel(vectors @ theirs.T if vectors.shape[1] else None, self._wording(rows, others))

    def _upper_kernel(self, rows: Rows, vectors: Vectors) -> Vectors:
        """The half that Cholesky reads, in strips that stay in the processor's cache."""
        wording = self._wording(rows, rows)
        gram = np.zeros(wording.shape, dtype=np.float32)
        for start in range(0, len(rows), _STRIP):
            strip = slice(start, start + _STRIP)
            meaning = vectors[strip] @ vectors[start:].T if vectors.shape[1] else None
            gram[strip, start:] = kernel(meaning, wording[strip, start:])
        return gram

    def score(self, fitted: _Fit, rows: Rows) -> tuple[Vectors, Vectors]:
        """What `Scorer.scores` would give for each of those examples."""
        wording = self._wording(rows, fitted.rows)
        if not self.vectors.shape[1]:
            return kernel(None, wording) @ fitted.weights, np.zeros(len(rows), dtype=np.float32)
        meaning = unit(self.vectors[rows] @ fitted.adapter) @ fitted.vectors.T
        nearest = self.vectors[fitted.rows[meaning.argmax(axis=1)]]
        added = support((self.vectors[rows] * nearest).sum(axis=1))
        return kernel(meaning, wording) @ fitted.weights, added

    def fit(self, rows: Rows) -> _Fit:
        targets = self.targets[rows]
        adapter = fit_adapter(self.vectors[rows], targets)
        vectors = unit(self.vectors[rows] @ adapter)
        targets = csr_array(targets * np.maximum(targets.sum(axis=0), 1) ** -BALANCE)
        if len(rows) > MAX_EXACT:
            return self._fit_landmarks(rows, adapter, vectors, targets)
        gram = self._upper_kernel(rows, vectors)
        gram[np.diag_indices_from(gram)] += self.ridge / self.repeats[rows] + 1e-3
        return _Fit(rows, adapter, vectors, solve_positive(gram.T, targets.toarray(order="F")))

    def _fit_landmarks(
        self, rows: Rows, adapter: Vectors, vectors: Vectors, targets: csr_array
    ) -> _Fit:
        """Solve (KnmᵀKnm + λ·Kmm)·weights = Knmᵀ·targets, a block of examples at a time."""
        chosen = _landmarks(self.main_labels[rows])
        marks, mark_vectors = rows[chosen], vectors[chosen]
        # Squaring the kernel squares its condition number, which single precision cannot bear.
        normal = self._kernel(marks, mark_vectors, marks, mark_vectors).astype(np.float64).T
        normal *= self.ridge
        normal[np.diag_indices_from(normal)] += 1e-4
        moments = np.zeros((targets.shape[1], len(marks)))
        for start in range(0, len(rows), _BLOCK):
            block = slice(start, start + _BLOCK)
            part = self._kernel(rows[block], vectors[block], marks, mark_vectors).astype(np.float64)
            normal = blas.dsyrk(1, part.T, beta=1, c=normal, lower=True, overwrite_c=True)
            present = np.unique(targets[block].indices)
            moments[present] += targets[block][:, present].T @ part
        return _Fit(marks, adapter, mark_vectors, solve_positive(normal, moments.T))


def solve_positive(matrix: NDArray[np.floating], right: NDArray[np.floating]) -> Vectors:
    factor = cho_factor(matrix, lower=True, overwrite_a=True, check_finite=False)
    solution = cho_solve(factor, right, overwrite_b=True, check_finite=False)
    return np.asarray(solution, dtype=np.float32)


def _landmarks(labels: Rows) -> Rows:
    """Examples drawn from each label in turn, so that every label has one."""
    shuffled = np.random.default_rng(0).permutation(len(labels))
    grouped = shuffled[np.argsort(labels[shuffled], kind="stable")]
    turn = np.arange(len(labels)) - np.searchsorted(labels[grouped], labels[grouped])
    count = max(LANDMARKS, int((turn == 0).sum()))
    return np.sort(grouped[np.argsort(turn, kind="stable")[:count]])
