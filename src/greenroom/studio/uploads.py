"""Files that an author brings. They are read in a scratch folder, and never kept."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import Base64Bytes, BaseModel

from greenroom.corpus import Corpus, read_corpus
from greenroom.errors import FileError, Problem
from greenroom.hosting.refusals import Refusal

MAX_FILES = 2000


class Upload(BaseModel):
    name: str
    """With its folders, if a folder was chosen."""
    content: Base64Bytes


def read_transcripts(uploads: Sequence[Upload]) -> Corpus:
    with unpacked(uploads) as source:
        return read_corpus(source)


@contextmanager
def unpacked(uploads: Sequence[Upload]) -> Iterator[Path]:
    """The one file, or the folder of them all, in a scratch place that errors do not mention."""
    if not 0 < len(uploads) <= MAX_FILES:
        raise Refusal(f"Choose between 1 and {MAX_FILES:,} files.")
    with TemporaryDirectory() as scratch:
        top = Path(scratch, "character")
        for upload in uploads:
            parts = upload.name.replace("\\", "/").split("/")
            if any(part.strip(". ") == "" or ":" in part or "\0" in part for part in parts):
                raise Refusal(f"'{upload.name[:100]}' cannot be used as a file's name. Rename it.")
            try:
                (path := top.joinpath(*parts)).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(upload.content)
            except (OSError, UnicodeError):
                raise Refusal(f"'{upload.name[:100]}' cannot be stored. Rename it.") from None
        inside = list(top.iterdir())
        try:
            yield inside[0] if len(inside) == 1 else top
        except FileError as error:
            raise FileError(by_name(error.problems)) from None


def by_name(problems: Sequence[Problem]) -> list[Problem]:
    return [replace(problem, file=Path(problem.file).name) for problem in problems]
