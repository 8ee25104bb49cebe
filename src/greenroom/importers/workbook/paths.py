"""The files that a character names, which are found from the folder of its own file."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from greenroom.domain.source import Keys

_SETTINGS = ("include", "charts", "fallback", "encoder")


def named_files(data: Any, keys: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    """Each entry of a document that may be a path, with the list or mapping that holds it."""
    for key, item in data.items() if isinstance(data, dict) else enumerate(data):
        here = (*keys, key)
        if isinstance(item, dict | list):
            yield from named_files(item, here)
        elif isinstance(item, str) and (
            here[0] in _SETTINGS or (key == "media" and "text" in data)
        ):
            yield here, data


def relative(path: Path, folder: Path) -> str:
    """The way from a folder to a path."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # They are on different drives.
        return path.absolute().as_posix()


def rebase(holder: Any, key: str | int, old: Path, new: Path) -> None:
    """Make a path that leads to a file from `old`, but not from `new`, lead there from `new`."""
    # Unlike Path.exists, this is False for a name that no file could have.
    exists = os.path.exists
    if exists(old / holder[key]) and not exists(new / holder[key]):
        holder[key] = relative(old / holder[key], new)
