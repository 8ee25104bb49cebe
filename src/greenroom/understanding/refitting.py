"""A fit that follows a small edit at once, until the exact one is ready.

The earlier adapter and calibration stay. Only the weights of the changed examples and of their
nearest neighbours are solved again, with all others held: one block step of Gauss-Seidel.

    weights_B += (K_BB + Λ_B)⁻¹ · (targets_B − K_B·weights − Λ_B·weights_B)
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import numpy as np

from greenroom.text.encoder import Progress, Vectors, unit
from greenroom.understanding.examples import (
    Examples,
    spelling,
)
from greenroom.understanding.scorer import Scorer, kernel
from greenroom.understanding.threads import one_thread
from greenroom.understanding.understander import Understander

MAX_CHANGED = 100
BLOCK = 256


class Refitted(Understander):
    """Its `fit` starts from an earlier understander, unless too much has changed since."""

    def __init__(self, earlier: Understander, *, disk: bool = False) -> None:
        """`disk` looks in the cache folder for the vectors that are not in memory."""
        # Without the cache, so that a quick fit is never read back as an exact one.
        super().__init__(earlier.encoder, strictness=earlier.strictness)
        self._earlier = earlier._scorer, earlier._labels
        self._disk = disk
        self.exact = True
        """It came out as a fit from nothing would."""

    def _train(
        self, given: list[list[tuple[str, str]]], index: dict[str, int], progress: Progress | None
    ) -> Scorer:
        (old, names), self._earlier = self._earlier, (None, [])
        if old and self._encoder:
            labels = np.array([index.get(name, -1) for name in names])
            with one_thread():
                examples, vectors = self._examples(given, index, progress, disk=self._disk)
                new = _refit(old, labels, examples, vectors, len(index))
            if new:
                self.exact = False
                return new
        return super()._train(given, index, progress)


def _refit(
    old: Scorer, labels: np.ndarray, examples: Examples, vectors: Vectors, label_count: int
) -> Scorer | None:
    """`labels` has the new index of each old label, or -1."""
    from greenroom.understanding.training import BALANCE, TrainingData, solve_positive

    # An example is known by its vector.
    places = {vector.tobytes(): row for row, vector in enumerate(old.originals)}
    origins = np.array([places.pop(vector.tobytes(), -1) for vector in vectors])
    kept, gone = origins >= 0, list(places.values())
    if len(gone) + (~kept).sum() > MAX_CHANGED:
        return None
    data = TrainingData(examples, vectors, label_count)
    changed = ~kept | (labels[old.owners[origins]] != data.owners).any(axis=1)
    if len(gone) + changed.sum() > MAX_CHANGED:
        return None

    adapted = old.vectors[origins]
    adapted[~kept] = unit(vectors[~kept] @ old.adapter)
    weights = np.zeros((label_count, len(vectors)), dtype=np.float32)
    weights[labels[labels >= 0]] = old.weights[labels >= 0][:, origins] * kept
    touched = np.concatenate([adapted[changed], old.vectors[gone]])
    if len(touched):
        nearness = (adapted @ touched.T).max(axis=1) + changed
        block, rows = np.argsort(-nearness)[:BLOCK], np.arange(len(vectors))
        meaning = adapted[block] @ adapted.T
        likeness = kernel(meaning, data.wordings.likeness(block, rows))
        likeness[np.arange(len(block)), block] += data.ridge / data.repeats[block] + 1e-3
        targets = (
            data.targets[block].toarray() * np.maximum(data.targets.sum(axis=0), 1) ** -BALANCE
        )
        missing = (targets - likeness @ weights.T).astype(np.float32)
        weights[:, block] += solve_positive(likeness[:, block], missing).T

    spoken = zip(examples.texts[: examples.spoken], examples.labels, strict=False)
    return replace(
        old,
        lexicon=data.wordings.lexicon(np.arange(len(vectors))),
        originals=vectors,
        vectors=adapted,
        weights=weights,
        owners=data.owners,
        exact={spelling(text): list(counts) for text, counts in spoken},
        words=[word for word, _ in Counter(" ".join(examples.texts).split()).most_common()],
    )
