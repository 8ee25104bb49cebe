"""A selector as a folder: its dataclass fields in `selector.json`, their arrays in an `.npz`.

The arrays' file is named after its contents and written first, so replacing `selector.json` is the
one step that changes a folder from the old selector to the new.
"""

from __future__ import annotations

import json
import re
from dataclasses import fields, is_dataclass
from hashlib import file_digest
from os import PathLike
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints
from zipfile import BadZipFile

import numpy as np

from greenroom.errors import FileError, Problem
from greenroom.files import replacing
from greenroom.selection.character import TrainedCharacter
from greenroom.selection.history import History, Said
from greenroom.selection.models import MODELS
from greenroom.selection.selector import Selector

FORMAT = 1
KIND = "greenroom-selector"
MANIFEST = "selector.json"
_ARRAYS = re.compile(r"arrays-[0-9a-f]{16}\.npz")
_SPARSE = ("data", "indices", "indptr")
_RETRAIN = "Make it again with `greenroom train`."


def check_destination(folder: Path) -> None:
    """Refuse a folder that holds anything but a trained character."""
    if not folder.exists() or ((folder / MANIFEST).is_file() and _is_ours(folder / MANIFEST)):
        return
    if folder.is_dir() and all(
        path.name.startswith(".") or _ARRAYS.fullmatch(path.name) for path in folder.iterdir()
    ):
        return
    message = "This already exists, and is not a trained character."
    raise _error(folder, "not-empty", message, "Name a new or empty folder.")


def _is_ours(manifest: Path) -> bool:
    with manifest.open("rb") as file:
        return KIND.encode() in file.read(100)


def save(selector: Selector, folder: str | PathLike[str]) -> None:
    """Write a selector to a new folder, or over an earlier one."""
    folder = Path(folder)
    check_destination(folder)
    arrays: dict[str, Any] = {}
    tree = flatten(selector, "selector", arrays)
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / ".arrays.npz") as scratch:
        np.savez(scratch, allow_pickle=False, **arrays)
    with (folder / ".arrays.npz").open("rb") as file:
        name = f"arrays-{file_digest(file, 'sha256').hexdigest()[:16]}.npz"
    (folder / ".arrays.npz").replace(folder / name)
    with replacing(folder / MANIFEST) as scratch:
        manifest = {"kind": KIND, "format": FORMAT, "arrays": name, "selector": tree}
        scratch.write_text(json.dumps(manifest), "utf-8")
    for path in folder.iterdir():
        if _ARRAYS.fullmatch(path.name) and path.name != name:
            path.unlink()


def load(folder: str | PathLike[str]) -> TrainedCharacter:
    """The character in a folder that `greenroom train` or `save` wrote."""
    folder = Path(folder)
    if not (folder / MANIFEST).is_file():
        message = f"This is not a trained character: it has no {MANIFEST}."
        raise _error(folder, "not-trained", message, "Make one with `greenroom train`.")
    try:
        return TrainedCharacter(_read(folder), folder)
    except (
        ArithmeticError,
        AttributeError,
        BadZipFile,
        EOFError,
        FileNotFoundError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise _error(folder, "damaged", "This trained character is damaged.", _RETRAIN) from error


def _read(folder: Path) -> Selector:
    manifest = json.loads((folder / MANIFEST).read_bytes())
    if manifest["format"] > FORMAT:
        message = "This character was trained by a newer greenroom."
        raise _error(folder, "newer-format", message, "Update greenroom, or train it again.")
    if manifest["format"] != FORMAT or not _ARRAYS.fullmatch(manifest["arrays"]):
        raise ValueError(MANIFEST)
    tree = manifest["selector"]
    with (folder / manifest["arrays"]).open("rb") as file, np.load(file) as arrays:
        selector: Selector = build(MODELS[tree["part"]["model"]].selector, tree, arrays)
    # Parts that do not belong together fail here, and not in the middle of a conversation.
    selector.check(History().after(Said(False, selector.replies[0])))
    return selector


def flatten(value: Any, name: str, arrays: dict[str, Any]) -> Any:
    """A tree of dataclasses as JSON. Its arrays are put in `arrays`, and named in their place."""
    if is_dataclass(value):
        names = (field.name for field in fields(value))
        return {key: flatten(getattr(value, key), f"{name}.{key}", arrays) for key in names}
    if isinstance(value, np.ndarray):
        arrays[name] = value
        return name
    if hasattr(value, "indptr"):
        parts = {key: flatten(getattr(value, key), f"{name}.{key}", arrays) for key in _SPARSE}
        return parts | {"shape": list(map(int, value.shape))}
    if isinstance(value, tuple) and value and is_dataclass(value[0]):
        return [flatten(item, f"{name}.{index}", arrays) for index, item in enumerate(value)]
    return value


def build(kind: Any, tree: Any, arrays: Any) -> Any:
    """Undoes `flatten`. Every class comes from a field's annotation, never from the file."""
    origin = get_origin(kind) or kind
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        return kind(**{key: build(hints[key], value, arrays) for key, value in tree.items()})
    if origin is np.ndarray:
        return arrays[tree]
    if origin is tuple:
        item = get_args(kind)[0]
        if item is str and set(map(type, tree)) <= {str}:
            return tuple(tree)
        return tuple(build(item, value, arrays) for value in tree)
    if origin.__name__ == "csr_array":
        matrix = origin(tuple(arrays[tree[key]] for key in _SPARSE), shape=tuple(tree["shape"]))
        matrix.check_format()
        return matrix
    if not isinstance(tree, (int, float) if origin is float else origin):
        raise TypeError(kind)
    return tree


def _error(folder: Path, code: str, message: str, fix: str) -> FileError:
    return FileError([Problem(str(folder), None, code, message, fix)])
