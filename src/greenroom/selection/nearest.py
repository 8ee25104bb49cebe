"""Random and Nearest Context, each with and without segments (Gandhe 2014, 4.6.1 to 4.6.4).

    Random                       P(u_i) = 1/N
    Segmented Random             P(u_i) = 1/N_i if IS_i = IS_t, else 0
    Nearest Context              R(u_i) = Cosine(context_i, context_t)
    Segmented Nearest Context    R(u_i) = Cosine(context_i, context_t) if IS_i = IS_t, else 0

IS is the topic signature. The two random models rank by a seeded draw from their distribution.
The last three are defined on training replies; any other candidate gets its retrieval_score.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Self

import numpy as np
from numpy.typing import NDArray

from greenroom.selection.history import History
from greenroom.selection.retrieval import Links
from greenroom.selection.selector import Choice, Examples, Scores, Selector

TIE_BREAK = 1e-6


def _hashes(texts: Sequence[str]) -> NDArray[np.uint64]:
    digests = (blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), dtype="<u8")


def _draws(seed: int, history: History, hashes: NDArray[np.uint64]) -> Scores:
    """A number in [0, 1) for each hash, fixed by the seed, the history and that hash alone."""
    mixed = (hashes ^ _hashes([repr((seed, history))])) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(32))) * np.uint64(0xBF58476D1CE4E5B9)
    return np.asarray((mixed >> np.uint64(11)) / 2**53)


@dataclass(frozen=True, eq=False, repr=False)
class Random(Selector):
    @classmethod
    def fit(cls, examples: Examples) -> Self:
        return cls(examples.part)

    @cached_property
    def _reply_hashes(self) -> NDArray[np.uint64]:
        return _hashes(self.replies)

    def rate(self, history: History, candidates: Sequence[str]) -> Scores:
        return _draws(self.part.seed, history, _hashes(candidates))

    def rate_replies(self, history: History) -> Scores:
        return _draws(self.part.seed, history, self._reply_hashes)

    def _eligible(self, history: History) -> Scores:
        return np.ones(len(self.replies))

    def choose(self, history: History, rng: np.random.Generator, *, insist: bool = False) -> Choice:
        # Live, the draw comes from the conversation's seed instead of the model's.
        return self.best(history, self._eligible(history), rng)


@dataclass(frozen=True, eq=False, repr=False)
class SegmentedRandom(Random):
    links: Links

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        return cls(examples.part, Links.fit(examples))

    def _eligible(self, history: History) -> Scores:
        return self.links.best_per_reply(self.links.same_segment(history).astype(float))

    def rate(self, history: History, candidates: Sequence[str]) -> Scores:
        scores = _extend(self, self.links, self._eligible(history), candidates)
        return scores + TIE_BREAK * super().rate(history, candidates)

    def rate_replies(self, history: History) -> Scores:
        return self._eligible(history) + TIE_BREAK * super().rate_replies(history)


@dataclass(frozen=True, eq=False, repr=False)
class NearestContext(Selector):
    """Without key concepts there is one segment, so this class serves for both models."""

    links: Links

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        return cls(examples.part, Links.fit(examples))

    def recognises(self, text: str) -> bool:
        return self.links.knows(text)

    def rate(self, history: History, candidates: Sequence[str]) -> Scores:
        return _extend(self, self.links, self.rate_replies(history), candidates)

    def rate_replies(self, history: History) -> Scores:
        similarity = self.links.context_similarity(history)
        if self.part.concepts.cues:
            similarity *= self.links.same_segment(history)
        return self.links.best_per_reply(similarity)


def _extend(
    selector: Selector, links: Links, by_reply: Scores, candidates: Sequence[str]
) -> Scores:
    """Carry the scores of the training replies over to any candidates."""
    places = selector.find(candidates)
    scores = by_reply[places]
    new = np.flatnonzero(places < 0)
    scores[new] = links.retrieval_score(by_reply, [candidates[index] for index in new.tolist()])
    return scores
