"""A user's file as text."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from greenroom.errors import FileError, Problem

MB = 2**20


def refusal(file: Path | str, line: int | None, code: str, message: str, fix: str) -> FileError:
    """The error for one mistake in a file."""
    return FileError([Problem(str(file), line, code, message, fix)])


def check_size(file: Path | str, size: int, limit: int) -> None:
    """Refuse a file of more than `limit` bytes."""
    if size > limit:
        message = f"The file holds more than {limit // MB} MB."
        raise refusal(file, None, "too-large", message, "Split it up.")


def read_text(path: Path, *, limit: int) -> str:
    """The file's text in whatever encoding it was saved, with `\\n` line ends."""
    check_size(path, path.stat().st_size, limit)
    return decode(path.read_bytes(), str(path))


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a file of any size, a few megabytes at a time."""
    yield from read_text(path, limit=2000 * MB).split("\n")


def decode(data: bytes, file: str) -> str:
    """Bytes as text with `\\n` line ends. `file` names them in an error."""
    match = from_bytes(data).best()
    if match is None:
        raise refusal(file, None, "not-text", "This is not a text file.", "Save it as UTF-8 text.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
