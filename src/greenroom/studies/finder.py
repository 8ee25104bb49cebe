"""Finding lines in a long list: by the words typed, and by likeness to other text."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from greenroom.errors import GreenroomError
from greenroom.text.encoder import Progress, load_encoder
from greenroom.text.vector_cache import recall
from greenroom.text.words import stem, words

MAX_LINES = 100_000
MAX_QUERY = 200

Scores = NDArray[np.float64]


class Finder:
    def __init__(self, lines: Sequence[str], progress: Progress | None = None) -> None:
        if len(lines) > MAX_LINES:
            raise GreenroomError(
                f"There are {len(lines):,} different replies to choose from, and the most is "
                f"{MAX_LINES:,}. Use fewer dialogues."
            )
        self._encoder = load_encoder()
        self._vectors = recall(self._encoder, lines, disk=True, progress=progress)
        found = defaultdict(list)
        for place, line in enumerate(lines):
            for word in {form for each in words(line) for form in (each, stem(each))}:
                found[word].append(place)
        self._words = sorted(found)
        self._places = [np.array(found[word]) for word in self._words]

    def like(self, texts: Sequence[str]) -> Scores:
        """Each line's cosine with the closest of these texts."""
        if not texts:
            return np.zeros(len(self._vectors))
        cosines = self._vectors @ recall(self._encoder, texts).T
        return np.asarray(cosines.max(axis=1), dtype=float)

    def search(self, query: str) -> Scores:
        """Lines with more of the query's words come first, and then those that mean the same.

        A word may be only begun, or have another ending.
        """
        query = query[:MAX_QUERY]
        scores = self.like([query])
        for word in set(words(query)):
            having = np.zeros(len(scores), dtype=bool)
            begun = range(*(bisect_left(self._words, word + end) for end in ("", "\U0010ffff")))
            same = range(*(bisect_left(self._words, stem(word) + end) for end in ("", "\0")))
            for at in (*begun, *same):
                having[self._places[at]] = True
            scores += 2 * having
        return scores


def best(scores: Scores, count: int) -> list[int]:
    """The places of the highest scores, best first. −∞ rules a line out."""
    order = np.argsort(-scores, kind="stable")[:count]
    return [int(place) for place in order if scores[place] > -np.inf]
