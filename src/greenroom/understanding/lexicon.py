"""How alike two texts are in wording: tf-idf cosines of letter runs, and of stems and their pairs.

Letter runs forgive typing errors, and pairs tell "who hit you" from "who did you hit". Terms that
no example has still count towards a text's length, so strange words make it less like any example.
"""

from __future__ import annotations

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, count, pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from greenroom.text.encoder import Vectors
from greenroom.text.words import stem

if TYPE_CHECKING:
    from scipy.sparse import csr_array

RUN_LENGTHS = (3, 4)
RUN_SHARE = 0.4
_BLOCK = 256
_KEPT_PRODUCTS = 2**21


@lru_cache(maxsize=2**13)
def _runs(word: str) -> tuple[str, ...]:
    padded = f" {word} "
    # One Chinese or Japanese character carries as much as a run of letters does.
    lengths = RUN_LENGTHS if word < "\u3040" else (1, 2)
    runs = (padded[i : i + n] for n in lengths for i in range(len(padded) - n + 1))
    return tuple(run for run in runs if run != " ")


def _phrases(words: Sequence[str]) -> list[str]:
    """The distinct stems and pairs of stems. The first word pairs with the start of the text."""
    stems = [f"_{stem(word)}" for word in words]
    return list(dict.fromkeys((*stems, *map("".join, pairwise(["_", *stems])))))


def _all_runs(words: Sequence[str]) -> Iterator[str]:
    return chain.from_iterable(map(_runs, dict.fromkeys(words)))


@dataclass(frozen=True)
class Lexicon:
    """An inverted index of `size` texts, which NumPy alone can search."""

    size: int
    terms: list[str]
    rarity: Vectors
    """Each term's idf, and last that of an unseen term."""
    starts: NDArray[np.intp]
    rows: NDArray[np.intp]
    weights: Vectors
    """From `starts[t]` to `starts[t + 1]`: the texts with term t, and its weight there by idf."""
    _by_word: dict[str, Vectors] = field(default_factory=dict, repr=False, compare=False)

    @cached_property
    def _spans(self) -> dict[str, slice]:
        starts = self.starts.tolist()
        return dict(zip(self.terms, map(slice, starts, starts[1:]), strict=True))

    @cached_property
    def _squares(self) -> dict[str, float]:
        return dict(zip(self.terms, (self.rarity**2).tolist(), strict=False))

    def likeness(self, text: str) -> Vectors:
        """The cosine of a plain text with each indexed text."""
        total = np.zeros(self.size, dtype=np.float32)
        if not (words := text.split()):
            return total
        for word in dict.fromkeys(words):
            total += self._word(word)
        square, unseen = self._squares.get, self.rarity.item(-1) ** 2
        runs, phrases = Counter(_all_runs(words)), _phrases(words)
        total *= math.sqrt(RUN_SHARE / sum([n * n * square(r, unseen) for r, n in runs.items()]))
        scale = math.sqrt((1 - RUN_SHARE) / sum([square(phrase, unseen) for phrase in phrases]))
        total += scale * self._products(phrases)
        return total

    def _word(self, word: str) -> Vectors:
        """The products of a word's runs. Most of the work is for a few words, so it is kept."""
        if (products := self._by_word.get(word)) is None:
            if len(self._by_word) * self.size > _KEPT_PRODUCTS:
                self._by_word.clear()
            products = self._by_word[word] = self._products(_runs(word))
        return products

    def _products(self, terms: Sequence[str]) -> Vectors:
        spans = [*filter(None, map(self._spans.get, terms)), slice(0)]
        rows = np.concatenate([self.rows[span] for span in spans])
        weights = np.concatenate([self.weights[span] for span in spans])
        return np.bincount(rows, weights, self.size).astype(np.float32)


@dataclass(frozen=True)
class Wordings:
    """The tf-idf vectors of the training texts."""

    terms: list[str]
    rarity: Vectors
    matrix: csr_array

    @classmethod
    def of(cls, texts: Sequence[str]) -> Wordings:
        from scipy.sparse import csr_array

        index: defaultdict[str, int] = defaultdict(count().__next__)
        columns, starts = array("i"), array("i", [0])
        for words in map(str.split, texts):
            for terms in (_all_runs(words), _phrases(words)):
                columns.extend(map(index.__getitem__, terms))
                starts.append(len(columns))
        # Two rows a text, so that each kind of term is scaled apart.
        halves = csr_array((np.ones(len(columns), dtype=np.float32), columns, starts))
        halves.sum_duplicates()
        having = np.bincount(halves.indices, minlength=len(index) + 1)
        rarity = (1 + np.log((1 + len(texts)) / (1 + having))).astype(np.float32)
        weights = halves.data * rarity[halves.indices]
        shares = np.tile([RUN_SHARE, 1 - RUN_SHARE], len(texts))
        scales = np.sqrt(shares / np.add.reduceat(weights**2, halves.indptr[:-1]))
        weights *= np.repeat(scales.astype(np.float32), np.diff(halves.indptr))
        matrix = csr_array((weights, halves.indices, halves.indptr[::2].copy()))
        return cls(list(index), rarity, matrix)

    def likeness(self, rows: NDArray[np.intp], others: NDArray[np.intp]) -> Vectors:
        """The cosine of each of some texts with each of some others."""
        # A term in one of every thirty texts is cheaper in a dense product than in a sparse one.
        common = self.rarity[:-1] < 1 + math.log(30)
        left, right = self.matrix[rows], self.matrix[others]
        dense = left[:, common].toarray()
        cosines: Vectors = dense @ (dense if rows is others else right[:, common].toarray()).T
        left, right = left[:, ~common], right[:, ~common].T.tocsr()
        for start in range(0, len(rows), _BLOCK):
            cosines[start : start + _BLOCK] += (left[start : start + _BLOCK] @ right).toarray()
        return cosines

    def lexicon(self, rows: NDArray[np.intp]) -> Lexicon:
        """An index of those texts."""
        by_term = self.matrix[rows].tocsc()
        weights = by_term.data * np.repeat(self.rarity[:-1], np.diff(by_term.indptr))
        starts, texts = by_term.indptr.astype(np.intp), by_term.indices.astype(np.intp)
        return Lexicon(len(rows), self.terms, self.rarity, starts, texts, weights)
