"""Rejection and confidence, set by rehearsing on the character's own examples.

A rehearsal fits the model without a fifth of the labels and a fifth of the other labels' examples.
The examples of absent labels show how high a question scores that the character cannot answer,
which sets the threshold. The others show how often a lead in score is right, which sets the slope
of the softmax. Both are drawn towards a prior, since a small character has few examples to spare.

The closed forms for leaving one out would be cheaper, but the adapter has seen the example that
they leave out, which makes them far too hopeful.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from greenroom.text.encoder import Vectors

FOLDS = 5
BUDGET = 2200
"""As many folds are rehearsed as hold this many examples together, and at least one."""
MAX_KEPT = 3000
MAX_HELD = 1000

QUANTILE = 0.6
PRIOR_THRESHOLD = 0.22
PRIOR_THRESHOLD_BY_WORDS = 0.15
PRIOR_SLOPE = 18.0
PRIOR_LABELS = 10
PRIOR_EXAMPLES = 100

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Rehearsal:
    scores: Vectors
    """A row per held-out example, a column per label."""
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
    for fold in range(min(max(BUDGET // len(texts), 1), FOLDS)):
        absent = (labels % FOLDS == fold) & (labels != unknown)
        is_spoken = np.arange(len(texts)) < spoken
        held = is_spoken & (absent | (hashes % FOLDS == fold))
        kept = ~(held | absent)
        if held.any() and len(np.unique(labels[kept])) > 1:
            yield np.sort(order[kept[order]][:MAX_KEPT]), order[held[order]][:MAX_HELD]


def calibrate(
    rehearsals: Sequence[Rehearsal], unknown: int | None, *, by_words: bool
) -> tuple[float, float]:
    """The threshold of rejection, and the log-odds per unit of score."""
    prior = PRIOR_THRESHOLD_BY_WORDS if by_words else PRIOR_THRESHOLD
    if not rehearsals:
        return prior, PRIOR_SLOPE
    scores = np.concatenate([each.scores for each in rehearsals])
    labels = np.concatenate([each.labels for each in rehearsals])
    learnt = np.concatenate([np.isin(each.labels, each.learnt) for each in rehearsals])
    if unknown is not None:
        scores[:, unknown] = 0
    known = learnt & (labels != unknown)
    return _threshold(scores[~learnt], labels[~learnt], prior), _slope(scores[known], labels[known])


def _threshold(scores: Vectors, labels: Rows, prior: float) -> float:
    if not len(labels):
        return prior
    # Examples of one label score alike, so the evidence is counted in labels.
    count = len(np.unique(labels))
    trust = 0.5 * count / (count + PRIOR_LABELS)
    return trust * float(np.quantile(scores.max(axis=1), QUANTILE)) + (1 - trust) * prior


def _slope(scores: Vectors, labels: Rows) -> float:
    """The slope at which the best label's mean probability is the share of examples got right."""
    if not len(labels):
        return PRIOR_SLOPE
    behind = scores - scores.max(axis=1, keepdims=True)
    right = np.mean(scores.argmax(axis=1) == labels)
    low, high = PRIOR_SLOPE / 2, PRIOR_SLOPE * 2
    for _ in range(8):
        middle = (low + high) / 2
        confidence = np.mean(1 / np.exp(middle * behind).sum(axis=1))
        low, high = (middle, high) if confidence < right else (low, middle)
    trust = len(labels) / (len(labels) + PRIOR_EXAMPLES)
    return trust * (low + high) / 2 + (1 - trust) * PRIOR_SLOPE
