"""φ: a turn's sentence vector, its words and its act."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from greenroom.corpus import Turn
from greenroom.quality.grams import grams, tokens
from greenroom.text.encoder import Vectors

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MOST_TERMS = 40_000
MOST_ACTS = 2000
# Square roots of prior variances, with the noise in a turn's rating as the unit.
VECTOR, WORDS, ACT = 0.12**0.5, 0.18**0.5, 0.1**0.5


@dataclass(frozen=True)
class Lexicon:
    """The sparse columns are the terms, the acts, and a last one for any other act or none."""

    terms: tuple[str, ...]
    acts: tuple[str, ...]
    rarity: NDArray[np.float32]
    centre: NDArray[np.float32]

    @classmethod
    def of(cls, turns: Sequence[Turn], vectors: Vectors) -> Lexicon:
        seen = Counter(chain.from_iterable(dict.fromkeys(grams(tokens(t.text))) for t in turns))
        terms = {term: count for term, count in seen.most_common(MOST_TERMS) if count > 1}
        acts = Counter(turn.act for turn in turns if turn.act).most_common(MOST_ACTS)
        rarity = 1 + np.log((1 + len(turns)) / (1 + np.array(list(terms.values()), "f")))
        return cls(tuple(terms), tuple(a for a, n in acts if n > 1), rarity, vectors.mean(axis=0))

    @cached_property
    def _terms(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    @cached_property
    def _acts(self) -> dict[str | None, int]:
        return {act: column for column, act in enumerate(self.acts, len(self.terms))}

    @cached_property
    def _sizes(self) -> Vectors:
        return np.concatenate([self.rarity, np.zeros(len(self.acts) + 1, "f")])

    def sparse(self, turns: Sequence[Turn]) -> tuple[Vectors, NDArray[np.intp], list[int]]:
        """Values, their columns, and where each turn's begin. A turn's first is its act."""
        find, other, rows = self._terms.get, len(self._sizes) - 1, []
        for turn in turns:
            found = set(map(find, grams(tokens(turn.text))))
            found.discard(None)
            rows.append([self._acts.get(turn.act, other), *found])
        counts = list(map(len, rows))
        *starts, total = accumulate(counts, initial=0)
        columns = np.fromiter(chain.from_iterable(rows), np.intp, total)
        values = self._sizes[columns]
        values *= (WORDS / np.sqrt(np.add.reduceat(values * values, starts) + 1e-9)).repeat(counts)
        values[starts] = ACT
        return values, columns, starts

    def matrices(self, turns: Sequence[Turn], vectors: Vectors) -> tuple[Vectors, csr_array]:
        """The dense and the sparse part of φ, with a row for each turn."""
        from scipy.sparse import csr_array

        values, columns, starts = self.sparse(turns)
        shape = (len(turns), len(self._sizes))
        words = csr_array((values, columns, [*starts, len(values)]), shape=shape)
        return (vectors - self.centre) * np.float32(VECTOR), words

    def scorer(self, weights: Vectors) -> Callable[[Turn, Vectors], list[float]]:
        """`scores` for one turn at a time, in the fewest steps, as a live conversation needs."""
        dense, sparse = np.split(weights, [len(self.centre)])
        of_vector, of_acts = np.ascontiguousarray(dense.T * np.float32(VECTOR)), sparse * ACT
        of_acts -= of_vector @ self.centre
        of_terms = np.column_stack([sparse * WORDS, self._sizes]) * self._sizes[:, None]
        find, acts = self._terms.get, self._acts

        def score(turn: Turn, vector: Vectors) -> list[float]:
            found = {column for column in map(find, grams(tokens(turn.text))) if column is not None}
            *words, squares = np.add.reduce(of_terms.take(list(found), axis=0)).tolist()
            rest = (of_vector.dot(vector) + of_acts[acts.get(turn.act, -1)]).tolist()
            length = (squares + 1e-9) ** 0.5
            return [word / length + other for word, other in zip(words, rest, strict=True)]

        return score

    def scores(self, turns: Sequence[Turn], vectors: Vectors, weights: Vectors) -> Vectors:
        """φ times `weights`, whose rows are for the vector and then for the sparse columns."""
        (values, columns, starts), dense = self.sparse(turns), len(self.centre)
        words = np.add.reduceat(weights[dense:].take(columns, axis=0) * values[:, None], starts)
        return np.asarray((vectors - self.centre) @ weights[:dense] * np.float32(VECTOR) + words)
