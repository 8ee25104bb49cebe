"""Where greenroom writes: whole files or nothing, and a cache that is safe to delete."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.urandom(6).hex()}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def cache_folder(name: str) -> Path:
    """A folder for things that can be computed again. `GREENROOM_CACHE` moves it."""
    return Path(os.environ.get("GREENROOM_CACHE") or user_cache_path("greenroom")) / name
