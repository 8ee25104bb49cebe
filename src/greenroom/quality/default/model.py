"""The default model's estimates, and the terms that they are the sum of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from greenroom.quality.default.lexicon import Lexicon
from greenroom.quality.default.reading import SHAPE, Reading
from greenroom.quality.parameters import MEANINGS, NAMES, Tracker
from greenroom.quality.scale import Standard
from greenroom.text.encoder import Vectors

FADING = 0.75
VIEWS = 4
FIT = 14
"""Brings the product of two unit vectors to a length near one."""
TURN_VIEWS = (
    "what this turn says",
    "what the turn before says",
    "what this speaker said earlier",
    "what the other speaker said earlier",
)
DIALOGUE_VIEWS = (
    "what the user says",
    "what the system says",
    "the user's last turns",
    "the system's last turns",
)
_CAUSES = MEANINGS | {"reprompts": MEANINGS["reprompt"]}
_LENGTH = "how long the dialogue is"
_COSTS = {
    "words_per_turn": "user_words",
    "words_per_reply": "system_words",
    "mean_response_time": "response_time",
    "longest_response_time": "response_time",
}
COSTS = list(Tracker().costs())

Terms = dict[str, float]


def _summed(causes: Sequence[str], terms: Sequence[float]) -> Terms:
    summed: Terms = {}
    for cause, term in zip(causes, terms, strict=True):
        summed[cause] = summed.get(cause, 0) + term
    return summed


def _cause(name: str) -> str:
    name = name.rpartition(".")[2].removesuffix("_ratio").removesuffix("_count")
    return _CAUSES.get(_COSTS.get(name, name), _LENGTH)


@dataclass(frozen=True)
class Expansion:
    """A rated turn's numbers: standardised, then random Fourier features of its shape, its fit."""

    standard: Standard
    waves: NDArray[np.float32]
    phases: NDArray[np.float32]

    def __call__(self, numbers: Vectors, fits: Vectors) -> Vectors:
        z = self.standard(numbers)
        return np.concatenate(
            [z, np.cos(z[:, :SHAPE].dot(self.waves) + self.phases), fits * FIT], 1
        )


@dataclass(frozen=True)
class TurnHead:
    expansion: Expansion
    weights: NDArray[np.float32]
    bias: float
    cuts: NDArray[np.float64]
    """The estimates at which one class gives way to the next."""

    def views(
        self, reading: Reading, scores: list[list[float]], past: list[float]
    ) -> list[list[float]]:
        """Each wanted turn's four views. `past` is changed: five numbers that stand for history.

        They are the last turn's score as the turn before, then the user's and the system's fading
        sums as a speaker's own turns, and then those as the other's.
        """
        rows = []
        for system, (now, before, own, other) in zip(reading.systems, scores, strict=True):
            rows.append([now, past[0], past[1 + system], past[4 - system]])
            past[0] = before
            past[1 + system] = FADING * past[1 + system] + (1 - FADING) * own
            past[3 + system] = FADING * past[3 + system] + (1 - FADING) * other
        return [rows[at] for at in reading.wanted]

    def estimate(self, reading: Reading, views: list[list[float]]) -> list[float]:
        rest = self.expansion(reading.numbers, reading.fits).dot(self.weights).tolist()
        return [self.bias + sum(row) + more for row, more in zip(views, rest, strict=True)]

    def explain(self, reading: Reading, views: list[list[float]]) -> list[Terms]:
        """For each wanted turn, what each cause adds to the bias."""
        terms = self.expansion(reading.numbers, reading.fits) * self.weights
        waves = SHAPE + len(NAMES) + len(self.expansion.phases)
        shape = terms[:, :SHAPE].sum(axis=1) + terms[:, SHAPE + len(NAMES) : waves].sum(axis=1)
        causes = [*TURN_VIEWS, "the turn's place, length and likeness to others"]
        causes += ["how the turn fits the one before", *map(_cause, NAMES)]
        parameters, fit = terms[:, SHAPE : SHAPE + len(NAMES)], terms[:, waves:].sum(axis=1)
        table = np.column_stack([np.reshape(views, (-1, VIEWS)), shape, fit, parameters])
        return [_summed(causes, row) for row in table.tolist()]


def dialogue_views(systems: Sequence[bool]) -> Vectors:
    """A row for each of `DIALOGUE_VIEWS`, which weighs the turns."""
    sides = np.array([np.logical_not(systems), systems], dtype=np.float32)
    later = sides[:, ::-1].cumsum(axis=1)[:, ::-1] - sides
    means = sides / np.maximum(sides.sum(axis=1, keepdims=True), 1)
    return np.concatenate([means, sides * 0.5 ** (later + 1)])


def dialogue_numbers(reading: Reading, estimates: Sequence[float]) -> list[float | None]:
    """The costs, and then the mean and the last few of the turns' estimates."""
    ends = (estimates, estimates[-3:])
    return [
        *reading.memory.tracker.costs().values(),
        *(sum(e) / len(e) if e else None for e in ends),
    ]


@dataclass(frozen=True)
class DialogueHead:
    """Estimates one label of a whole dialogue: `satisfaction` or `completed`."""

    label: str
    standard: Standard
    weights: NDArray[np.float32]
    bias: float
    low: float
    high: float

    def explain(self, views: Vectors, numbers: Vectors) -> Terms:
        """What each cause adds to the bias."""
        terms = (self.standard(numbers) * self.weights).tolist()
        return _summed(_DIALOGUE_CAUSES, [*views.tolist(), *terms])

    def estimate(self, terms: Terms) -> float:
        return min(max(self.bias + sum(terms.values()), self.low), self.high)


_DIALOGUE_CAUSES = [*DIALOGUE_VIEWS, *map(_cause, COSTS), *["the quality of its turns"] * 2]


@dataclass(frozen=True)
class Default:
    encoder: str
    lexicon: Lexicon
    weights: NDArray[np.float32]
    """Of φ: four columns for the turn head, if there is one, and four for each dialogue head."""
    turns: tuple[TurnHead, ...]
    dialogues: tuple[DialogueHead, ...]
