"""The design of a comparison: which dialogues are tested, on which folds, at which turns."""

from __future__ import annotations

import random
from collections.abc import Sequence

from greenroom.corpus import Corpus
from greenroom.errors import GreenroomError
from greenroom.evaluation.folds import Fold, families
from greenroom.evaluation.judgements import Place
from greenroom.evaluation.ranking import reply_turns
from greenroom.evaluation.trials import Bench, Task

DEFAULT_FOLDS = 5


class Design:
    """`pool` and `tested` are places in `dialogues`: the corpus, then any test transcripts."""

    def __init__(
        self, corpus: Corpus, test: Corpus | None, role: str, folds: int | None, leave_one_out: bool
    ) -> None:
        if (folds is not None) + leave_one_out + (test is not None) > 1:
            raise GreenroomError(
                "Choose one way to test: folds, leave-one-out or test transcripts."
            )
        if folds is not None and folds < 2:
            raise GreenroomError(f"There must be at least 2 folds, not {folds}.")
        for part in [corpus] if test is None else [corpus, test]:
            if not any(reply_turns(dialogue, role) for dialogue in part):
                which = "test transcripts" if part is test else "transcripts"
                raise GreenroomError(f"'{role}' never replies to anyone in the {which}.")
            if len({dialogue.id for dialogue in part}) < len(part):
                raise GreenroomError("Two dialogues have the same id. Give each one its own.")
        self.role, self.folds, self.leave_one_out = role, folds, leave_one_out
        self.dialogues = Corpus((*corpus, *(test or ())))
        self.pool = tuple(range(len(corpus)))
        self.tested = tuple(range(len(corpus), len(self.dialogues))) or self.pool

    def asked(self, judged: Sequence[Place], sample: int, seed: int) -> dict[int, list[int]]:
        """By dialogue, the turns to choose replies for: those that were judged, or a sample."""
        where = {self.dialogues[d].id: d for d in self.tested}
        if unknown := [name for name, _ in judged if name not in where]:
            raise GreenroomError(f"The transcripts under test have no dialogue '{unknown[0]}'.")
        places = [(where[name], turn) for name, turn in judged]
        if not places:
            places = [
                (d, at) for d in self.tested for at in reply_turns(self.dialogues[d], self.role)
            ]
            places = random.Random(seed).sample(places, max(0, min(sample, len(places))))
        asked: dict[int, list[int]] = {}
        for d, turn in sorted(set(places)):
            asked.setdefault(d, []).append(turn)
        return asked

    def plan(
        self, bench: Bench, *, ordering: bool, judged: bool
    ) -> tuple[dict[Fold, tuple[Task, ...]], dict[Task, str]]:
        """The tasks of each fold, which share one training, and the name of each task's split."""
        wanted: dict[Task, bool] = {
            "ranking": True,
            "ordering": ordering,
            "choice": bool(bench.asked),
        }
        plan: dict[Fold, tuple[Task, ...]] = {}
        splits: dict[Task, str] = {}
        for task in (task for task in wanted if wanted[task]):
            if self.tested != self.pool:
                made, splits[task] = [bench.prepare(task, self._given_split())], "test"
            elif self.leave_one_out or (task == "choice" and judged and not self.folds):
                made = bench.folds(task, self.pool, len(self.pool))
                splits[task] = "leave-one-dialogue-out"
            else:
                made = bench.folds(task, self.pool, self.folds or DEFAULT_FOLDS)
                splits[task] = f"{len(made)}-fold"
            for fold in made:
                plan[fold] = (*plan.get(fold, ()), task)
        return plan, splits

    def _given_split(self) -> Fold:
        """The corpus against the test transcripts, with any copies of those out of training."""
        groups = families(self.dialogues, range(len(self.dialogues)))
        clean = [place for group in groups if group[-1] < self.tested[0] for place in group]
        return Fold(tuple(sorted(clean)), self.tested)
