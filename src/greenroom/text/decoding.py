"""A user's file as text."""

from __future__ import annotations

from pathlib import Path

from charset_normalizer import from_bytes

from greenroom.errors import FileError, Problem


def read_text(path: Path, *, limit: int) -> str:
    """The file's text in whatever encoding it was saved, with `\\n` line ends."""
    if path.stat().st_size > limit:
        message = f"The file is larger than {limit // 2**20} MB."
        raise FileError([Problem(str(path), None, "too-large", message, "Split it up.")])
    match = from_bytes(path.read_bytes()).best()
    if match is None:
        message = "This is not a text file."
        raise FileError([Problem(str(path), None, "not-text", message, "Save it as UTF-8 text.")])
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
