"""Rejection and confidence, set by rehearsing on the character's own examples.

A rehearsal fits the model without a fifth of the labels and a fifth of the other labels' examples.
The examples of absent labels show how high a question scores that the character cannot answer, and
the others how low a right answer can score. The threshold is the mean of those two and a prior.
The others also show how often a lead in score is right, which sets the slope of the softmax. The
fewer the examples, the more each estimate leans on its prior.

The closed forms for leaving one out would be cheaper, but the adapter has seen the example that
they leave out, which makes them far too hopeful.
"""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from greenroom.text.encoder import Vectors
from greenroom.understanding.scorer import log_odds

FOLDS = 5
BUDGET = 2200
"""As many folds are rehearsed as hold this many examples together, and at least one."""
MAX_KEPT = 1500
"""Or a fifth of the examples, if that is more."""
MAX_HELD = 1000

RIGHT_LOST = 0.05
ABSENT_REJECTED = 0.5
FLOOR = 0.17
FLOOR_BY_WORDS = 0.1
CROWDING = 0.2
SLOPE = 11.0
SLOPE_BY_WORDS = 16.0
PRIOR_LABELS = 10
PRIOR_EXAMPLES = 100

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Rehearsal:
    scores: Vectors
    """A row per held-out example, a column per label."""
    support: Vectors
    labels: Rows
    learnt: Rows
    """The labels that the model was fitted on."""


def rehearsal_splits(
    texts: Sequence[str], labels: Rows, spoken: int, unknown: int | None
) -> Iterator[tuple[Rows, Rows]]:
    """The rows to fit on and the rows to score. Hints are never scored.

    A row's fold follows from its text, so one more example barely moves the calibration.
    """
    hashes = np.array([zlib.crc32(text.encode()) for text in texts])
    order = np.argsort(hashes // FOLDS, kind="stable")
    is_spoken = np.arange(len(texts)) < spoken
    most = max(MAX_KEPT, len(texts) // 5)
    for fold in range(min(max(BUDGET // len(texts), 1), FOLDS)):
        absent = (labels % FOLDS == fold) & (labels != unknown)
        held = is_spoken & (absent | (hashes % FOLDS == fold))
        kept = ~(held | absent)
        if held.any() and len(np.unique(labels[kept])) > 1:
            yield np.sort(order[kept[order]][:most]), order[held[order]][:MAX_HELD]


def calibrate(
    rehearsals: Sequence[Rehearsal], label_count: int, unknown: int | None, *, by_words: bool
) -> tuple[float, float]:
    """The threshold of rejection, and the slope that `log_odds` takes."""
    # The fewer the labels, the larger each one's share of a text that is like none of them.
    prior = (FLOOR_BY_WORDS if by_words else FLOOR) + CROWDING / math.sqrt(label_count)
    slope = SLOPE_BY_WORDS if by_words else SLOPE
    if not rehearsals:
        return prior, slope
    scores = np.concatenate([each.scores for each in rehearsals])
    labels = np.concatenate([each.labels for each in rehearsals])
    learnt = np.concatenate([np.isin(each.labels, each.learnt) for each in rehearsals])
    if unknown is not None:
        scores[:, unknown] = 0
    known = learnt & (labels != unknown)
    right = known & (scores.argmax(axis=1) == labels)
    evidence = scores.max(axis=1) + np.concatenate([each.support for each in rehearsals])
    estimates = [
        prior,
        _quantile(evidence[right], RIGHT_LOST, labels[right], prior),
        _quantile(evidence[~learnt], ABSENT_REJECTED, labels[~learnt], prior),
    ]
    return sum(estimates) / 3, _slope(scores[known], right[known], slope)


def _quantile(scores: Vectors, share: float, labels: Rows, prior: float) -> float:
    if not len(labels):
        return prior
    # Examples of one label score alike, so the evidence is counted in labels.
    count = len(np.unique(labels))
    # Examples that all but repeat each other promise more than players will keep.
    estimate = min(float(np.quantile(scores, share)), 2 * prior)
    return (count * estimate + PRIOR_LABELS * prior) / (count + PRIOR_LABELS)


def _slope(scores: Vectors, right: NDArray[np.bool_], prior: float) -> float:
    """The slope at which the best label's mean chance is the share of examples got right."""
    if not len(right):
        return prior
    behind = np.array([log_odds(row, 1) for row in scores], dtype=np.float32)
    low, high = prior / 2, prior * 2
    for _ in range(8):
        middle = (low + high) / 2
        confidence = np.mean(1 / np.exp(middle * behind).sum(axis=1))
        low, high = (middle, high) if confidence < right.mean() else (low, middle)
    trust = len(right) / (len(right) + PRIOR_EXAMPLES)
    return trust * (low + high) / 2 + (1 - trust) * prior
