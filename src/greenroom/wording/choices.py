"""The grammar's choices, and the weights that say which way each tends to go.

    P(option | cues) ∝ exp(prior(option) + Σ weight(kind, cue, option))

The grammar gives the priors. The weights are learned from graphs paired with sentences, and
without any the priors stand alone.
"""

from __future__ import annotations

import math
import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

PRIOR_WEIGHT = 2.0
"""How much a choice's log chance counts, beside the language model's."""
MARGIN = 3.0
"""An option this far below the best, in natural logarithms, is left out of the forest."""
DOUBT = 0.35
"""How much the priors count in the search for a known sentence."""
STYLISTIC = frozenset(
    "ellipsis form list not number owner quote reduced relative slot link".split()
)
"""The kinds of choice that leave the meaning alone. Only these are left to chance."""
EPOCHS, RATE, DECAY = 5, 0.3, 0.01

Weights = dict[str, dict[str, float]]
"""By kind and cue, then by option."""


@dataclass(frozen=True, eq=False, slots=True)
class Taken:
    """One option of one choice, as a label in the forest."""

    cues: tuple[str, ...]
    priors: Mapping[str, float]
    option: str


class Option(NamedTuple):
    name: str
    weight: float
    label: Taken | None


class Chooser:
    """Weighs options. With a seed, `variety` adds random weights that the seed fixes."""

    spread = PRIOR_WEIGHT * MARGIN
    """How far below the best a combination of options may weigh."""

    def __init__(self, weights: Weights, *, variety: float = 0.0, seed: int = 0) -> None:
        self._weights = weights
        self._variety = variety
        self._random = random.Random(seed) if variety else None
        self._known: dict[object, list[Option]] = {}

    def options(
        self, kind: str, cues: tuple[str, ...], priors: Mapping[str, float], *, words: bool = False
    ) -> list[Option]:
        """The options worth trying, the best first. `words`: their names are what they say."""
        if len(priors) == 1:
            return [Option(next(iter(priors)), 0.0, None)]
        key = kind, cues, *priors.items()
        if (known := self._known.get(key)) is None:
            named = tuple([f"{kind} {place} {cue}" for place, cue in enumerate(("", *cues))])
            known = self._known[key] = self._weigh(named, priors, words)
        return known

    def _weigh(
        self, cues: tuple[str, ...], priors: Mapping[str, float], words: bool
    ) -> list[Option]:
        scores = _scores(self._weights, cues, priors)
        best = max(scores.values())
        free = cues[0].partition(" ")[0] in STYLISTIC
        options = [
            Option(name, PRIOR_WEIGHT * (score - best) + (self._chance() if free else 0), None)
            for name, score in scores.items()
            if score >= best - MARGIN
        ]
        return sorted(options, key=lambda option: -option.weight)

    def _chance(self) -> float:
        return self._random.gauss(0, 8 * self._variety) if self._random else 0.0


class Explorer(Chooser):
    """Offers every option that could lead to a known sentence, and labels it."""

    spread = math.inf

    def __init__(self, sentence: Collection[str]) -> None:
        super().__init__({})
        self._sentence = sentence

    def _weigh(
        self, cues: tuple[str, ...], priors: Mapping[str, float], words: bool
    ) -> list[Option]:
        best = max(priors.values())
        return [
            Option(name, DOUBT * (prior - best), Taken(cues, priors, name))
            for name, prior in sorted(priors.items(), key=lambda item: -item[1])
            if not words or prior == best or all(word in self._sentence for word in name.split())
        ]


def fit_weights(taken: Iterable[Taken]) -> Weights:
    """Logistic regression on the options that real sentences took, by AdaGrad."""
    examples = list(taken)
    weights: Weights = defaultdict(dict)
    squares: Weights = defaultdict(dict)
    order = random.Random(0)
    for _ in range(EPOCHS):
        order.shuffle(examples)
        for example in examples:
            odds = {
                n: math.exp(s) for n, s in _scores(weights, example.cues, example.priors).items()
            }
            total = sum(odds.values())
            for name, share in odds.items():
                if abs(error := (name == example.option) - share / total) < 0.02:
                    continue
                for cue in example.cues:
                    row, past = weights[cue], squares[cue]
                    past[name] = square = past.get(name, 0.1) + error * error
                    weight = row.get(name, 0.0)
                    row[name] = weight + RATE * (error - DECAY * weight) / math.sqrt(square)
    return {cue: {name: round(w, 3) for name, w in row.items()} for cue, row in weights.items()}


def _scores(weights: Weights, cues: Iterable[str], priors: Mapping[str, float]) -> dict[str, float]:
    scores = dict(priors)
    for cue in cues:
        if row := weights.get(cue):
            for name, weight in row.items():
                if name in scores:
                    scores[name] += weight
    return scores
