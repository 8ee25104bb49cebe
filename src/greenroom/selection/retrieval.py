"""Contexts and replies as tf-idf vectors (Gandhe 2014, equations 4.5 to 4.7).

    W(w, j)         = (1 + log #w) · log(N / df(w)) · exp(−j²/2), for a stem said j turns ago
    retrieval_score = max_k Sim(context, context_k) · Sim(reply, reply_k)

A context has a separate term for each speaker, distance and stem. Sim is the cosine.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from greenroom.selection.history import History
from greenroom.selection.selector import Examples, Indexes, Scores
from greenroom.text.terms import Vocabulary
from greenroom.text.words import stems

# The most cells of a dense block of similarities that are held at once.
BLOCK = 2**22


@dataclass(frozen=True)
class Weighting:
    """Turns text into tf-idf vectors of length one."""

    vocabulary: Vocabulary
    idf: NDArray[np.float64]
    turns: int

    @classmethod
    def fit(cls, utterances: Iterable[str], turns: int) -> Weighting:
        bags = [stems(text) for text in utterances]
        vocabulary = Vocabulary.of(bags)
        frequency = np.bincount(vocabulary.counts(bags).indices, minlength=len(vocabulary))
        return cls(vocabulary, np.log(len(bags) / frequency), turns)

    def _weights(self, text: str, offset: int = 0, scale: float = 1) -> dict[int, float]:
        return {
            offset + column: (1 + math.log(count)) * self.idf[column] * scale
            for column, count in Counter(self.vocabulary.find(stems(text))).items()
        }

    def context(self, history: History) -> dict[int, float]:
        """W for each term of the context, by column."""
        weights: dict[int, float] = {}
        for distance, said in enumerate(history.last(self.turns)):
            offset = (2 * distance + said.own) * len(self.idf)
            weights |= self._weights(said.text, offset, math.exp(-(distance**2) / 2))
        return weights

    def contexts(self, histories: Iterable[History]) -> csr_array:
        return _unit_rows(map(self.context, histories), 2 * self.turns * len(self.idf))

    def utterances(self, texts: Iterable[str]) -> csr_array:
        return _unit_rows(map(self._weights, texts), len(self.idf))


def _unit_rows(rows: Iterable[dict[int, float]], width: int) -> csr_array:
    starts, columns, values = [0], list[int](), list[float]()
    for row in rows:
        length = math.hypot(*row.values()) or 1
        columns += row
        values += [value / length for value in row.values()]
        starts.append(len(columns))
    indexes = np.array(columns, dtype=np.int32), np.array(starts, dtype=np.int32)
    return csr_array((np.array(values), *indexes), shape=(len(starts) - 1, width))


@dataclass(frozen=True)
class Links:
    """The training pairs of context and reply, ready to be searched."""

    weighting: Weighting
    contexts: csr_array
    """A row per term, a column per link."""
    utterances: csr_array
    """A row per distinct reply."""
    replies: Indexes
    topics: NDArray[np.int64]

    @classmethod
    def fit(cls, examples: Examples) -> Links:
        texts = (turn.text for dialogue in examples.corpus for turn in dialogue.turns)
        weighting = Weighting.fit(texts, examples.part.settings.get("turns", 2))
        return cls(
            weighting,
            weighting.contexts(examples.histories).T.tocsr(),
            weighting.utterances(examples.part.replies),
            examples.replies,
            np.array([history.topics for history in examples.histories], dtype=np.int64),
        )

    @cached_property
    def _by_term(self) -> csr_array:
        return self.utterances.T.tocsr()

    def knows(self, text: str) -> bool:
        return bool(self.weighting.vocabulary.find(stems(text)))

    def context_similarity(self, history: History) -> Scores:
        """Sim(context, context_k) for each link."""
        weights = self.weighting.context(history)
        values = np.array(list(weights.values())) / (math.hypot(*weights.values()) or 1)
        similarity: Scores = values @ self.contexts[np.array(list(weights), dtype=np.intp)]
        return similarity

    def reply_similarity(self, vectors: csr_array) -> Iterator[Scores]:
        """For each row of `vectors`, Sim(reply, r) for each distinct training reply r."""
        step = max(1, BLOCK // self.utterances.shape[0])
        for start in range(0, vectors.shape[0], step):
            yield from (vectors[start : start + step] @ self._by_term).toarray()

    def same_segment(self, history: History) -> NDArray[np.bool_]:
        """The links with this topic signature or, if it never occurred, with the closest ones."""
        distance = np.bitwise_count(self.topics ^ history.topics)
        return np.asarray(distance == distance.min())

    def best_per_reply(self, by_link: Scores) -> Scores:
        best = np.zeros(self.utterances.shape[0])
        np.maximum.at(best, self.replies, by_link)
        return best

    def retrieval_score(self, by_reply: Scores, candidates: Sequence[str]) -> Scores:
        """The score of new candidates, given the best context similarity of each known reply."""
        rows = self.reply_similarity(self.weighting.utterances(candidates))
        return np.array([(row * by_reply).max() for row in rows])
