"""Bags of words as sparse matrices."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Bag = Sequence[str]


@dataclass(frozen=True)
class Vocabulary:
    """The terms that were seen in training, each with its column."""

    terms: tuple[str, ...]

    @classmethod
    def of(cls, bags: Iterable[Bag]) -> Vocabulary:
        return cls(tuple(dict.fromkeys(chain.from_iterable(bags))))

    def __len__(self) -> int:
        return len(self.terms)

    @cached_property
    def columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    def find(self, bag: Bag) -> list[int]:
        """The column of each known term."""
        columns = self.columns
        return [columns[term] for term in bag if term in columns]

    def tally(self, bag: Bag) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The distinct columns of one bag, and how often each occurs."""
        return np.unique(np.array(self.find(bag), dtype=np.intp), return_counts=True)

    def counts(self, bags: Iterable[Bag]) -> csr_array:
        """How often each known term occurs, a row per bag."""
        rows = [self.find(bag) for bag in bags]
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        columns = np.fromiter(chain.from_iterable(rows), dtype=np.int32)
        matrix = csr_array((np.ones(len(columns)), columns, starts), shape=(len(rows), len(self)))
        matrix.sum_duplicates()
        return matrix


def divide_rows(matrix: csr_array, divisors: NDArray[np.floating]) -> csr_array:
    """Each row over its divisor. A row whose divisor is zero is left as it is."""
    divided = matrix.copy()
    divided.data /= np.repeat(np.where(divisors == 0, 1, divisors), np.diff(matrix.indptr))
    return divided
