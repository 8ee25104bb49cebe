"""Which act an utterance is, learnt from a few examples of each."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from greenroom.text.encoder import DEFAULT_ENCODER, load_encoder

UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Interpretation:
    """What an utterance was taken for."""

    label: str
    confidence: float
    ranked: tuple[tuple[str, float], ...]


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


class Understander:
    """Kernel ridge regression from utterances to labels."""

    def __init__(
        self, encoder: str | None = DEFAULT_ENCODER, *, strictness: float = 0.5, cache: bool = False
    ) -> None:
        self.encoder, self.strictness, self.cache = encoder, strictness, cache

    def fit(
        self,
        texts: Sequence[str],
        labels: Sequence[str],
        *,
        hints: Mapping[str, Sequence[str]] | None = None,
        builtin: Mapping[str, Sequence[str]] | None = None,
    ) -> Self:
        from sklearn.feature_extraction.text import TfidfVectorizer

        rows = list(zip(texts, labels, strict=True))
        own = {_plain(text) for text in texts}
        rows += [(t, k) for k, ts in (builtin or {}).items() for t in ts if _plain(t) not in own]
        self._exact = {_plain(text): label for text, label in reversed(rows)}
        rows += [(t, k) for k, ts in (hints or {}).items() for t in ts]
        self._labels = sorted({label for _, label in rows})
        texts = [text for text, _ in rows]
        self._words = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
        self._grams = self._words.fit_transform(texts)
        self._vectors = load_encoder(self.encoder).encode(texts) if self.encoder else None
        targets = np.array([label for _, label in rows])[:, None] == np.array(self._labels)
        kernel = self._kernel(self._grams, self._vectors) + 0.1 * np.eye(len(rows))
        self._weights = np.linalg.solve(kernel, targets)
        return self

    def _kernel(self, grams: Any, vectors: Any) -> Any:
        near = (grams @ self._grams.T).toarray()
        if vectors is not None:
            near = 0.3 * near + 0.7 * vectors @ self._vectors.T  # type: ignore[union-attr]
        return np.exp(1.5 * (near - 1))

    def predict(self, texts: Sequence[str], reject: bool = True) -> list[str]:
        found = [self.interpret(text) for text in texts]
        return [each.label if reject else each.ranked[0][0] for each in found]

    def interpret(self, text: str, *, bias: Mapping[str, float] | None = None) -> Interpretation:
        text = text[:1000]
        vectors = load_encoder(self.encoder).encode_one(text)[None] if self.encoder else None
        scores = (self._kernel(self._words.transform([text]), vectors) @ self._weights)[0]
        if _plain(text) in self._exact:
            scores[self._labels.index(self._exact[_plain(text)])] = 2
        logits = 12 * scores + [(bias or {}).get(label, 0) for label in self._labels]
        chances = np.exp(logits - logits.max())
        chances /= chances.sum()
        ranked = tuple((self._labels[i], float(chances[i])) for i in np.argsort(-chances)[:5])
        rejected = self.strictness > 0 and scores.max() < 0.55 * self.strictness
        return Interpretation(UNKNOWN if rejected else ranked[0][0], ranked[0][1], ranked)
