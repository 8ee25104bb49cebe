"""A bounded folder of arrays that can always be computed again."""

from __future__ import annotations

import hashlib
import json
import os
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from greenroom.files import cache_folder, replacing

MAX_ENTRIES = 64
MAX_BYTES = 256 * 2**20

Arrays = dict[str, NDArray[Any]]


def digest(*parts: object) -> str:
    """A file name that stands for these JSON values."""
    return hashlib.sha256(json.dumps(parts, default=repr).encode()).hexdigest()[:32]


def pack(value: object) -> NDArray[np.uint8]:
    """A JSON value as an array. NumPy's own strings are all as wide as the longest."""
    return np.frombuffer(json.dumps(value).encode(), dtype=np.uint8)


def unpack(array: NDArray[np.uint8]) -> Any:
    return json.loads(array.tobytes())


class ArrayCache:
    """Entries by key. One that is damaged or cannot be written is simply not there."""

    def __init__(self, name: str) -> None:
        self._folder = cache_folder(name)

    def peek(self, key: str, *names: str) -> Arrays | None:
        """The entry's named arrays, or all of them."""
        try:
            with (self._folder / f"{key}.npz").open("rb") as file, np.load(file) as entry:
                return {name: entry[name] for name in names or entry.files}
        except (OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile):
            return None

    def get(self, key: str) -> Arrays | None:
        """The entry, which now counts as recently used."""
        with suppress(OSError):
            os.utime(self._folder / f"{key}.npz")
        return self.peek(key)

    def put(self, key: str, arrays: Mapping[str, Any]) -> None:
        """Keep an entry, and drop the least recently used ones that no longer fit."""
        if sum(array.nbytes for array in arrays.values()) > MAX_BYTES:
            return
        with suppress(OSError):
            with replacing(self._folder / f"{key}.npz") as scratch:
                np.savez(scratch, **arrays)
            size = 0
            for count, path in enumerate(self._paths(), start=1):
                size += path.stat().st_size
                if count > MAX_ENTRIES or size > MAX_BYTES:
                    path.unlink()

    def recent(self, prefix: str) -> list[str]:
        """The keys that begin so, the most recently used first."""
        return [path.stem for path in self._paths() if path.stem.startswith(prefix)]

    def _paths(self) -> list[Path]:
        used = {}
        for path in self._folder.glob("*.npz"):
            with suppress(OSError):  # Another process may have just dropped it.
                used[path] = path.stat().st_mtime_ns
        return sorted(used, key=used.__getitem__, reverse=True)
