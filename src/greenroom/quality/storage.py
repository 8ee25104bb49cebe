"""A quality model as a folder, with `quality.json` as its manifest."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from greenroom.corpus import Dialogue, Turn
from greenroom.quality.default.model import Default
from greenroom.quality.model import QualityModel, Rated
from greenroom.quality.problematic.identifier import Identifier
from greenroom.quality.review import ESTIMATORS
from greenroom.quality.scale import Scale, Standard
from greenroom.quality.sides import Sides
from greenroom.selection.model_folder import ModelFolder, build, flatten

_FOLDER = ModelFolder(
    noun="quality model",
    command="greenroom quality train",
    format=1,
    manifest="quality.json",
    prefix="quality",
)
_PARTS = {
    "sides": Sides,
    "rated": Rated,
    "scale": Scale,
    "default": Default,
    "standard": Standard,
    "identifier": Identifier,
    "warnings": tuple[str, ...],
}
check_destination = _FOLDER.check_destination


def save(model: QualityModel, folder: str | PathLike[str]) -> None:
    """Write a model to a new folder, or over an earlier one."""
    arrays: dict[str, Any] = {}
    tree = flatten(model, "model", arrays)
    tree["checks"] = {label: r for label, r in model.checks.items() if np.isfinite(r)}
    _FOLDER.write(Path(folder), {"model": tree}, arrays)


def load(folder: str | PathLike[str]) -> QualityModel:
    """The model in a folder that `greenroom quality train` or `save` wrote."""
    with _FOLDER.reading(Path(folder)) as (manifest, arrays):
        tree = manifest["model"]
        kinds = _PARTS | {"estimator": ESTIMATORS.get(tree["name"])}
        parts = {
            name: build(kind, tree[name], arrays) for name, kind in kinds.items() if tree[name]
        }
        checks = {label: float(r) for label, r in tree["checks"].items()}
        model = QualityModel(str(tree["name"]), checks=checks, **parts)
        # Parts that do not belong together fail here, and not in the middle of a corpus.
        trial = Dialogue("", (Turn("user", "Hello."), Turn("system", "Hello.")))
        width = len(model.default.lexicon.centre) if model.default else 0
        model.score([trial], vectors=[np.zeros((2, width), "f")])
        return model
