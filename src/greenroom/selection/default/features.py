"""Texts and histories as numbers.

A text's vector joins its meaning (the encoder's vector), its commonest terms and its shape, on
their principal axes. A history's vector joins several averages of its turns' vectors, and its
position.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from greenroom.selection.history import History
from greenroom.selection.selector import Indexes
from greenroom.text.encoder import Vectors, unit

Terms = NDArray[np.int32]

AXES = 512
COMMON_TERMS = 384
MAX_TERMS = 30_000
# Rarer terms are hashed, so that a name never seen in training still matches itself.
MIN_TEXTS = 3
RARE_BUCKETS = 2**16
TERM_WEIGHT = 0.7
SHAPE_WEIGHT = 0.3
SAMPLE = 10_000
CHUNK = 4096

# The weight and the number of axes of: the last turn, the one before, the role's turns, the
# others' turns, and the last two again with the older turns fading.
VIEWS = ((1.0, 512), (0.7, 256), (1.0, 256), (0.7, 128), (0.6, 128), (0.5, 128))
FADE = 0.6

_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*|\S")
_LOG_LENGTHS = (0.7, 1.4, 2.1, 2.8, 3.5, 4.2)
_LOG_POSITIONS = np.linspace(0, 5, 16, dtype=np.float32)


def terms_of(text: str) -> list[str]:
    """Words, marks, neighbouring pairs of them, and capitalised forms: content and manner alike."""
    tokens = _TOKEN.findall(text.replace("’", "'"))
    lower = [token.lower() for token in tokens]
    capitalised = [f"^{token}" for token, low in zip(tokens, lower, strict=True) if token != low]
    return list(dict.fromkeys([*lower, *map(" ".join, pairwise(["<", *lower, ">"])), *capitalised]))


def _shape(text: str) -> list[float]:
    length = math.log(len(text.split()) + 1)
    first, last = text[:1], text[-1:]
    return [
        *(math.exp(-(((length - centre) / 0.6) ** 2)) for centre in _LOG_LENGTHS),
        *(first.isupper(), first.islower(), last.isalnum(), last == "!", "?" in text),
        *(any(map(str.isdigit, text)), text.isascii(), "  " in text),
    ]


class Text(NamedTuple):
    vector: Vectors
    terms: Terms


@dataclass(frozen=True)
class Texts:
    """Many texts. The terms of text i are `terms[starts[i] : starts[i + 1]]`, never none."""

    vectors: Vectors
    terms: Terms
    starts: Indexes

    def __getitem__(self, row: int) -> Text:
        return Text(self.vectors[row], self.terms[self.starts[row] : self.starts[row + 1]])

    def take(self, rows: Indexes) -> Texts:
        first = self.starts[rows]
        lengths = self.starts[rows + 1] - first
        starts = np.concatenate([[0], lengths.cumsum()])
        places = np.arange(starts[-1]) + np.repeat(first - starts[:-1], lengths)
        return Texts(self.vectors[rows], self.terms[places], starts)


@dataclass(frozen=True)
class Describer:
    """Turns text into a vector and numbered terms."""

    terms: tuple[str, ...]
    """Commonest first."""
    idf: Vectors
    centre: Vectors
    axes: Vectors
    variance: Vectors
    semantic: NDArray[np.bool_]
    """Which axes come from the encoder. The others tell of wording and shape."""

    @classmethod
    def fit(cls, texts: Sequence[str], meanings: Vectors) -> tuple[Describer, Texts]:
        """The describer of a corpus's distinct texts, and their descriptions."""
        step = -(-len(texts) // (5 * SAMPLE))
        counted = [terms_of(text) for text in texts[::step]]
        common = Counter(chain.from_iterable(counted)).most_common(MAX_TERMS)
        counts = {term: count for term, count in common if count >= MIN_TEXTS}
        idf = np.log(len(counted) / np.array(list(counts.values()), dtype=np.float32) + 0.1)
        empty = np.zeros(0, dtype=np.float32)
        draft = cls(tuple(counts), idf, empty, empty, empty, empty > 0)
        terms = [draft._number(bag) for bag in (counted if step == 1 else map(terms_of, texts))]

        sample = slice(None, None, -(-len(texts) // SAMPLE))
        raw = draft._raw(texts[sample], meanings[sample], terms[sample])
        centre = raw.mean(axis=0)
        raw -= centre
        # Meaning and wording get separate axes, so that meaning can be compared alone.
        width, size = meanings.shape[1], raw.shape[1]
        variance, axes = np.zeros(size, np.float32), np.zeros((size, size), np.float32)
        for block in slice(width), slice(width, size):
            covariance = raw[:, block].T @ raw[:, block] / len(raw)
            variance[block], axes[block, block] = np.linalg.eigh(covariance)
        kept = np.argsort(-variance, kind="stable")[:AXES]
        describer = cls(draft.terms, idf, centre, axes[:, kept], variance[kept], kept < width)
        return describer, describer._describe(texts, meanings, terms)

    @property
    def size(self) -> int:
        """How many term numbers there are."""
        return len(self.terms) + RARE_BUCKETS

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {term: number for number, term in enumerate(self.terms)}

    @cached_property
    def whitening(self) -> Vectors:
        """Weights for the axes under which a cosine stresses what is particular to a text."""
        variance = np.maximum(self.variance, 0)
        weights: Vectors = 1 / (variance + variance.mean() / 2 + np.float32(1e-6))
        return weights

    def _number(self, terms: list[str]) -> Terms:
        known, first_rare = self.numbers, len(self.terms)
        numbers = [
            known[term]
            if term in known
            else first_rare + crc32(term.encode(errors="replace")) % RARE_BUCKETS
            for term in terms
        ]
        return np.array(numbers, dtype=np.int32)

    def _raw(self, texts: Sequence[str], meanings: Vectors, terms: Sequence[Terms]) -> Vectors:
        idf = self.idf[:COMMON_TERMS]
        present = np.zeros((len(texts), len(idf) + 1), dtype=np.float32)
        for row, numbers in zip(present, terms, strict=True):
            row[np.minimum(numbers, len(idf))] = 1
        wording = TERM_WEIGHT * unit(present[:, :-1] * np.sqrt(idf))
        shape = SHAPE_WEIGHT * np.array([_shape(text) for text in texts], dtype=np.float32)
        return np.concatenate([meanings, wording, shape], axis=1)

    def _describe(self, texts: Sequence[str], meanings: Vectors, terms: Sequence[Terms]) -> Texts:
        vectors = np.empty((len(texts), self.axes.shape[1]), dtype=np.float32)
        for start in range(0, len(texts), CHUNK):
            rows = slice(start, start + CHUNK)
            raw = self._raw(texts[rows], meanings[rows], terms[rows])
            vectors[rows] = (raw - self.centre) @ self.axes
        return Texts(vectors, np.concatenate(terms), np.cumsum([0, *map(len, terms)]))

    def describe(self, texts: Sequence[str], meanings: Vectors) -> Texts:
        return self._describe(texts, meanings, [self._number(terms_of(text)) for text in texts])


class Context(NamedTuple):
    """A history in numbers. Its turns come latest first."""

    turns: Sequence[Text]
    vectors: Vectors
    own: NDArray[np.bool_]
    position: int

    @classmethod
    def of(cls, history: History, turns: Sequence[Text], axes: int) -> Context:
        """`turns` describes each of the history's turns, in its order."""
        turns = turns[::-1]
        vectors = np.array([turn.vector for turn in turns], dtype=np.float32).reshape(-1, axes)
        own = np.array([said.own for said in reversed(history.turns)], dtype=bool)
        return cls(turns, vectors, own, history.position)

    def summary(self) -> Vectors:
        views = _view_weights(self.own.tobytes()) @ self.vectors
        parts = [view[:axes] for view, (_, axes) in zip(views, VIEWS, strict=True)]
        return np.concatenate([*parts, _position(min(self.position, 150))])


@lru_cache(maxsize=1024)
def _view_weights(pattern: bytes) -> Vectors:
    own = np.frombuffer(pattern, dtype=bool)
    distance = np.arange(len(own))
    fading = [side * (side.cumsum() > 1) * FADE ** side.cumsum() for side in (own, ~own)]
    weights = np.array([distance == 0, distance == 1, own, ~own, *fading], dtype=np.float32)
    scales = np.array([weight for weight, _ in VIEWS], dtype=np.float32)
    scaled: Vectors = weights * (scales / np.maximum(weights.sum(axis=1), 1e-9))[:, None]
    return scaled


@lru_cache(maxsize=256)
def _position(position: int) -> Vectors:
    bumps = np.exp(-(((math.log(max(position, 1)) - _LOG_POSITIONS) / 0.33) ** 2)) / 2
    return np.append(bumps * (position > 0), position == 0).astype(np.float32)
