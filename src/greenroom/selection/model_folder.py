"""A trained model as a folder: its dataclass fields in JSON, and their arrays in an `.npz`.

The arrays' file is named after its contents and written first, so replacing the JSON manifest is
the one step that changes a folder from the old model to the new.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, is_dataclass
from hashlib import file_digest
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints
from zipfile import BadZipFile

import numpy as np

from greenroom.files import replacing
from greenroom.text.decoding import refusal

_SPARSE = ("data", "indices", "indptr")
_DAMAGE = (
    ArithmeticError,
    AttributeError,
    BadZipFile,
    EOFError,
    FileNotFoundError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class ModelFolder:
    """How one kind of model is stored."""

    noun: str
    command: str
    """The command that makes one."""
    format: int
    manifest: str
    prefix: str
    """The start of the name of the arrays' file."""

    @property
    def _arrays(self) -> re.Pattern[str]:
        return re.compile(rf"{self.prefix}-[0-9a-f]{{16}}\.npz")

    def check_destination(self, folder: Path) -> None:
        """Refuse a folder that holds something, but no model of this kind."""
        if folder.exists() and not (folder.is_dir() and self._may_replace(folder)):
            message = f"This already exists, and is not a {self.noun}."
            raise refusal(folder, None, "not-empty", message, "Name a new or empty folder.")

    def write(self, folder: Path, entries: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
        """Write to a new folder, or over an earlier model. `entries` go into the manifest."""
        self.check_destination(folder)
        with replacing(unnamed := folder / ".arrays.npz") as scratch:
            np.savez(scratch, allow_pickle=False, **arrays)
        with unnamed.open("rb") as file:
            name = f"{self.prefix}-{file_digest(file, 'sha256').hexdigest()[:16]}.npz"
        unnamed.replace(folder / name)
        with replacing(folder / self.manifest) as scratch:
            manifest = {"format": self.format, "arrays": name, **entries}
            scratch.write_text(json.dumps(manifest), "utf-8")
        for path in folder.iterdir():
            if self._arrays.fullmatch(path.name) and path.name != name:
                path.unlink()

    @contextmanager
    def reading(self, folder: Path) -> Iterator[tuple[Any, Any]]:
        """The manifest and the arrays. A block that trips over them means a damaged model."""
        if not (folder / self.manifest).is_file():
            message = f"This is not a {self.noun}: it has no {self.manifest}."
            raise refusal(folder, None, "not-trained", message, f"Make one with `{self.command}`.")
        try:
            manifest = json.loads((folder / self.manifest).read_bytes())
            if manifest["format"] > self.format:
                message = f"This {self.noun} was made by a newer greenroom."
                fix = "Update greenroom, or train it again."
                raise refusal(folder, None, "newer-format", message, fix)
            if manifest["format"] != self.format or not self._arrays.fullmatch(manifest["arrays"]):
                raise ValueError(self.manifest)
            with (folder / manifest["arrays"]).open("rb") as file, np.load(file) as arrays:
                yield manifest, arrays
        except _DAMAGE as error:
            fix = f"Make it again with `{self.command}`."
            raise refusal(folder, None, "damaged", f"This {self.noun} is damaged.", fix) from error

    def _may_replace(self, folder: Path) -> bool:
        """It is empty, or one of a model's two files is still there."""
        names = [path.name for path in folder.iterdir() if not path.name.startswith(".")]
        if (folder / self.manifest).is_file():
            with (folder / self.manifest).open(encoding="utf-8", errors="replace") as file:
                names.append(file.read(200))
        return not names or any(map(self._arrays.search, names))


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
