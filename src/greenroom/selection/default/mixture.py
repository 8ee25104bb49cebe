"""Weighs the evidence about a reply: score = prior·f + linear·z + relu(z·W + b)·v.

f holds the features of a history and a reply, and z is f standardised. The prior is a fixed guess
that serves alone on a handful of transcripts. The rest is learned by picking the true reply out of
line-ups from held-out dialogues, so a score is a log odds against the role's average reply.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from greenroom.selection.default.features import Context, Describer, Texts
from greenroom.selection.selector import Indexes
from greenroom.text.encoder import Vectors

PRIOR = {
    "canonical correlation": 4.0,
    "network": 2.0,
    "cosine with the last turn": 3.0,
    "cosine with the turn before": 0.0,
    "cosine with the turn before that": 0.0,
    "mean cosine with own turns": 0.0,
    "highest cosine with own turns": 0.0,
    "mean cosine with others' turns": 2.0,
    "highest cosine with others' turns": 0.0,
    "terms heard in the last turn": 0.5,
    "terms heard in own turns": 0.5,
    "terms heard in others' turns": 0.5,
    "terms unheard in the last turn": 0.5,
    "terms unheard in own turns": 0.5,
    "terms unheard in others' turns": 0.5,
    "length": 0.0,
    "length of the last turn": 0.0,
    "position": 0.0,
    "times said in training": 0.3,
}
HIDDEN = 32
BATCH = 64
STEPS = 400
LEARNING_RATE = 0.015


@dataclass(frozen=True)
class Candidates:
    """All that can be worked out about replies before there is a dialogue."""

    texts: Texts
    keys: Vectors
    """What the reply tower makes of each."""
    lengths: Vectors
    """The length of each one's whitened vector."""
    counts: Indexes
    """How often the role said exactly this in training."""

    def take(self, rows: Indexes) -> Candidates:
        return Candidates(
            self.texts.take(rows), self.keys[rows], self.lengths[rows], self.counts[rows]
        )


def pair_features(
    describer: Describer, context: Context, replies: Candidates, fits: Vectors, echoes: Vectors
) -> Vectors:
    """A row per reply and a column per entry of PRIOR."""
    features = np.zeros((len(PRIOR), len(fits)), dtype=np.float32)
    features[:2] = fits.T
    features[9:15] = echoes.T
    features[15] = np.log(np.diff(replies.texts.starts))
    features[18] = np.log(np.maximum(replies.counts, 1))
    if context.turns:
        turns = context.vectors * describer.whitening
        turns /= np.sqrt(np.einsum("ij,ij->i", turns, context.vectors) + 1e-9)[:, None]
        cosines = turns @ replies.texts.vectors.T
        cosines /= replies.lengths
        features[2 : 2 + min(3, len(cosines))] = cosines[:3]
        for row, side in (5, cosines[context.own]), (7, cosines[~context.own]):
            if len(side):
                features[row], features[row + 1] = side.sum(axis=0) / len(side), side.max(axis=0)
        features[16] = math.log(len(context.turns[0].terms))
        features[17] = math.log(min(context.position, 150))
    return features.T


@dataclass(frozen=True)
class Mixture:
    """The formula above, with the standardising folded into the weights."""

    linear: Vectors
    hidden: Vectors
    bias: Vectors
    output: Vectors

    def __call__(self, features: Vectors) -> Vectors:
        layer = np.maximum(features @ self.hidden + self.bias, 0)
        return features @ self.linear + layer @ self.output

    @classmethod
    def prior(cls) -> Mixture:
        none = np.zeros((len(PRIOR), 0), dtype=np.float32)
        return cls(np.array(list(PRIOR.values()), dtype=np.float32), none, none[0], none[0])

    @classmethod
    def fit(cls, lineups: Vectors, rng: np.random.Generator) -> Mixture:
        """Learn from features by line-up and candidate. Each line-up's true reply is its first."""
        count, _, width = lineups.shape
        prior = cls.prior().linear
        mean, spread = lineups.mean(axis=(0, 1)), lineups.std(axis=(0, 1)) + np.float32(1e-2)
        standard, base = (lineups - mean) / spread, lineups @ prior
        hidden = rng.standard_normal((width, HIDDEN), dtype=np.float32) / width**0.5
        linear, bias, output = (np.zeros(size, np.float32) for size in (width, HIDDEN, HIDDEN))
        parameters = linear, hidden, bias, output
        moments = [(np.zeros_like(values), np.zeros_like(values)) for values in parameters]
        decay = 8 / count
        for step in range(STEPS):
            batch = rng.integers(count, size=BATCH)
            z = standard[batch].reshape(-1, width)
            layer = np.maximum(z @ hidden + bias, 0)
            scores = base[batch] + (z @ linear + layer @ output).reshape(BATCH, -1)
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            odds /= odds.sum(axis=1, keepdims=True)
            odds[:, 0] -= 1
            error = odds.ravel() / BATCH
            inner = error[:, None] * output * (layer > 0)
            gradients = error @ z, z.T @ inner, inner.sum(axis=0), error @ layer
            rate = LEARNING_RATE * (1 - step / STEPS) * math.sqrt(1 - 0.99 ** (step + 1))
            # Adam (Kingma and Ba 2015).
            for values, gradient, (m, v) in zip(parameters, gradients, moments, strict=True):
                gradient += decay * values
                m += 0.1 * (gradient - m)
                v += 0.01 * (gradient**2 - v)
                values -= rate * m / (np.sqrt(v) + 1e-7)
        hidden /= spread[:, None]
        return cls(prior + linear / spread, hidden, bias - mean @ hidden, output)
