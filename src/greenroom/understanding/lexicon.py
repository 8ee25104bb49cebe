"""How alike two texts are in wording: tf-idf cosines of letter runs, and of stems and their pairs.

Letter runs forgive typing errors, and pairs tell "who hit you" from "who did you hit". Terms that
no example has still count towards a text's length, so strange words make it less like any example.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from greenroom.text.encoder import Vectors
from greenroom.text.words import stem

if TYPE_CHECKING:
    from scipy.sparse import csr_array

RUN_LENGTHS = (3, 4, 5)
RUN_SHARE = 0.4


@lru_cache(maxsize=2**13)
def _runs(word: str) -> tuple[str, ...]:
    padded = f" {word} "
    # One Chinese or Japanese character carries as much as a run of letters does.
    lengths = RUN_LENGTHS if word < "\u3040" else (1, 2)
    return tuple(padded[i : i + n] for n in lengths for i in range(len(padded) - n + 1))


def _terms(text: str) -> tuple[dict[str, None], dict[str, None]]:
    """A plain text's distinct letter runs, and its distinct stems and pairs, in a fixed order."""
    words = text.split()
    stems = [f"_{stem(word)}" for word in words]
    pairs = map("".join, pairwise(["_", *stems]))
    return dict.fromkeys(chain.from_iterable(map(_runs, words))), dict.fromkeys((*stems, *pairs))


@dataclass(frozen=True)
class Lexicon:
    """An inverted index of some texts, which NumPy alone can search."""

    terms: list[str]
    rarity: Vectors
    """Each term's idf, and last that of an unseen term."""
    starts: NDArray[np.intp]
    rows: NDArray[np.intp]
    weights: NDArray[np.float64]
    """From `starts[t]` to `starts[t + 1]`: the texts with term t, and its weight there times idf."""

    @cached_property
    def _postings(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    @cached_property
    def _spans(self) -> tuple[list[int], list[float]]:
        return self.starts.tolist(), (self.rarity**2).tolist()

    def likeness(self, text: str, size: int) -> NDArray[Any]:
        """The cosine of a plain text with each of the `size` indexed texts."""
        find, (starts, squares) = self._postings.get, self._spans
        total = np.zeros(size)
        for terms, share in zip(_terms(text), (RUN_SHARE, 1 - RUN_SHARE), strict=True):
            columns = [find(term, -1) for term in terms]
            if spans := [slice(starts[c], starts[c + 1]) for c in columns if c >= 0]:
                rows = np.concatenate([self.rows[span] for span in spans])
                weights = np.concatenate([self.weights[span] for span in spans])
                scale = math.sqrt(share / sum([squares[c] for c in columns]))
                total += scale * np.bincount(rows, weights, size)
        return total


@dataclass(frozen=True)
class Wordings:
    """The tf-idf vectors of the training texts."""

    terms: list[str]
    rarity: Vectors
    matrix: csr_array

    @classmethod
    def of(cls, texts: Sequence[str]) -> Wordings:
        from scipy.sparse import csr_array

        bags = [bag for text in texts for bag in _terms(text)]
        index = {term: i for i, term in enumerate(dict.fromkeys(chain.from_iterable(bags)))}
        columns = np.fromiter(map(index.__getitem__, chain.from_iterable(bags)), dtype=np.int32)
        sizes = np.array([len(bag) for bag in bags])
        rarity = 1 + np.log((1 + len(texts)) / (1 + np.bincount(columns, minlength=len(index) + 1)))
        weights, starts = rarity[columns], np.append(0, sizes.cumsum()).astype(np.int32)
        shares = np.tile([RUN_SHARE, 1 - RUN_SHARE], len(texts))
        weights *= np.repeat(np.sqrt(shares / np.add.reduceat(weights**2, starts[:-1])), sizes)
        matrix = csr_array((weights.astype(np.float32), columns, starts[::2].copy()))
        return cls(list(index), rarity.astype(np.float32), matrix)

    def likeness(self, rows: NDArray[np.intp], others: NDArray[np.intp]) -> Vectors:
        """The cosine of each of some texts with each of some others."""
        left, right = self.matrix[rows], self.matrix[others]
        # A term in one of every twenty texts is cheaper in a dense product than in a sparse one.
        common = self.rarity[:-1] < 1 + math.log(20)
        cosines: Vectors = (left[:, ~common] @ right[:, ~common].T).toarray()
        cosines += left[:, common].toarray() @ right[:, common].toarray().T
        return cosines

    def lexicon(self, rows: NDArray[np.intp]) -> Lexicon:
        """An index of those texts."""
        by_term = self.matrix[rows].tocsc()
        weights = by_term.data * np.repeat(self.rarity[:-1], np.diff(by_term.indptr))
        starts, texts = by_term.indptr.astype(np.intp), by_term.indices.astype(np.intp)
        return Lexicon(self.terms, self.rarity, starts, texts, weights.astype(np.float64))
