"""Which act an utterance is, learnt from a few examples of each.

>>> model = Understander().fit(["Who was driving?", "When did it start?"], ["driver", "time"])
>>> model.predict(["who drove", "I like cheese"])
['driver', 'unknown']
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np

from greenroom.errors import GreenroomError
from greenroom.text.array_cache import ArrayCache, digest
from greenroom.text.encoder import DEFAULT_ENCODER, Encoder, Progress, Vectors, load_encoder
from greenroom.text.vector_cache import recall
from greenroom.understanding.examples import (
    MAX_LENGTH,
    UNKNOWN,
    Examples,
    gather,
    plain,
    readable_names,
    spelling,
)
from greenroom.understanding.scorer import Scorer, log_odds
from greenroom.understanding.threads import one_thread
from greenroom.understanding.typos import Speller

MAX_EXAMPLES = 200_000
MAX_LABELS = 10_000
RANKED = 5
STRANGE = 1.5
"""How many times the usual evidence a text needs if most of its words are unknown."""

Texts = Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Interpretation:
    """What an utterance was taken for."""

    label: str
    """`unknown` if the utterance was rejected."""
    confidence: float
    """The chance that the best-ranked label is right, for an utterance that has a right label."""
    ranked: tuple[tuple[str, float], ...]
    """The five likeliest labels with their chances, rejected or not. Never `unknown`."""


class Understander:
    """A classifier of utterances that also knows when none of its labels fits.

    `encoder` is a Hugging Face name, a folder, or None to go by words alone. `strictness` runs
    from 0, which never rejects, to 1. `cache` keeps vectors and the fitted model on disk.
    """

    def __init__(
        self, encoder: str | None = DEFAULT_ENCODER, *, strictness: float = 0.5, cache: bool = False
    ) -> None:
        if not 0 <= strictness <= 1:
            raise GreenroomError(f"Strictness is a number from 0 to 1, not {strictness}.")
        self.encoder = encoder
        self.strictness = strictness
        self.cache = cache
        self._index: dict[str, int] = {}
        self._labels: list[str] = []
        self._scorer: Scorer | None = None
        self._encoder: Encoder | None = None
        self._speller: Speller | None = None

    def fit(
        self,
        texts: Sequence[str],
        labels: Sequence[str],
        *,
        hints: Texts | None = None,
        builtin: Texts | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """Learn from examples. Those labelled `unknown` are out of scope.

        `hints`, such as an act's name and lines, inform the model but never count as exact matches
        or in calibration. A label without any takes its own name, if that reads as words.
        `builtin` examples give way to the author's, and an act's most typical ones come first.
        `progress` is told how many new texts have been encoded.
        """
        if len(texts) != len(labels):
            raise GreenroomError(f"There are {len(texts)} texts but {len(labels)} labels.")
        given = [list(zip(texts, labels, strict=True)), _pairs(builtin), _pairs(hints)]
        names = list(dict.fromkeys(label for pairs in given for _, label in pairs))
        _check_size(sum(map(len, given)), len(names))
        self._encoder = None if self.encoder is None else load_encoder(self.encoder)

        scorer = None
        if self.cache:
            store = ArrayCache("understanding")
            key = digest(_code(), self._encoder and self._encoder.fingerprint, given)
            if arrays := store.get(key):
                scorer = Scorer.from_arrays(arrays)
        index = {label: i for i, label in enumerate(names)}
        if scorer is None:
            scorer = self._train(given, index, progress)
            if self.cache:
                store.put(key, scorer.to_arrays())
        self._labels, self._index, self._scorer = names, index, scorer
        self._speller = Speller(scorer.words, self._encoder) if self._encoder else None
        return self

    def _train(
        self, given: list[list[tuple[str, str]]], index: dict[str, int], progress: Progress | None
    ) -> Scorer:
        from greenroom.understanding.training import train

        with one_thread():
            examples, vectors = self._examples(given, index, progress, disk=self.cache)
            return train(examples, vectors, len(index), index.get(UNKNOWN))

    def _examples(
        self,
        given: list[list[tuple[str, str]]],
        index: dict[str, int],
        progress: Progress | None,
        *,
        disk: bool,
    ) -> tuple[Examples, Vectors]:
        own, builtin, hints = ([(plain(t), index[label]) for t, label in pairs] for pairs in given)
        described = {label for _, label in (*builtin, *hints)} | {index.get(UNKNOWN)}
        hints += readable_names({i: str(name) for name, i in index.items() if i not in described})
        encode = None
        if encoder := self._encoder:
            encode = partial(recall, encoder, utterances=True, disk=disk, progress=progress)
        examples = gather(own, builtin, hints, encode)
        if not examples.texts or list(index) == [UNKNOWN]:
            raise GreenroomError("There is nothing to learn from. Give at least one example.")
        vectors = encode(examples.texts) if encode else np.empty((len(examples.texts), 0), "f")
        return examples, vectors

    def predict(self, texts: Sequence[str], reject: bool = True) -> list[str]:
        """The label of each text: `unknown` if none fits, unless `reject` is off."""
        if isinstance(texts, str):
            raise GreenroomError("`predict` takes a list of texts. For one text, use `interpret`.")
        found = map(self.interpret, texts)
        return [each.label if reject else each.ranked[0][0] for each in found]

    def interpret(self, text: str, *, bias: Mapping[str, float] | None = None) -> Interpretation:
        """The likeliest labels. `bias` adds log-odds to some, but has no say in rejection."""
        if (scorer := self._scorer) is None:
            raise GreenroomError("The understander has no examples yet. Call `fit` first.")
        words, readable, vector = plain(text), True, None
        exact = scorer.exact.get(spelling(words))
        if self._encoder and self._speller:
            words, readable = self._speller.mend(words)
            vector = self._encoder.encode_utterance(words)
        with one_thread():
            scores, support = scorer.scores(words, vector)
        if exact:
            scores[exact] += 2
        best, unknown = int(scores.argmax()), self._index.get(UNKNOWN)
        needed = 2 * self.strictness * scorer.threshold
        if not readable:
            # To an encoder, gibberish and languages that it lacks look like "hm" and "hi".
            needed = max(needed, scorer.threshold) * STRANGE
        enough = words and len(text) <= MAX_LENGTH and scores[best] + support >= needed
        fits = best != unknown and (exact or enough)

        logits = log_odds(scores, scorer.slope)
        for label, odds in (bias or {}).items():
            if (i := self._index.get(label)) is not None:
                logits[i] += odds
        chances = np.exp(logits - logits.max())
        chances /= chances.sum()
        order = [i for i in np.argsort(-logits)[: RANKED + 1].tolist() if i != unknown]
        ranked = tuple([(self._labels[i], chances.item(i)) for i in order[:RANKED]])
        label, confidence = ranked[0]
        return Interpretation(label if fits or not self.strictness else UNKNOWN, confidence, ranked)


def _pairs(texts: Texts | None) -> list[tuple[str, str]]:
    return [(text, label) for label, each in (texts or {}).items() for text in each]


def _check_size(examples: int, labels: int) -> None:
    if examples > MAX_EXAMPLES or labels > MAX_LABELS:
        raise GreenroomError(
            f"There are {examples:,} examples of {labels:,} acts, and one character can have "
            f"{MAX_EXAMPLES:,} of {MAX_LABELS:,}. Split it into several characters."
        )


def _code() -> list[tuple[int, int]]:
    """Changes with the code that fits a model, so that no stale model is ever read."""
    stats = [path.stat() for path in sorted(Path(__file__).parent.glob("*.py"))]
    return [(stat.st_size, stat.st_mtime_ns) for stat in stats]
