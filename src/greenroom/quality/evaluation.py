"""How well quality models do on dialogues that they have not seen. No fold splits a dialogue."""

from __future__ import annotations

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from greenroom.corpus import Dialogue
from greenroom.errors import GreenroomError
from greenroom.measures import Estimate, Resampler, cohen_kappa, pearson, spearman
from greenroom.parallel import Progress, parallel_map
from greenroom.quality.labels import dialogue_labels, survey, turn_class
from greenroom.quality.model import Score, encode
from greenroom.quality.review import ESTIMATORS
from greenroom.quality.scale import Scale
from greenroom.quality.sides import Sides, find_sides
from greenroom.quality.training import MODELS, check_model, train
from greenroom.reports import Note, Percent, Report, Section, Table
from greenroom.text.encoder import DEFAULT_ENCODER, Vectors

RESAMPLES = 300

Split = tuple[list[int], list[int]]
Figures = dict[str, Estimate]


@dataclass(frozen=True, slots=True)
class Evaluation:
    models: dict[str, Figures]
    majority: float | None
    """The accuracy of always giving the training data's commonest completion."""
    protocol: str


def uar(guesses: ArrayLike, truth: ArrayLike) -> float:
    """Unweighted average recall: the mean of the recalls of the classes that occur."""
    _, classes, counts = np.unique(truth, return_inverse=True, return_counts=True)
    return float((np.bincount(classes, np.equal(guesses, truth)) / counts).mean())


def splits(count: int, tested: int, folds: int, seed: int) -> list[Split]:
    """Places to train on and to test on. The last `tested` places, if any, are the test set."""
    if tested:
        return [(list(range(count - tested)), list(range(count - tested, count)))]
    if not 2 <= folds <= count:
        raise GreenroomError(f"--folds must be from 2 to the number of dialogues, {count:,}.")
    fold = np.random.default_rng(seed).permutation(count) % folds
    return [
        (np.flatnonzero(fold != each).tolist(), np.flatnonzero(fold == each).tolist())
        for each in range(folds)
    ]


def protocol(count: int, tested: int, folds: int) -> str:
    if tested:
        return f"Trained on {count - tested:,} dialogues and tested on {tested:,} others."
    return f"{folds}-fold cross-validation over {count:,} whole dialogues."


