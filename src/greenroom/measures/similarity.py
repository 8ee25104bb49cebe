"""How close each test utterance comes to any training utterance (Gandhe 2014, equation 4.1).

maxsim_f(test) = max over training utterances u of f(u, test)

Exact   1 if the words are the same, else 0
1−WER   max(0, 1 − edits in words / words in test)
Dice    2 |u ∩ test| / (|u| + |test|), on sets of words
Cosine  |u ∩ test| / √(|u| |test|), on sets of words
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy.sparse import csr_array

Rows = NDArray[np.intp]
Scores = NDArray[np.float64]

# Pairs are compared a tile at a time, so memory does not grow with their number.
TILE = (128, 4096)


class Utterances:
    """Utterances of one word or more, indexed once and then named by their row."""

    def __init__(self, utterances: Sequence[Sequence[str]]) -> None:
        self.words = utterances
        self.counts, vocabulary = count_matrix(utterances)
        self.vocabulary: dict[str, int] = vocabulary
        self.present = self.counts.sign()
        self.lengths = np.array([len(words) for words in utterances], dtype=np.float32)
        # With a character per word, edit distance runs on rapidfuzz's fastest path.
        spelled = ["".join(chr(vocabulary[word]) for word in words) for words in utterances]
        self.spelled = np.array(spelled, dtype=object)

    def maxsim(self, test: Rows, train: Rows) -> dict[str, Scores]:
        """Exact, 1-WER, Dice and Cosine: the best score of each test row."""
        wer, dice, cosine = np.zeros((3, len(test)))
        sizes = np.diff(self.present.indptr).astype(np.float32)
        for part, rows in tiles(len(test), train):
            own = test[part]
            edits = cdist(self.spelled[own], self.spelled[rows], scorer=Levenshtein.distance)
            shared = products(self.present[own], self.present[rows])
            wer[part] = np.maximum(wer[part], 1 - edits.min(axis=1) / self.lengths[own])
            halves = shared / (sizes[rows] + sizes[own, None])
            dice[part] = np.maximum(dice[part], 2 * halves.max(axis=1))
            squares = (shared * shared / sizes[rows]).max(axis=1)
            cosine[part] = np.maximum(cosine[part], np.sqrt(squares / sizes[own]))
        return {"Exact": (wer == 1) * 1.0, "1-WER": wer, "Dice": dice, "Cosine": cosine}


def count_matrix(rows: Iterable[Iterable[Hashable]]) -> tuple[csr_array, dict[Any, int]]:
    """How often each row has each key, and the keys' columns."""
    columns: dict[Any, int] = {}
    indices: list[int] = []
    starts = [0]
    for row in rows:
        indices += [columns.setdefault(key, len(columns)) for key in row]
        starts.append(len(indices))
    ones = np.ones(len(indices), dtype=np.float32)
    matrix = csr_array((ones, indices, starts), shape=(len(starts) - 1, len(columns)))
    matrix.sum_duplicates()
    return matrix, columns


def tiles(tests: int, train: Rows) -> Iterator[tuple[slice, Rows]]:
    """Every pairing of a run of tests with a run of training rows."""
    for first in range(0, tests, TILE[0]):
        for start in range(0, len(train), TILE[1]):
            yield slice(first, first + TILE[0]), train[start : start + TILE[1]]


def products(few: csr_array, many: csr_array) -> NDArray[np.float32]:
    """`few @ many.T`. Common words fill the result, and sparse times dense fills it fastest."""
    used = np.unique(few.indices)
    return np.asarray(many[:, used] @ few[:, used].T.toarray(order="C")).T
