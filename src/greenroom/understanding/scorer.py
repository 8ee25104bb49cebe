"""The fitted model: a score for each label, as a weighted sum of likenesses to examples.

    k(x, y)  = exp(γ·(μ·cosine of adapted vectors + (1 − μ)·cosine of wordings − 1))
    score(x) = Σ_i k(x, x_i)·weights_i

The evidence that a text is in scope is its best score, less something if the encoder finds it far
from the nearest example. The adapter is deaf to subjects that no label has; the encoder is not.

Scoring needs NumPy alone, so a cached character starts without importing SciPy.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from greenroom.text.array_cache import Arrays, pack, unpack
from greenroom.text.encoder import Vectors
from greenroom.understanding.lexicon import Lexicon

SHARPNESS = 2.5
SHARPNESS_BY_WORDS = 2.0
MEANING_SHARE = 0.8
NEARNESS_SHARE = 0.45
USUAL_NEARNESS = 0.6
NEIGHBOURS = 48
SMALL = 300_000
"""Up to so many weights, every label is scored."""

_ARRAYS = ("adapter", "originals", "vectors", "weights", "owners")
_VALUES = ("exact", "words", "threshold", "slope")
_LEXICON_ARRAYS = ("rarity", "starts", "rows", "weights")


def kernel(meaning: Vectors | None, wording: Vectors) -> Vectors:
    """k from the two cosines. The result takes the place of `meaning`, to spare memory."""
    if meaning is None:
        mixed = (wording - 1) * SHARPNESS_BY_WORDS
    else:
        mixed = meaning
        mixed *= MEANING_SHARE / (1 - MEANING_SHARE)
        mixed += wording
        mixed *= SHARPNESS * (1 - MEANING_SHARE)
        mixed -= SHARPNESS
    np.exp(mixed, out=mixed)
    return mixed


def support(nearness: Any) -> Any:
    """What a low cosine with the nearest example takes from the evidence: zero or less."""
    return NEARNESS_SHARE * np.minimum(nearness - USUAL_NEARNESS, 0)


def log_odds(scores: Vectors, slope: float) -> NDArray[np.float64]:
    """Each label's log-odds against the best. A given lead says more where all scores are low."""
    best = float(scores.max())
    return (scores - best).astype(np.float64) * (slope / math.sqrt(max(best, 0.1)))


@dataclass(frozen=True)
class Scorer:
    lexicon: Lexicon
    adapter: Vectors
    originals: Vectors
    """A row per example, as encoded. Without an encoder there are no columns."""
    vectors: Vectors
    """The same, adapted."""
    weights: Vectors
    """A row per label, a column per example."""
    owners: NDArray[np.intp]
    """Each example's commonest label and its next commonest, or else the same again."""
    exact: dict[str, list[int]]
    """The labels of each example, by its spelling."""
    words: list[str]
    """The words of the examples, the commonest first."""
    threshold: float
    """The evidence below which a text is rejected, at the default strictness."""
    slope: float

    def scores(self, text: str, vector: Vectors | None) -> tuple[Vectors, float]:
        """Each label's score for a plain text, and the `support` for its being in scope."""
        meaning, added = None, 0.0
        if vector is not None:
            adapted = vector @ self.adapter
            meaning = self.vectors @ (adapted / (float(adapted @ adapted) ** 0.5 or 1))
            added = support(float(vector @ self.originals[meaning.argmax()]))
        likeness = kernel(meaning, self.lexicon.likeness(text))
        if self.weights.size < SMALL or len(likeness) < NEIGHBOURS:
            return self.weights @ likeness, added
        # A label with no example nearby scores about zero, and reading its weights takes time.
        nearby = np.zeros(len(self.weights), dtype=bool)
        nearby[self.owners[likeness.argpartition(-NEIGHBOURS)[-NEIGHBOURS:]]] = True
        scores = np.zeros(len(self.weights), dtype=np.float32)
        scores[nearby] = self.weights[nearby] @ likeness
        return scores, added

    def to_arrays(self) -> Arrays:
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        arrays |= {f"lexicon.{name}": getattr(self.lexicon, name) for name in _LEXICON_ARRAYS}
        values = {name: getattr(self, name) for name in _VALUES}
        return arrays | {"values": pack(values), "terms": pack(self.lexicon.terms)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Scorer:
        index: dict[str, Any] = {name: arrays[f"lexicon.{name}"] for name in _LEXICON_ARRAYS}
        lexicon = Lexicon(len(arrays["vectors"]), unpack(arrays["terms"]), **index)
        return cls(lexicon, **{name: arrays[name] for name in _ARRAYS} | unpack(arrays["values"]))
