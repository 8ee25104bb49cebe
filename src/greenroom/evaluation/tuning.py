"""Choosing settings by nested cross-validation.

For each fold, every combination of settings is tried by cross-validation inside that fold's
training dialogues alone. The winner is then trained on all of them and meets the fold's test
dialogues, which the choice never saw.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from statistics import fmean

from greenroom.errors import GreenroomError, suggest
from greenroom.evaluation.appropriateness import FITTED
from greenroom.evaluation.judgements import Votes, Wording
from greenroom.evaluation.ranking import rank_measures
from greenroom.evaluation.trials import Bench, Outcome, Settings, Task, Trial
from greenroom.evaluation.wizards import vote_measures
from greenroom.selection import MODELS, check_settings

Grid = Mapping[str, Sequence[int | float]]
Run = Callable[[Sequence[Trial]], list[Outcome]]

INNER_FOLDS = 3
MAX_COMBINATIONS = 1000


@dataclass(frozen=True, slots=True)
class Tuning:
    """What tuning chose for one model."""

    measure: str
    best: Settings
    """Chosen on all the training dialogues: the settings to train the character with."""
    by_fold: list[Settings]
    """Chosen without each fold: the settings behind the tuned model's figures."""


def share_out(given: Grid, models: Sequence[str]) -> dict[str, list[Settings]]:
    """For each model, every combination of values of those settings that it has."""
    known = sorted({name for model in models for name in MODELS[model].settings})
    for name, values in given.items():
        if name not in known:
            raise GreenroomError(
                f"None of these models has a setting '{name}'. {suggest(name, known)}"
            )
        if not values:
            raise GreenroomError(f"Give the setting '{name}' at least one value.")
    combinations: dict[str, list[Settings]] = {}
    for model in models:
        own = {name: values for name, values in given.items() if name in MODELS[model].settings}
        if math.prod(map(len, own.values())) > MAX_COMBINATIONS:
            raise GreenroomError(
                f"That makes over {MAX_COMBINATIONS:,} combinations of settings. Try fewer values."
            )
        combinations[model] = [dict(zip(own, row, strict=True)) for row in product(*own.values())]
        for settings in combinations[model]:
            check_settings(model, settings)
    return combinations


def typed(settings: Settings) -> str:
    """Settings as they are written on the command line."""
    return ", ".join(f"{name}={value}" for name, value in settings.items())


def task_of(measure: str, candidates: int) -> Task:
    """The task that gives a measure."""
    measures: dict[Task, Iterable[str]] = {
        "ranking": rank_measures(1, candidates),
        "ordering": ("tau", "b2", "b3", "b23"),
        "choice": ("weak-agreement", "votes", "soft-agreement", "soft-votes", *FITTED),
    }
    tasks = {name: task for task, names in measures.items() for name in names}
    if measure not in tasks:
        raise GreenroomError(f"There is no measure '{measure}'. {suggest(measure, tasks)}")
    return tasks[measure]


def choose_settings(
    bench: Bench,
    base: Mapping[str, Settings],
    options: Mapping[str, Sequence[Settings]],
    pools: Iterable[tuple[int, ...]],
    *,
    measure: str,
    votes: Votes,
    run: Run,
) -> dict[tuple[str, tuple[int, ...]], Settings]:
    """For each model and pool of training dialogues, the option that does best inside the pool."""
    task = task_of(measure, bench.candidates)
    inner = {pool: bench.folds(task, pool, INNER_FOLDS) for pool in dict.fromkeys(pools)}
    trials = [
        ((model, pool, number), Trial(model, {**base[model], **settings}, fold, (task,)))
        for model in options
        for pool in inner
        for number, settings in enumerate(options[model])
        for fold in inner[pool]
    ]
    values: dict[tuple[str, tuple[int, ...], int], list[float]] = {}
    for (key, _), outcome in zip(trials, run([trial for _, trial in trials]), strict=True):
        rows = [*outcome.ranking.values(), *outcome.ordering.values()]
        for place, text in outcome.choice.items():
            rows += [vote_measures(Wording.of(text), votes[place])] if place in votes else []
        # A fitted measure rises with its votes. Going by the votes keeps every rating unseen.
        values.setdefault(key, []).extend(row[FITTED.get(measure, measure)] for row in rows)
    chosen = {}
    for model, pool in product(options, inner):
        if not values.get((model, pool, 0)):
            need = "votes" if task == "choice" else "enough turns"
            raise GreenroomError(
                f"Tuning for {measure} needs dialogues with {need} among those that it trains on. "
                "Add some, or tune for another measure."
            )
        means = [fmean(values[model, pool, number]) for number in range(len(options[model]))]
        chosen[model, pool] = options[model][means.index(max(means))]
    return chosen
