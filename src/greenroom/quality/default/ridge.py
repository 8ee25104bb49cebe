"""Ridge regression on views of turns, by conjugate gradients.

The design matrix is never formed, so time and memory grow in step with the corpus. Every fold of
every candidate setting is one column of the same iteration.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from greenroom.text.encoder import Vectors

FOLDS = 4
STEPS = 150
TOLERANCE = 0.01
LENIENCY = 0.45
"""The prior variance of a dialogue's own level. Its raters are lenient or strict throughout, and
the weights should not be spent on explaining that."""


class Design(NamedTuple):
    """Each view has a row for each item to predict, which weighs the rows of `phi`."""

    phi: tuple[Vectors, csr_array]
    views: Sequence[csr_array]
    numbers: Vectors
    dialogues: NDArray[np.intp]


class Candidate(NamedTuple):
    """Prior variances: one for each view, and one for each column of numbers."""

    views: Sequence[float]
    numbers: Vectors


class Fit(NamedTuple):
    views: Vectors
    """A row for each column of φ, and a column for each view."""
    numbers: Vectors
    bias: float
    held_out: NDArray[np.float64]
    """Each item's estimate from the fold that did not see its dialogue."""


def fit(
    design: Design, y: NDArray[np.float64], noise: Vectors, candidates: Sequence[Candidate]
) -> Fit:
    """A blend of the candidates with the least held-out error, fitted on all the items."""
    (dense, sparse), numbers, count = design.phi, design.numbers, len(design.views)
    views = csr_array(hstack(design.views), dtype=np.float32)
    _, group = np.unique(design.dialogues, return_inverse=True)
    same = csr_array((np.ones(len(y), "f"), (np.arange(len(y)), group)))
    fold = (np.random.default_rng(0).permutation(group.max() + 1) % FOLDS)[group]

    def weights(alpha: Vectors, by: Sequence[Candidate]) -> tuple[Vectors, Vectors, Vectors]:
        spread = np.hstack(np.split(views.T @ alpha, count))
        spread *= np.array([candidate.views for candidate in by], "f").T.ravel()
        priors = np.column_stack([candidate.numbers for candidate in by])
        return dense.T @ spread, sparse.T @ spread, numbers.T @ alpha * priors

    def predict(alpha: Vectors, by: Sequence[Candidate]) -> Vectors:
        of_dense, of_sparse, of_numbers = weights(alpha, by)
        scores = np.vstack(np.hsplit(dense @ of_dense + sparse @ of_sparse, count))
        return np.asarray(views @ scores + numbers @ of_numbers + alpha.sum(axis=0))

    def solve(seen: NDArray[np.bool_], by: Sequence[Candidate]) -> Vectors:
        rest = (seen * ((y - y.mean()) / y.std())[:, None]).astype("f")
        alpha, direction, size = np.zeros_like(rest), rest.copy(), (rest**2).sum(axis=0)
        enough = size * TOLERANCE**2
        for _ in range(STEPS):
            own = noise[:, None] * direction + np.float32(LENIENCY) * (same @ (same.T @ direction))
            product = (predict(direction, by) + own) * seen
            step = size / ((direction * product).sum(axis=0) + 1e-20)
            alpha += step * direction
            rest -= step * product
            before, size = size, (rest**2).sum(axis=0)
            if (size <= enough).all():
                break
            direction = rest + size / (before + 1e-20) * direction
        return np.asarray(alpha)

    columns = [candidate for candidate in candidates for _ in range(FOLDS)]
    seen = np.tile(fold[:, None] != np.arange(FOLDS), len(candidates))
    trials = predict(solve(seen, columns), columns)[~seen].reshape(len(y), -1) * y.std() + y.mean()
    errors = (((trials - y[:, None]) ** 2) / noise[:, None]).sum(axis=0)
    # With few items the best candidate is partly luck, so those near it keep a share.
    shares = np.exp((errors.min() - errors) * len(y) / (4 * errors.min() + 1e-12))
    kept = np.flatnonzero(shares > 0.1).tolist()
    shares, chosen = (shares[kept] / shares[kept].sum()).astype("f"), [candidates[k] for k in kept]
    alpha = solve(np.ones((len(y), len(kept)), bool), chosen) * shares * np.float32(y.std())
    of_dense, of_sparse, of_numbers = weights(alpha, chosen)
    of_views = np.vstack([of_dense, of_sparse]).reshape(-1, count, len(kept)).sum(axis=2)
    bias = float(y.mean() + alpha.sum())
    return Fit(of_views, of_numbers.sum(axis=1), bias, trials[:, kept] @ shares)
