"""A linear map that turns the encoder towards what tells these particular labels apart.

With W the covariance of examples around their label's mean, and B that of the means, each scaled
to an average eigenvalue of one, the map is

    (W + w·I)^(-1/2) · ((B + a·I) / (B + b·I))^(1/2)

The first factor plays down the ways in which paraphrases differ. The second plays down directions
in which no two labels differ. It is discriminant analysis, shrunk so far that it is safe with one
example a label, and needs only Cholesky factors.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from greenroom.text.encoder import Vectors, unit

if TYPE_CHECKING:
    from scipy.sparse import csr_array

WITHIN = 4.0
FLOOR = 0.15
KNEE = 1.5


def fit_adapter(vectors: Vectors, targets: csr_array) -> Vectors:
    """The map, by which rows are multiplied. `targets` has each row's share in each label."""
    from scipy.linalg import lapack

    identity = np.eye(vectors.shape[1], dtype=np.float32)
    if not len(identity):
        return identity
    sizes = targets.sum(axis=0)
    means = targets.T @ vectors / np.maximum(sizes, 1e-6)[:, None]
    within = _covariance(vectors - targets @ means) + WITHIN * identity
    whiten = lapack.strtri(lapack.spotrf(within)[0])[0]

    centres = unit(means[sizes > 0] @ whiten)
    between = _covariance(centres - centres.mean(axis=0)) + KNEE * identity
    root = lapack.strtri(lapack.spotrf(between)[0])[0]
    focus = lapack.spotrf(identity - (KNEE - FLOOR) * (root @ root.T), lower=True)[0]
    adapter: Vectors = whiten @ focus
    return adapter


def _covariance(deviations: Vectors) -> Vectors:
    scatter: Vectors = deviations.T @ deviations
    # Where there is nothing but rounding error, as with one example a label, it stays negligible.
    return scatter * (len(scatter) / max(float(np.trace(scatter)), 1e-3))
