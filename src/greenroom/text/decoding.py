"""A user's file as text."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

from greenroom.errors import FileError, Problem

MB = 2**20
WHOLE_FILE = 8 * MB
MAX_LINE = 64 * MB

# Unicode, and what Windows saves as "ANSI" around the world.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"]
_ENCODINGS += ["cp932", "cp949", "cp950", "gb18030"]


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


def read_unicode(path: Path, *, limit: int) -> str:
    """Like `read_text`, for a format that must be Unicode. It loads no models of languages."""
    check_size(path, path.stat().st_size, limit)
    data = path.read_bytes()
    try:
        return _line_ends(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = "This line has a letter that was not saved as UTF-8."
        fix = "Choose Save As in your editor, and the encoding UTF-8."
        raise refusal(path, line, "not-text", message, fix) from None


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a file of any size. A huge one is never held whole, and must be UTF-8."""
    if path.stat().st_size <= WHOLE_FILE:
        yield from read_text(path, limit=WHOLE_FILE).split("\n")
        return
    with path.open("rb") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), b""), 1):
            if len(line) > MAX_LINE:
                message = f"The line is longer than {MAX_LINE // MB} MB."
                raise refusal(path, number, "too-large", message, "Split it up.")
            try:
                yield line.decode().removeprefix("\ufeff").rstrip("\r\n")
            except UnicodeDecodeError:
                message = f"A file of more than {WHOLE_FILE // MB} MB must be UTF-8; this is not."
                raise refusal(path, number, "not-text", message, "Save it as UTF-8.") from None


def decode(data: bytes, file: str) -> str:
    """Bytes as text with `\\n` line ends. `file` names them in an error."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding=None
    )
    if found["encoding"] is None:
        raise refusal(file, None, "not-text", "This is not a text file.", "Save it as UTF-8 text.")
    return _line_ends(data.decode(found["encoding"], "replace"))


def _line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
