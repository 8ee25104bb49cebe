"""METEOR (Lavie and Denkowski 2009), and a search for the utterance that scores best by it.

With m words aligned one to one, in `chunks` runs that are unbroken on both sides:

    METEOR = m / (α |reference| + (1 − α) |hypothesis|) · (1 − γ (chunks / m)^β)

The first factor is the weighted harmonic mean of precision and recall. A match of everything in
one chunk scores 1. The alignment with the fewest chunks is NP-hard to find, so the longest runs are
taken first.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Hashable, Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from greenroom.measures.similarity import Rows, Scores, Utterances, count_matrix, products, tiles

# English, tuned for the sum of adequacy and fluency.
ALPHA, BETA, GAMMA = 0.81, 0.83, 0.28

Senses = Callable[[str], Iterable[Hashable]]
"""A word's stem, and perhaps its synonym sets. Two words match if they share any of these."""


class Meteor:
    """METEOR between rows of `utterances`."""

    def __init__(self, utterances: Utterances, senses: Senses) -> None:
        self.utterances = utterances
        vocabulary = utterances.vocabulary
        meanings, _ = count_matrix(map(senses, vocabulary))
        self.related = (meanings @ meanings.T).sign()
        matches = np.split(self.related.indices, self.related.indptr[1:-1])
        self.matches = [set(map(chr, row.tolist())) for row in matches]
        self.bigrams, bigrams = count_matrix(map(pairwise, utterances.spelled))
        self.bigram_words = np.array([[ord(a), ord(b)] for a, b in bigrams], int).reshape(-1, 2)
        # For the first and the second place: which bigrams have a match for each word there.
        self.bigrams_with = [self.related[words].T.tocsr() for words in self.bigram_words.T]

    def score(self, hypothesis: int, reference: int) -> float:
        """From 0 to 1."""
        return self.scorer(reference)(hypothesis)

    def scorer(self, reference: int) -> Callable[[int], float]:
        """`score` of any number of hypotheses against one reference."""
        spelled = self.utterances.spelled
        places: dict[str, list[int]] = {}
        for position, word in enumerate(spelled[reference]):
            for match in self.matches[ord(word)]:
                places.setdefault(match, []).append(position)

        def score(hypothesis: int) -> float:
            matched, chunks = _align([places.get(word, []) for word in spelled[hypothesis]])
            lengths = len(spelled[reference]), len(spelled[hypothesis])
            return float(_formula(matched, chunks, *lengths)) if matched else 0.0

        return score

    def maxsim(self, test: Rows, train: Rows, floor: Scores | None = None) -> Scores:
        """The best score of any training row against each test row, or `floor` if that is higher.

        The result is that of aligning every pair, but only pairs whose upper bound beats the best
        so far are aligned. Words with any match bound m; bigrams with any match bound m − chunks.
        """
        best = np.zeros(len(test)) if floor is None else floor.copy()
        unsettled = np.flatnonzero(best < 1)
        counts, lengths = self.utterances.counts, self.utterances.lengths
        current = None
        for part, rows in tiles(len(unsettled), train):
            if part != current:
                current, at = part, unsettled[part]
                own = test[at]
                matching_words = counts[own] @ self.related
                matching_bigrams = self._matching_bigrams(own)
                scorers = [self.scorer(row) for row in own]
            matched = np.minimum(
                products(matching_words, self.utterances.present[rows]),
                products(matching_words.sign(), counts[rows]),
            )
            matched = np.minimum(matched, lengths[own, None])
            linked = products(matching_bigrams, self.bigrams[rows])
            means = matched / (ALPHA * lengths[own, None] + (1 - ALPHA) * lengths[rows])
            for i, j in enumerate(at):
                hopeful = np.flatnonzero((means[i] > best[j] - 1e-6) & (matched[i] > 0))
                m = matched[i, hopeful].astype(float)
                chunks = np.maximum(m - linked[i, hopeful], 1)
                bounds = _formula(
                    m, chunks, float(lengths[own[i]]), lengths[rows[hopeful]].astype(float)
                )
                for k in np.argsort(-bounds):
                    if bounds[k] <= best[j]:
                        break
                    best[j] = max(best[j], scorers[i](rows[hopeful[k]]))
        return best

    def _matching_bigrams(self, rows: Rows) -> csr_array:
        """For each row, the bigrams of the corpus that match one of its own, word for word."""
        bigrams = self.bigrams[rows]
        used = np.unique(bigrams.indices)
        first, second = (self.bigrams_with[n][self.bigram_words[used, n]] for n in (0, 1))
        return (bigrams[:, used] @ first.multiply(second)).sign()


def _formula(matched: Any, chunks: Any, reference: Any, hypothesis: Any) -> Any:
    """The score, for numbers or for arrays of them."""
    imperfect = (chunks > 1) | (matched < reference) | (matched < hypothesis)
    mean = matched / (hypothesis + ALPHA * (reference - hypothesis))
    return mean * (1 - imperfect * GAMMA * (chunks / matched) ** BETA)


def _align(options: list[list[int]]) -> tuple[int, int]:
    """Words aligned and chunks, given where each word of the hypothesis could go."""
    runs: list[tuple[int, int, int]] = []
    following: dict[int, int] = {}
    for i in reversed(range(len(options))):
        following = {j: following.get(j + 1, 0) + 1 for j in options[i]}
        for j, length in following.items():
            runs.append((-length, i, j))
    heapq.heapify(runs)
    used_i = used_j = chunks = 0  # The first two are sets of positions, as bits.
    while runs:
        length, i, j = heapq.heappop(runs)
        taken = (used_i >> i | used_j >> j) & (span := (1 << -length) - 1)
        if not taken:
            used_i, used_j, chunks = used_i | span << i, used_j | span << j, chunks + 1
        elif free := (taken & -taken).bit_length() - 1:
            heapq.heappush(runs, (-free, i, j))
    return used_i.bit_count(), chunks