def evaluate(
    corpus: Sequence[Dialogue],
    models: Sequence[str] = ("default",),
    *,
    test: Sequence[Dialogue] = (),
    folds: int = 5,
    sides: Sides | None = None,
    encoder: str = DEFAULT_ENCODER,
    seed: int = 0,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Train and test each model. `all` stands for every one that the labels allow."""
    usable = survey(corpus).usable
    if "all" in models:
        turns, whole = "ratings" in usable, usable != ["ratings"]
        models = [m for m in MODELS if (turns or m not in ESTIMATORS) and (whole or m != "cart")]
    for name in models:
        check_model(name)
    dialogues, sides = [*corpus, *test], sides or find_sides(corpus)
    parts = splits(len(dialogues), len(test), folds, seed)
    vectors = encode(dialogues, encoder, progress) if "default" in models else None
    tasks = [
        (name, part, vectors if name == "default" else None) for name in models for part in parts
    ]
    trial = partial(_trial, dialogues, sides, encoder)
    done = iter(parallel_map(trial, tasks, jobs=jobs, scheduler=scheduler, progress=progress))
    tested = [dialogues[at] for _, places in parts for at in places]
    figures = {}
    for name in models:
        scores = [score for _ in parts for score in next(done)]
        figures[name] = _turn_figures(scores, tested, corpus, seed) if "ratings" in usable else {}
        figures[name] |= (
            {} if name in ESTIMATORS else _figures(scores, tested, corpus, usable, seed)
        )
    if not any(figures.values()):
        raise GreenroomError("The test dialogues have none of the labels that were learned.")
    majority = majority_accuracy(corpus, tested) if "completed" in usable else None
    return Evaluation(figures, majority, protocol(len(dialogues), len(test), folds))


def majority_accuracy(corpus: Sequence[Dialogue], tested: Sequence[Dialogue]) -> float:
    known, truth = (_known(dialogue_labels(each, "completed")) for each in (corpus, tested))
    return float((truth == statistics.mode(known)).mean()) if len(truth) else math.nan


def _known(labels: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(labels[~np.isnan(labels)])


def _trial(
    dialogues: Sequence[Dialogue],
    sides: Sides,
    encoder: str,
    task: tuple[str, Split, list[Vectors] | None],
) -> list[Score]:
    name, places, vectors = task
    seen, unseen = ([dialogues[at] for at in each] for each in places)
    own, other = (vectors and [vectors[at] for at in each] for each in places)
    try:
        model = train(seen, name, sides=sides, encoder=encoder, vectors=own, trees=False)
    except GreenroomError as error:
        raise GreenroomError(f"On the {len(seen):,} dialogues left to train on: {error}") from None
    return model.score(unseen, vectors=other)


def _turn_figures(
    scores: Sequence[Score], tested: Sequence[Dialogue], corpus: Sequence[Dialogue], seed: int
) -> Figures:
    rows = [
        (group, turn.quality, turn.expected, turn_class(rated), statistics.fmean(rated.ratings))
        for group, (score, dialogue) in enumerate(zip(scores, tested, strict=True))
        for turn in score.turns
        if (rated := dialogue.turns[turn.index]).ratings
    ]
    if not rows:
        return {}
    groups, guesses, expected, classes, means = np.array(rows).T
    scale = Scale.of([*corpus, *tested])
    guesses, classes = (np.take(scale.classes, scale.places(each)) for each in (guesses, classes))
    estimate = Resampler(groups, resamples=RESAMPLES, seed=seed).estimate
    weighted: Callable[..., float] = partial(cohen_kappa, weights="linear")
    return {
        "uar": estimate(uar, guesses, classes),
        "kappa": estimate(cohen_kappa, guesses, classes),
        "weighted_kappa": estimate(weighted, guesses, classes),
        "rho": estimate(spearman, expected, means),
    }


def _figures(
    scores: Sequence[Score],
    tested: Sequence[Dialogue],
    corpus: Sequence[Dialogue],
    usable: Sequence[str],
    seed: int,
) -> Figures:
    figures = {}
    for label in ("satisfaction", "completed"):
        guesses = np.array([getattr(score, label) for score in scores], dtype=float)
        truth = dialogue_labels(tested, label)
        if label in usable and (known := ~np.isnan(truth + guesses)).any():
            resampler = Resampler(range(known.sum()), resamples=RESAMPLES, seed=seed)
            if label == "satisfaction":
                figures["satisfaction_r"] = resampler.estimate(
                    pearson, guesses[known], truth[known]
                )
            else:
                classes = np.unique(_known(dialogue_labels(corpus, label)))
                nearest = classes[np.abs(guesses[known, None] - classes).argmin(axis=1)]
                figures["completion_accuracy"] = resampler.mean(nearest == truth[known])
    return figures


_HEADINGS = {
    "uar": "UAR",
    "kappa": "κ",
    "weighted_kappa": "Weighted κ",
    "rho": "Turn ρ",
    "satisfaction_r": "Satisfaction r",
    "completion_accuracy": "Completion %",
}


def evaluation_report(evaluation: Evaluation) -> Report:
    shown = [key for key in _HEADINGS if any(key in each for each in evaluation.models.values())]
    rows = [
        [name, *(Percent(own[k]) if k in own and "accuracy" in k else own.get(k) for k in shown)]
        for name, own in evaluation.models.items()
    ]
    notes = "Intervals are 95%, from resampling dialogues."
    if "rho" in shown:
        notes += " A turn's class is its raters' median; ρ is against their mean."
    if evaluation.majority is not None:
        notes += f" Always giving the commonest completion is right for {evaluation.majority:.1%}."
    table = Table(["Model", *map(_HEADINGS.__getitem__, shown)], rows)
    return Report(
        "Quality models", [Section("", [evaluation.protocol, table, Note(notes)])], evaluation
    )
