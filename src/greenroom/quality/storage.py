"""A quality model as a folder: its fields in `quality.json`, their arrays in an `.npz`."""

from __future__ import annotations

import json
import re
from hashlib import sha256
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from greenroom.corpus import Dialogue, Turn
from greenroom.errors import FileError, Problem
from greenroom.files import replacing
from greenroom.quality.default.model import Default
from greenroom.quality.model import QualityModel, Rated
from greenroom.quality.problematic.identifier import Identifier
from greenroom.quality.review import ESTIMATORS
from greenroom.quality.scale import Scale, Standard
from greenroom.quality.sides import Sides
from greenroom.selection.storage import build, flatten

FORMAT = 1
MANIFEST = "quality.json"
_ARRAYS = re.compile(r"quality-[0-9a-f]{16}\.npz")
_PARTS = {
    "sides": Sides,
    "rated": Rated,
    "scale": Scale,
    "default": Default,
    "standard": Standard,
    "identifier": Identifier,
    "warnings": tuple[str, ...],
}
_TRAIN = "Make one with `greenroom quality train`."
_DAMAGE = (ArithmeticError, AttributeError, BadZipFile, EOFError, FileNotFoundError, LookupError)


def check_destination(folder: Path) -> None:
    """Refuse a folder that holds anything but a quality model."""
    if not folder.exists() or (folder.is_dir() and all(map(_is_ours, folder.iterdir()))):
        return
    if not any(folder.glob("quality-*.npz")):
        message = "This already exists, and is not a quality model."
        raise _error(folder, "not-empty", message, "Name a new or empty folder.")


def _is_ours(path: Path) -> bool:
    return path.name.startswith(".") or bool(_ARRAYS.fullmatch(path.name))


def save(model: QualityModel, folder: str | PathLike[str]) -> None:
    """Write a model to a new folder, or over an earlier one. The manifest changes last."""
    check_destination(folder := Path(folder))
    arrays: dict[str, Any] = {}
    tree, packed = flatten(model, "model", arrays), BytesIO()
    np.savez(packed, allow_pickle=False, **arrays)
    name = f"quality-{sha256(packed.getbuffer()).hexdigest()[:16]}.npz"
    with replacing(folder / name) as scratch:
        scratch.write_bytes(packed.getbuffer())
    tree["checks"] = {label: r for label, r in model.checks.items() if np.isfinite(r)}
    with replacing(folder / MANIFEST) as scratch:
        scratch.write_text(json.dumps({"format": FORMAT, "arrays": name, "model": tree}), "utf-8")
    for path in folder.iterdir():
        if _ARRAYS.fullmatch(path.name) and path.name != name:
            path.unlink()


def load(folder: str | PathLike[str]) -> QualityModel:
    """The model in a folder that `greenroom quality train` or `save` wrote."""
    if not (Path(folder) / MANIFEST).is_file():
        message = f"This is not a quality model: it has no {MANIFEST}."
        raise _error(folder, "not-trained", message, _TRAIN)
    try:
        return _read(Path(folder))
    except (*_DAMAGE, RuntimeError, TypeError, ValueError) as error:
        raise _error(folder, "damaged", "This quality model is damaged.", _TRAIN) from error


def _read(folder: Path) -> QualityModel:
    manifest = json.loads((folder / MANIFEST).read_bytes())
    if manifest["format"] != FORMAT:
        message = "This model was trained by another version of greenroom."
        raise _error(folder, "other-format", message, "Train it again.")
    if not _ARRAYS.fullmatch(manifest["arrays"]):
        raise ValueError(MANIFEST)
    tree = manifest["model"]
    kinds = _PARTS | {"estimator": ESTIMATORS.get(tree["name"])}
    with (folder / manifest["arrays"]).open("rb") as file, np.load(file) as arrays:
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


def _error(folder: str | PathLike[str], code: str, message: str, fix: str) -> FileError:
    return FileError([Problem(str(folder), None, code, message, fix)])
