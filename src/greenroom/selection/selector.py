"""What every model that chooses replies offers, and what it is trained on."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from greenroom.corpus import Corpus, Turn
from greenroom.selection.concepts import Concepts
from greenroom.selection.history import History, Said

Scores = NDArray[np.float64]
Indexes = NDArray[np.intp]

# Called with the name of a stage, the steps done and the steps that the stage has.
Progress = Callable[[str, int, int], None]


def same_speaker(one: str, other: str) -> bool:
    return one.strip().casefold() == other.strip().casefold()


@dataclass(frozen=True)
class Part:
    """The part that a selector plays, and how it was trained for it."""

    model: str
    role: str
    player: str
    """The other speaker who has the most turns."""
    seed: int
    settings: dict[str, Any]
    concepts: Concepts
    replies: tuple[str, ...]

    def plays(self, speaker: str) -> bool:
        return same_speaker(speaker, self.role)

    def hear(self, history: History, said: Said) -> History:
        """The history once this has been said."""
        return history.after(said, self.concepts.spot(said.text))


@dataclass(frozen=True)
class Examples:
    """The training data: a link from each of the role's turns to the history before it."""

    part: Part
    corpus: Corpus
    histories: list[History]
    replies: Indexes
    """For each link, its reply's place in `part.replies`."""
    dialogues: Indexes
    """For each link, its dialogue's place in `corpus`."""
    progress: Progress


class Choice(NamedTuple):
    """A reply for live talk, as a place in `replies`, or None when nothing fits."""

    reply: int | None
    confidence: float
    reason: str


@dataclass(frozen=True, eq=False, repr=False)
class Selector(ABC):
    """Scores replies to a dialogue. It is immutable, and its fields are all that is stored."""

    part: Part

    def __repr__(self) -> str:
        return f"<{self.part.model} selector for {self.role}, {len(self.replies)} replies>"

    def __getstate__(self) -> dict[str, Any]:
        # Caches stay behind when a selector is sent to another process.
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def role(self) -> str:
        return self.part.role

    @property
    def replies(self) -> tuple[str, ...]:
        """The role's distinct training replies, in order of first appearance."""
        return self.part.replies

    @cached_property
    def places(self) -> dict[str, int]:
        """The place of each text in `replies`."""
        return {text: place for place, text in enumerate(self.replies)}

    def find(self, texts: Sequence[str]) -> Indexes:
        """The place of each text in `replies`, or −1."""
        return np.fromiter(map(self.places.get, texts, repeat(-1)), np.intp, len(texts))

    def score(self, context: Sequence[Turn], candidates: Sequence[str]) -> Scores:
        """A score for each candidate, whatever its text. Higher is better."""
        if len(candidates) == 0:
            return np.zeros(0)
        return self.rate(self.history(context), candidates)

    def score_replies(self, context: Sequence[Turn]) -> Scores:
        """The same as `score(context, replies)`, and faster."""
        return self.rate_replies(self.history(context))

    def history(self, context: Sequence[Turn]) -> History:
        """What the model remembers of these turns."""
        history = History()
        for turn in context:
            if turn.text.strip():
                history = self.part.hear(history, Said(self.part.plays(turn.speaker), turn.text))
        return history

    @classmethod
    @abstractmethod
    def fit(cls, examples: Examples) -> Self:
        """Train the model."""

    @abstractmethod
    def rate(self, history: History, candidates: Sequence[str]) -> Scores:
        """`score`, from a history."""

    @abstractmethod
    def rate_replies(self, history: History) -> Scores:
        """`score_replies`, from a history."""

    def check(self, history: History) -> None:
        """Raise an error if the stored parts do not fit together."""
        if self.rate_replies(history).shape != (len(self.replies),):
            raise ValueError("replies")

    def recognises(self, text: str) -> bool:
        """Whether the model can make anything of what a player said."""
        return True

    def choose(self, history: History, rng: np.random.Generator, *, insist: bool = False) -> Choice:
        """What to say next in live talk. With `insist` there is a reply even if none fits."""
        if history.turns and not insist and not self.recognises(history.turns[-1].text):
            return Choice(None, 0.0, "None of these words is in the transcripts.")
        return self.best(history, self.rate_replies(history), rng)

    def best(self, history: History, scores: Scores, rng: np.random.Generator) -> Choice:
        """The best reply other than the previous one, with ties broken at random."""
        for previous in list(history.own())[-1:]:
            scores[self.places[previous]] = -np.inf
        best = int(rng.choice(np.flatnonzero(scores == scores.max())))
        return Choice(best, 1.0, f"The {self.part.model} model ranks this reply first.")
