"""The fitted model: a score for each label, as a weighted sum of likenesses to examples.

    k(x, y)  = exp(γ·(μ·cosine of adapted vectors + (1 − μ)·cosine of wordings − 1))
    score(x) = Σ_i k(x, x_i)·weights_i

Scoring needs NumPy alone, so a cached character starts without importing SciPy.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from greenroom.text.array_cache import Arrays, pack, unpack
from greenroom.text.encoder import Vectors
from greenroom.understanding.lexicon import Lexicon

SHARPNESS = 2.0
MEANING_SHARE = 0.7


def kernel(meaning: Vectors | None, wording: NDArray[Any]) -> Vectors:
    """k from the two cosines. The result takes the place of `meaning`, to spare memory."""
    if meaning is None:
        mixed = wording.astype(np.float32)
        mixed *= SHARPNESS
    else:
        mixed = meaning
        mixed *= MEANING_SHARE / (1 - MEANING_SHARE)
        mixed += wording
        mixed *= SHARPNESS * (1 - MEANING_SHARE)
    mixed -= SHARPNESS
    return np.exp(mixed, out=mixed)


@dataclass(frozen=True)
class Scorer:
    lexicon: Lexicon
    adapter: Vectors
    vectors: Vectors
    """A row per example, adapted. Without an encoder there are no columns."""
    weights: Vectors
    """A row per label, a column per example."""
    exact: dict[str, list[int]]
    """The labels of each example, by its spelling."""
    threshold: float
    """The best score below which a text is rejected, at the default strictness."""
    slope: float
    """Log-odds per unit of score."""

    def scores(self, text: str, vector: Vectors | None) -> Vectors:
        """Each label's score for a plain text."""
        meaning = None
        if vector is not None:
            adapted = vector @ self.adapter
            meaning = self.vectors @ (adapted / (float(adapted @ adapted) ** 0.5 or 1))
        return self.weights @ kernel(meaning, self.lexicon.likeness(text, len(self.vectors)))

    def to_arrays(self) -> Arrays:
        lexicon = self.lexicon
        return {
            "plain": pack([lexicon.terms, self.exact, self.threshold, self.slope]),
            "rarity": lexicon.rarity,
            "starts": lexicon.starts,
            "rows": lexicon.rows,
            "term_weights": lexicon.weights,
            "adapter": self.adapter,
            "vectors": self.vectors,
            "weights": self.weights,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Scorer:
        terms, exact, threshold, slope = unpack(arrays["plain"])
        index = (arrays[name] for name in ("rarity", "starts", "rows", "term_weights"))
        dense = arrays["adapter"], arrays["vectors"], arrays["weights"]
        return cls(Lexicon(terms, *index), *dense, exact, threshold, slope)
