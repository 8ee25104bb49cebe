"""One model trained on one fold and put to its tasks: the unit of parallel work.

ranking   pick the real reply out of a line-up
ordering  put an excerpt's turns back in order
choice    choose among all training replies, for wizards' votes or judges' ratings to score
"""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from greenroom.corpus import Corpus
from greenroom.errors import GreenroomError
from greenroom.evaluation.appropriateness import Values
from greenroom.evaluation.folds import Fold, cross_validation, with_lenders
from greenroom.evaluation.judgements import Place
from greenroom.evaluation.ordering import excerpts, order_measures, two_sided
from greenroom.evaluation.ranking import line_ups, rank_measures, reply_turns
from greenroom.selection import MODELS, Selector, train

Task = Literal["ranking", "ordering", "choice"]
Settings = Mapping[str, int | float]

# An excerpt takes eight choices, so it counts for so many turns against the limit.
TURNS_PER_EXCERPT = 5


@dataclass(frozen=True, slots=True)
class Trial:
    model: str
    settings: Settings
    fold: Fold
    tasks: tuple[Task, ...]


@dataclass(slots=True)
class Outcome:
    """What a model did, in one trial or in several together."""

    ranking: Values = field(default_factory=dict)
    ordering: Values = field(default_factory=dict)
    lengths: list[int] = field(default_factory=list)
    """The number of turns in each excerpt."""
    choice: dict[Place, str] = field(default_factory=dict)

    def add(self, other: Outcome) -> None:
        self.ranking |= other.ranking
        self.ordering |= other.ordering
        self.lengths += other.lengths
        self.choice |= other.choice


@dataclass(frozen=True, slots=True)
class Bench:
    """All that trials share. Every model meets the same line-ups, excerpts and contexts."""

    corpus: Corpus
    role: str
    candidates: int
    limit: int
    seed: int
    concepts: Mapping[str, Sequence[str]] | None
    asked: Mapping[int, Sequence[int]]
    """For the choice task: by a dialogue's place in the corpus, the turns to choose replies for."""

    def __post_init__(self) -> None:
        if self.candidates < 2:
            raise GreenroomError(f"A line-up needs at least 2 candidates, not {self.candidates}.")
        if self.limit < 1:
            raise GreenroomError(f"The limit must be at least 1 turn, not {self.limit}.")

    def folds(self, task: Task, pool: Sequence[int], parts: int) -> list[Fold]:
        """Cross-validation for a task within these dialogues."""
        if task == "choice":
            tested = set(self.asked)
        else:
            tested = {place for place in pool if reply_turns(self.corpus[place], self.role)}
        made = cross_validation(self.corpus, pool, tested, parts, self.seed)
        return [self.prepare(task, fold) for fold in made]

    def prepare(self, task: Task, fold: Fold) -> Fold:
        """The fold as the task needs it, or an error if it leaves nothing to learn from."""
        if not any(reply_turns(self.corpus[place], self.role) for place in fold.train):
            raise GreenroomError(
                f"'{self.role}' replies in too few different dialogues: once the test dialogues "
                "are held out, none is left to train on. Add transcripts."
            )
        if task != "ranking":
            return fold
        return with_lenders(fold, self.corpus, self.role, self.candidates, self.seed)

    def run(self, trial: Trial) -> Outcome:
        selector = self._train(trial, self._pick(trial.fold.train), self.role)
        return Outcome(
            self._rank(selector, trial.fold) if "ranking" in trial.tasks else {},
            *(self._order(selector, trial) if "ordering" in trial.tasks else ({}, [])),
            self._choose(selector, trial.fold) if "choice" in trial.tasks else {},
        )

    def _pick(self, places: Sequence[int]) -> Corpus:
        return Corpus(tuple(self.corpus[place] for place in places))

    def _train(self, trial: Trial, corpus: Corpus, role: str) -> Selector:
        concepts = self.concepts if MODELS[trial.model].takes_concepts else None
        settings: dict[str, Any] = dict(trial.settings)
        return train(corpus, role, trial.model, seed=self.seed, concepts=concepts, **settings)

    def _rank(self, selector: Selector, fold: Fold) -> Values:
        made = line_ups(
            self._pick(fold.test),
            self.role,
            candidates=self.candidates,
            limit=self.limit,
            seed=self.seed,
            lenders=self._pick(fold.lenders),
        )
        return {
            (one.dialogue.id, one.turn): rank_measures(one.rank(selector.score), self.candidates)
            for one in made
        }

    def _order(self, selector: Selector, trial: Trial) -> tuple[Values, list[int]]:
        other = selector.part.player
        test = two_sided(self._pick(trial.fold.test), self.role, other)
        found = [(dialogue.id, excerpt) for dialogue in test for excerpt in excerpts(dialogue)]
        if not found:
            return {}, []
        training = two_sided(self._pick(trial.fold.train), self.role, other)
        scorers = {self.role: selector.score, other: self._train(trial, training, other).score}
        draw = random.Random(f"{self.seed} {trial.fold.test}")
        sample = draw.sample(found, min(len(found), max(1, self.limit // TURNS_PER_EXCERPT)))
        values = {(d, one.start): order_measures(one.reorder(scorers, draw)) for d, one in sample}
        return values, [len(one.turns) for _, one in sample]

    def _choose(self, selector: Selector, fold: Fold) -> dict[Place, str]:
        chosen = {}
        for place in fold.test:
            dialogue = self.corpus[place]
            for turn in self.asked.get(place, ()):
                scores = selector.score_replies(dialogue.turns[:turn])
                draw = np.random.default_rng([self.seed, place, turn])
                best = draw.choice(np.flatnonzero(scores == scores.max()))
                chosen[dialogue.id, turn] = selector.replies[best]
        return chosen
