"""Train a quality model on whichever labels a corpus has."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from greenroom.corpus import Dialogue
from greenroom.errors import GreenroomError, suggest
from greenroom.quality.labels import dialogue_labels, survey, turn_class
from greenroom.quality.model import QualityModel, Rated, encode, parameter_rows
from greenroom.quality.problematic.identifier import Identifier, features, narrowed
from greenroom.quality.review import ESTIMATORS
from greenroom.quality.review.static import Sample
from greenroom.quality.scale import Scale, Standard
from greenroom.quality.sides import Sides, find_sides
from greenroom.text.encoder import DEFAULT_ENCODER, Progress, Vectors

MODELS = ("default", *ESTIMATORS, "cart")
LABELS = {"ratings": "turn ratings", "satisfaction": "satisfaction", "completed": "completion"}
FEWEST_SHARE = 0.05
"""A speaker with less than this share of the ratings was rated by a slip."""


def check_model(name: str) -> None:
    if name not in MODELS:
        raise GreenroomError(f"There is no quality model called '{name}'. {suggest(name, MODELS)}")


def train(
    dialogues: Sequence[Dialogue],
    model: str = "default",
    *,
    sides: Sides | None = None,
    encoder: str = DEFAULT_ENCODER,
    vectors: Sequence[Vectors] | None = None,
    trees: bool = True,
    progress: Progress | None = None,
) -> QualityModel:
    """Learn from turn `ratings`, `meta.satisfaction` and `meta.completed`.

    The review's models learn turns, and unless `trees` is off leave whole dialogues to CART.
    """
    check_model(model)
    spoken = [at for at, dialogue in enumerate(dialogues) if dialogue.turns]
    dialogues = [dialogues[at] for at in spoken]
    found = survey(dialogues)
    labels = {name: dialogue_labels(dialogues, name) for name in found.usable if name != "ratings"}
    if model == "cart" and not labels:
        lacking = (
            "cart learns from `meta.satisfaction` or `meta.completed`, which this corpus lacks."
        )
        raise GreenroomError(" ".join([lacking, *found.faults]))
    if model in ESTIMATORS and "ratings" not in found.usable:
        lacking = f"{model} learns from the `ratings` of turns, which this corpus lacks."
        raise GreenroomError(" ".join([lacking, *found.faults]))
    trained = QualityModel(model, sides or find_sides(dialogues), warnings=tuple(found.faults))
    if "ratings" in found.usable and model != "cart":
        trained = replace(
            trained, rated=_rated(dialogues, trained.sides), scale=Scale.of(dialogues)
        )

    if model == "default":
        from greenroom.quality.default.training import train_default

        given = None if vectors is None else [vectors[at] for at in spoken]
        readings = list(map(trained.read, dialogues, given or encode(dialogues, encoder, progress)))
        steps, total = count(1), len(found.usable)
        default, checks = train_default(
            readings,
            encoder,
            trained.scale,
            labels,
            lambda: progress and progress(next(steps), total),
        )
        sizes = {name: int((~np.isnan(y)).sum()) for name, y in labels.items()}
        sizes["ratings"] = sum(bool(turn.ratings) for each in dialogues for turn in each.turns)
        doubts = [
            f"On dialogues that were held out, its estimates of {LABELS[name]} were no better than "
            f"chance (r = {r:z.2f}). Do not rely on them; collect more ratings."
            for name, r in checks.items()
            if not r > 2 / sizes[name] ** 0.5
        ]
        return replace(trained, default=default, checks=checks, warnings=(*found.faults, *doubts))
    if model in ESTIMATORS:
        trained = _with_estimator(trained, dialogues)
    if labels and (trees or model == "cart"):
        rows = narrowed([features(dialogue, trained.sides) for dialogue in dialogues])
        identifier = Identifier.fit(rows, labels.get("completed"), labels.get("satisfaction"))
        grown = {"completion": identifier.completion, "satisfaction": identifier.satisfaction}
        doubts = [
            f"No feature predicts {name}, so its tree gives every dialogue the same value."
            for name, tree in grown.items()
            if tree and not tree[0].usage()
        ]
        trained = replace(trained, identifier=identifier, warnings=(*found.faults, *doubts))
    return trained


def _rated(dialogues: Sequence[Dialogue], sides: Sides) -> Rated:
    rated = [
        (turn.speaker.casefold(), system)
        for dialogue in dialogues
        for turn, system in zip(dialogue.turns, sides.of(dialogue), strict=True)
        if turn.ratings
    ]
    share = sum(system for _, system in rated) / len(rated)
    kept = (share <= 1 - FEWEST_SHARE, share >= FEWEST_SHARE)
    return Rated(tuple(sorted({name for name, system in rated if kept[system]})), *kept)


def _with_estimator(model: QualityModel, dialogues: Sequence[Dialogue]) -> QualityModel:
    assert model.rated and model.scale
    rows, medians = [], []
    for dialogue in dialogues:
        places = model.rated.places(dialogue, model.sides.of(dialogue))
        if places := [at for at in places if dialogue.turns[at].ratings]:
            rows.append(parameter_rows(dialogue, model.sides, places))
            medians += [turn_class(dialogue.turns[at]) for at in places]
    standard = Standard.of(x := np.concatenate(rows))
    if not len(standard.varying):
        raise GreenroomError("Every interaction parameter is constant over the rated turns.")
    z, classes = standard(x)[:, standard.varying].astype(float), len(model.scale.classes)
    sample = Sample(z, model.scale.places(medians), list(map(len, rows)), classes)
    return replace(model, standard=standard, estimator=ESTIMATORS[model.name].fit(sample))
