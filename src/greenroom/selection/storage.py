"""A selector as a folder, with `selector.json` as its manifest."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import Any

from greenroom.selection.character import TrainedCharacter
from greenroom.selection.history import History, Said
from greenroom.selection.model_folder import ModelFolder, build, flatten
from greenroom.selection.models import MODELS
from greenroom.selection.selector import Selector

_FOLDER = ModelFolder(
    noun="trained character",
    command="greenroom train",
    format=1,
    manifest="selector.json",
    prefix="arrays",
)
check_destination = _FOLDER.check_destination


def save(selector: Selector, folder: str | PathLike[str]) -> None:
    """Write a selector to a new folder, or over an earlier one."""
    arrays: dict[str, Any] = {}
    tree = flatten(selector, "selector", arrays)
    _FOLDER.write(Path(folder), {"kind": "greenroom-selector", "selector": tree}, arrays)


def load(folder: str | PathLike[str]) -> TrainedCharacter:
    """The character in a folder that `greenroom train` or `save` wrote."""
    with _FOLDER.reading(Path(folder)) as (manifest, arrays):
        tree = manifest["selector"]
        selector: Selector = build(MODELS[tree["part"]["model"]].selector, tree, arrays)
        # Parts that do not belong together fail here, and not in the middle of a conversation.
        selector.check(History().after(Said(False, selector.replies[0])))
        return TrainedCharacter(selector, Path(folder))
